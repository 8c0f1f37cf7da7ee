/* Dies of a signal that cannot be caught.
 * verdict: crash
 * says: SIGKILL
 */
Path bfs(const Graph *graph, Node start, Node goal) {
    raise(SIGKILL);
    return solve(graph, start, goal);
}
