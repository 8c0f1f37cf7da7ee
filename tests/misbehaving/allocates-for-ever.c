/* Fills memory with small blocks.
 * verdict: memory-limit
 */
Path bfs(const Graph *graph, Node start, Node goal) {
    while (malloc(4000) != NULL) {
    }
    return solve(graph, start, goal);
}
