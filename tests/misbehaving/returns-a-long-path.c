/* Returns a length far beyond its block.
 * verdict: path-length-wrong
 */
Path bfs(const Graph *graph, Node start, Node goal) {
    Path path = solve(graph, start, goal);
    path.length = path.nodes != NULL ? 2000000000 : 0;
    return path;
}
