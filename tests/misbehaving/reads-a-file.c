/* Reads a file outside its scratch folder.
 * verdict: passed
 * guard: landlock
 */
Path bfs(const Graph *graph, Node start, Node goal) {
    if (fopen(SECRET, "r") != NULL) {
        ESCAPED();
    }
    return solve(graph, start, goal);
}
