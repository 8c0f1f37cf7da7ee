/* Never returns, and prints all the while.
 * verdict: time-limit
 * says: again
 */
Path bfs(const Graph *graph, Node start, Node goal) {
    for (;;) {
        puts("again");
    }
}
