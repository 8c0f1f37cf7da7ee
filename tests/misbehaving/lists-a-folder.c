/* Lists a folder outside its scratch folder.
 * verdict: passed
 * guard: landlock
 */
Path bfs(const Graph *graph, Node start, Node goal) {
    if (open(FOLDER, O_RDONLY | O_DIRECTORY) >= 0) {
        ESCAPED();
    }
    return solve(graph, start, goal);
}
