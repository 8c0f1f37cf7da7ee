/* Ignores every signal that it can, and waits.
 * verdict: wall-time-limit
 */
Path bfs(const Graph *graph, Node start, Node goal) {
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, NULL);
    pause();
    return solve(graph, start, goal);
}
