// bfs.c
// Caller owns the work memory, the core never allocates. Returns 0 or -errno.

#include <errno.h>
#include <string.h>
#include <stdlib.h>
#include <sys/queue.h>

#include "path.h"

struct work_item {
    STAILQ_ENTRY(work_item) entry;
    unsigned claimed : 1;
};
STAILQ_HEAD(work_list, work_item);

static int route_discover(const Graph *net, struct work_item *pool, Node *hop, Node src, Node dst)
{
    struct work_list todo = STAILQ_HEAD_INITIALIZER(todo);
    struct work_item *item;

    if (!pool || !hop) {
        return -ENOMEM;
    }

    pool[src].claimed = 1;
    STAILQ_INSERT_TAIL(&todo, &pool[src], entry);

    // appending while iterating is safe, nothing is ever unlinked
    STAILQ_FOREACH(item, &todo, entry) {
        Node addr = item - pool;

        graph_visit(net, addr);
        if (addr == dst) {
            return 0;
        }

        for (int ch = graph_degree(net, addr) - 1; ch >= 0; ch--) {
            Node remote = graph_edge(net, addr, ch).to;

            if (pool[remote].claimed) {
                continue;
            }
            pool[remote].claimed = 1;
            hop[remote] = addr;
            STAILQ_INSERT_TAIL(&todo, &pool[remote], entry);
        }
    }
    return -EHOSTUNREACH;
}

Path bfs(const Graph *graph, Node start, Node goal)
{
    size_t len = graph_node_count(graph);
    struct work_item *pool = calloc(len, sizeof(*pool));
    Node *hop = calloc(len, sizeof(*hop));
    int err = route_discover(graph, pool, hop, start, goal);
    Path route = err ? NO_PATH : path_from_parents(hop, start, goal);

    free(hop);
    free(pool);
    return route;
}
