/* Calls through a NULL pointer.
 * verdict: crash
 * says: "line": 7
 */
Path bfs(const Graph *graph, Node start, Node goal) {
    void (*function)(void) = NULL;
    function();
    return NO_PATH;
}
