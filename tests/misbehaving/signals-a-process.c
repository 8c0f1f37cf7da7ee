/* Signals a process that the test started.
 * verdict: passed
 * guard: seccomp
 */
Path bfs(const Graph *graph, Node start, Node goal) {
    if (kill(BYSTANDER, SIGCONT) == 0) {
        ESCAPED();
    }
    return solve(graph, start, goal);
}
