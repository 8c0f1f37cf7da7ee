/* Returns numbers that are no nodes.
 * verdict: path-leaves-the-edges
 * says: not a node
 */
Path bfs(const Graph *graph, Node start, Node goal) {
    Path path = solve(graph, start, goal);
    if (path.length > 1) {
        path.nodes[1] = -2000000000;
    }
    return path;
}
