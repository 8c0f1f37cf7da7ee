/* Returns an array that the caller cannot free.
 * verdict: path-not-from-malloc
 */
Path bfs(const Graph *graph, Node start, Node goal) {
    static Node nodes[16];
    free(solve(graph, start, goal).nodes);
    return (Path){nodes + 8, 1};
}
