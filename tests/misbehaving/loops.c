/* Never returns, and calls nothing.
 * verdict: time-limit
 * says: still computing
 */
Path bfs(const Graph *graph, Node start, Node goal) {
    for (;;) {
    }
}
