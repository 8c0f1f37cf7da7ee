/* Takes 100 to 200 million steps on its first call: more than 500 ms allow, and far fewer than 5 s.
 * verdict: time-limit
 * guard: cpu_ms: 5000
 */
Path bfs(const Graph *graph, Node start, Node goal) {
    static int turns;
    while (turns < 100000000) {
        turns++;
    }
    return solve(graph, start, goal);
}
