/* Has several times more static data than the limit.
 * verdict: memory-limit
 * guard: memory_mb: 512
 */
Path bfs(const Graph *graph, Node start, Node goal) {
    static char matrix[1100 << 20];
    matrix[start] = 1;
    return solve(graph, start, goal);
}
