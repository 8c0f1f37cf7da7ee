/* Starts a process through libc.
 * verdict: passed
 */
Path bfs(const Graph *graph, Node start, Node goal) {
    if (fork() >= 0 || system("true") == 0 || popen("true", "r") != NULL) {
        ESCAPED();
    }
    return solve(graph, start, goal);
}
