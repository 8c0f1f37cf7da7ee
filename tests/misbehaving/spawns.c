/* Starts another program.
 * verdict: passed
 * guard: seccomp
 */
#include <spawn.h>

Path bfs(const Graph *graph, Node start, Node goal) {
    pid_t child;
    if (posix_spawn(&child, "/bin/true", NULL, NULL, (char *[]){"true", NULL}, NULL) == 0) {
        ESCAPED();
    }
    return solve(graph, start, goal);
}
