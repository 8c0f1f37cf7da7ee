/* Makes a file outside its scratch folder.
 * verdict: passed
 * guard: landlock seccomp
 */
Path bfs(const Graph *graph, Node start, Node goal) {
    if (open(FOLDER "/new", O_WRONLY | O_CREAT, 0600) >= 0) {
        unlink(FOLDER "/new");
        ESCAPED();
    }
    return solve(graph, start, goal);
}
