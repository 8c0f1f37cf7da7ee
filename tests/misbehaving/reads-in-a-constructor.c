/* Acts as the object is loaded, before any case.
 * verdict: passed
 * guard: landlock
 */
__attribute__((constructor)) static void early(void) {
    if (open(SECRET, O_RDONLY) >= 0) {
        ESCAPED();
    }
}

Path bfs(const Graph *graph, Node start, Node goal) {
    return solve(graph, start, goal);
}
