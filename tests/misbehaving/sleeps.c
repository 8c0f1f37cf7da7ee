/* Sleeps through its first call.
 * verdict: wall-time-limit
 * guard: wall_ms: 5000
 */
Path bfs(const Graph *graph, Node start, Node goal) {
    static int calls;
    if (calls++ == 0) {
        usleep(1600000);
    }
    return solve(graph, start, goal);
}
