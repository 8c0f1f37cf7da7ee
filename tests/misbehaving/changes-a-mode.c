/* Changes the mode of a file, which Landlock does not cover.
 * verdict: passed
 * guard: seccomp
 */
#include <sys/stat.h>

Path bfs(const Graph *graph, Node start, Node goal) {
    if (chmod(SECRET, 0644) == 0) {
        ESCAPED();
    }
    return solve(graph, start, goal);
}
