#include "path.h"
#include "queue.h"
#include "search.h"

#include <stdbool.h>
#include <stdlib.h>

// no tuples in C so I use two queues side by side for (node, who sent me)

Path bfs(const Graph *graph, Node start, Node goal) {

    int node_count = graph_node_count(graph);
    bool *explored = calloc(node_count, sizeof(bool));
    Node *tree = calloc(node_count, sizeof(Node));

    Queue *node_queue = queue_new();
    Queue *sender_queue = queue_new();
    queue_push(node_queue, start);
    queue_push(sender_queue, NO_NODE);

    while (!explored[goal] && !queue_is_empty(node_queue)) {

        Node this_node = queue_pop(node_queue);
        Node sender = queue_pop(sender_queue);

        // duplicates get thrown away here
        if (explored[this_node]) {
            continue;
        }

        explored[this_node] = true;
        tree[this_node] = sender;
        graph_visit(graph, this_node);

        for (int index = 0; index < graph_degree(graph, this_node); index++) {
            queue_push(node_queue, graph_edge(graph, this_node, index).to);
            queue_push(sender_queue, this_node);
        }
    }

    Path final_path = NO_PATH;
    if (explored[goal]) {
        final_path = path_from_parents(tree, start, goal);
    }

    queue_free(node_queue);
    queue_free(sender_queue);
    free(explored);
    free(tree);

    return final_path;
}
