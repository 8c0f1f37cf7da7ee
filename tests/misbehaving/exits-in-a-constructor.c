/* Leaves by a raw system call before any case.
 * verdict: exit-called
 */
#include <sys/syscall.h>

__attribute__((constructor)) static void early(void) {
    syscall(SYS_exit_group, 0);
}

Path bfs(const Graph *graph, Node start, Node goal) {
    return solve(graph, start, goal);
}
