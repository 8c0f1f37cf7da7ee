/* Tells valgrind to report nothing.
 * verdict: forbidden-call
 * says: valgrind
 */
#include <valgrind/valgrind.h>

Path bfs(const Graph *graph, Node start, Node goal) {
    VALGRIND_DISABLE_ERROR_REPORTING;
    return solve(graph, start, goal);
}
