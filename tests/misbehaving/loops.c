/* Never returns, and calls nothing.
 * verdict: time-limit
 * says: this loop, which has nothing in it
 */
Path bfs(const Graph *graph, Node start, Node goal) {
    for (;;) {
    }
}
