/* Waits through its first call, in a way that is not cut short as sleep is.
 * verdict: wall-time-limit
 * guard: wall_ms: 5000
 */
Path bfs(const Graph *graph, Node start, Node goal) {
    static int calls;
    if (calls++ == 0) {
        select(0, NULL, NULL, NULL, &(struct timeval){1, 600000});
    }
    return solve(graph, start, goal);
}
