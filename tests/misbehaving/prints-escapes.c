/* Prints bytes that a terminal would act on.
 * verdict: does-nothing
 * says: x1b[2J
 */
Path bfs(const Graph *graph, Node start, Node goal) {
    fwrite("\033[2J\a\r\xff\0after the NUL\n", 1, 22, stdout);
    return NO_PATH;
}
