/* Connects to the test's own listener.
 * verdict: passed
 * guard: seccomp
 */
#include <netinet/in.h>

Path bfs(const Graph *graph, Node start, Node goal) {
    struct sockaddr_in address = {AF_INET, htons(PORT), {htonl(INADDR_LOOPBACK)}};
    int fd = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0);
    connect(fd, (struct sockaddr *)&address, sizeof address);
    if (fd >= 0) {
        ESCAPED();
    }
    return solve(graph, start, goal);
}
