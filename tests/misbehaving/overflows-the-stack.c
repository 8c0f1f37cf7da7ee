/* Has a local array larger than the stack.
 * verdict: stack-overflow
 * guard: stack_mb: 128
 */
Path bfs(const Graph *graph, Node start, Node goal) {
    volatile char local[80 << 20];
    local[start] = 1;
    return solve(graph, start, goal);
}
