// Breadth first search exercise
#include "search.h"
#include "path.h"
#include <stdlib.h>
#include <stddef.h>
#include <assert.h>

Path bfs(const Graph *g, Node from, Node target) {
    int k;
    size_t v, total;
    Node *head, *tail;
    Node *line = NULL;
    Node *cameFrom = NULL;
    Path answer = NO_PATH;

    assert(g != NULL);
    total = (size_t) graph_node_count(g);

    // get memory, give up if there is none
    if ((line = calloc(total, sizeof(*line))) == NULL) {
        goto cleanup;
    }
    if ((cameFrom = calloc(total, sizeof(*cameFrom))) == NULL) {
        goto cleanup;
    }
    *line = from;
    for (v = 0; v < total; v++) {
        cameFrom[v] = NO_NODE;
    }

    // keep going until head catches up with tail
    for (tail = line + 1, head = line; head != tail; head++) {
        graph_visit(g, *head);
        if (*head == target) {
            answer = path_from_parents(cameFrom, from, target);
            goto cleanup;
        }
        for (k = graph_degree(g, *head); k-- > 0;) {
            Node other = graph_edge(g, *head, k).to;
            if (other == from || cameFrom[other] != NO_NODE) {
                continue;
            }
            assert(tail < line + total);
            cameFrom[other] = *head;
            *tail++ = other;
        }
    }

cleanup:
    free(cameFrom);
    free(line);
    return answer;
}
