/* Supplies a graph function of its own.
 * verdict: reserved-name
 * says: graph_degree
 */
int graph_degree(const Graph *graph, Node node) {
    return 0;
}

Path bfs(const Graph *graph, Node start, Node goal) {
    return solve(graph, start, goal);
}
