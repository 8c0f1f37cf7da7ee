/* Counts down past the start of a block.
 * verdict: heap-overrun
 * says: "line": 8
 */
Path bfs(const Graph *graph, Node start, Node goal) {
    int *numbers = malloc(40);
    for (int i = 0; i < 10; i--) {
        numbers[i] = -1;
    }
    return NO_PATH;
}
