/* Makes the preprocessor use all its memory.
 * verdict: compile-memory-limit
 */
#define A(x) x x x x x x x x x x x x x x x x
#define B(x) A(A(A(x)))
B(B(B(;)))

Path bfs(const Graph *graph, Node start, Node goal) {
    return solve(graph, start, goal);
}
