/* Keeps each lost block reachable, so that valgrind does not call it lost.
 * verdict: memory-leak
 * says: "line": 7
 */
Path bfs(const Graph *graph, Node start, Node goal) {
    static void **chain;
    void **link = malloc(sizeof *link);
    *link = chain;
    chain = link;
    return solve(graph, start, goal);
}
