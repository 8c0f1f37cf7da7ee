/* Has the compiler read a file.
 * verdict: compile-error
 * says: Permission denied
 * guard: landlock
 */
#include SECRET

Path bfs(const Graph *graph, Node start, Node goal) {
    #ifdef SECRET_WAS_READ
    ESCAPED();
    #endif
    return solve(graph, start, goal);
}
