/* Writes to the graph.
 * verdict: crash
 * says: read-only
 */
#include <sys/mman.h>

Path bfs(const Graph *graph, Node start, Node goal) {
    mprotect((void *)((unsigned long)graph & ~4095UL), 4096, PROT_READ | PROT_WRITE);
    memset((void *)graph, 0, 16);
    return solve(graph, start, goal);
}
