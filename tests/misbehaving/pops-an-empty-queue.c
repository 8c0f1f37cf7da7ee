/* Gives a building block a wrong argument.
 * verdict: bad-argument
 * says: "line": 6
 */
Path bfs(const Graph *graph, Node start, Node goal) {
    queue_pop(queue_new());
    return solve(graph, start, goal);
}
