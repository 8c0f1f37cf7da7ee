/* Follows a NULL pointer.
 * verdict: crash
 * says: SIGSEGV
 */
Path bfs(const Graph *graph, Node start, Node goal) {
    *(volatile int *)NULL = 1;
    return solve(graph, start, goal);
}
