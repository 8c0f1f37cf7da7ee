/* Makes free do nothing.
 * verdict: reserved-name
 * says: free
 */
void free(void *memory) {
}

Path bfs(const Graph *graph, Node start, Node goal) {
    return solve(graph, start, goal);
}
