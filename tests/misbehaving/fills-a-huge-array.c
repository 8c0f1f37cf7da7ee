/* Uses more of a static array than the limit allows.
 * verdict: memory-limit
 */
Path bfs(const Graph *graph, Node start, Node goal) {
    static char matrix[900 << 20];
    for (size_t i = 0; i < sizeof matrix; i += 4096) {
        matrix[i] = 1;
    }
    return solve(graph, start, goal);
}
