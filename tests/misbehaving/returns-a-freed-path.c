/* Frees the path, and returns it.
 * verdict: use-after-free
 * says: "line": 7
 */
Path bfs(const Graph *graph, Node start, Node goal) {
    Path path = solve(graph, start, goal);
    free(path.nodes);
    return path;
}
