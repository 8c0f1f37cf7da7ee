/* Returns a pointer to nowhere.
 * verdict: invalid-free
 */
Path bfs(const Graph *graph, Node start, Node goal) {
    return (Path){(Node *)0x1000000, 3};
}
