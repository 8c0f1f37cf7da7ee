/* Spends a second on its first call.
 * verdict: time-limit
 * guard: cpu_ms: 5000
 */
#include <time.h>

Path bfs(const Graph *graph, Node start, Node goal) {
    while (clock() < 0.8 * CLOCKS_PER_SEC) {
        for (volatile int i = 0; i < 1000000; i++) {
        }
    }
    return solve(graph, start, goal);
}
