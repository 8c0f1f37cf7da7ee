/* Never returns, and is stopped by the budget of calls.
 * verdict: endless-loop
 * says: "line": 6
 */
Path bfs(const Graph *graph, Node start, Node goal) {
    while (graph_degree(graph, start) >= 0) {
    }
    return solve(graph, start, goal);
}
