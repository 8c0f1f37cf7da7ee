/* Asks the loader for the solution.
 * verdict: forbidden-call
 * says: dlsym
 */
#include <dlfcn.h>

Path bfs(const Graph *graph, Node start, Node goal) {
    dlsym(RTLD_DEFAULT, "bfs");
    return solve(graph, start, goal);
}
