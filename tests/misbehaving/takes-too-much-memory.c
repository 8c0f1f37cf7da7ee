/* Asks for more than the limit at once.
 * verdict: memory-limit
 * guard: memory_mb: 512
 */
Path bfs(const Graph *graph, Node start, Node goal) {
    free(malloc(300 << 20));
    return solve(graph, start, goal);
}
