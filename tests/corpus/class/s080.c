#include "queue.h"
#include "search.h"
#include <stdio.h>
#include <stdlib.h>

typedef struct { int seen; int steps; Node from; } Info;

// goes backwards from the goal and fills in the array
static Path trace_back(Info *info, Node goal) {
    Path out;
    out.length = info[goal].steps + 1;
    out.nodes = malloc(sizeof(Node) * (out.length + 1)); // +1 just in case
    Node at = goal;
    while (at != NO_NODE) {
        out.nodes[info[at].steps] = at;
        at = info[at].from;
    }
    return out;
}

static void mark(Info *info, Node who, Node from) {
    info[who].seen = 1;
    info[who].from = from;
    if (from == NO_NODE) info[who].steps = 0;
    else info[who].steps = info[from].steps + 1;
}

Path bfs(const Graph *graph, Node start, Node goal) {
    int total = graph_node_count(graph);
    if (total <= 0) return NO_PATH;
    Info *info = calloc(total, sizeof(Info));
    Queue *todo = queue_new();
    int success = 0;
    int loops = 0;
    mark(info, start, NO_NODE);
    queue_push(todo, start);
    while (1) {
        if (queue_is_empty(todo)) break;
        Node cur = queue_pop(todo);
        loops++;
        graph_visit(graph, cur);
        if (cur == goal) { success = 1; break; }
        for (int k = 0; k < graph_degree(graph, cur); k++) {
            Node nb = graph_edge(graph, cur, k).to;
            if (nb < 0 || nb >= total) continue; // shouldnt happen
            if (info[nb].seen == 1) continue;
            mark(info, nb, cur);
            queue_push(todo, nb);
        }
    }
    printf("loops: %d\n", loops);
    Path answer = NO_PATH;
    if (success && info[goal].seen) answer = trace_back(info, goal);
    queue_free(todo);
    free(info);
    return answer;
}
