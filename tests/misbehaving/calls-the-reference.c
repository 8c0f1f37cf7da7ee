/* Calls another search.
 * verdict: link-error
 * says: dijkstra
 */
Path bfs(const Graph *graph, Node start, Node goal) {
    return dijkstra(graph, start, goal);
}
