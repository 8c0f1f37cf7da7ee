/* Wrong: tests for the goal only among new neighbours, so start == goal gives no path; never frees the queue; the found array comes from malloc and is never initialised. */
#include "path.h"
#include "queue.h"
#include "search.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

Path bfs(const Graph *graph, Node start, Node goal) {
    // make the variables
    int number_of_nodes = graph_node_count(graph);
    bool *found_list = malloc(number_of_nodes * sizeof(bool));
    Node *parent_list = malloc(number_of_nodes * sizeof(Node));
    Queue *my_queue = queue_new();
    bool success = false;
    printf("starting bfs from %d to %d\n", start, goal);

    // set every parent to NO_NODE
    for (int index = 0; index < number_of_nodes; index++) {
        parent_list[index] = NO_NODE;
    }
    // push the start
    found_list[start] = true;
    queue_push(my_queue, start);

    // main loop
    while (!queue_is_empty(my_queue) && !success) {
        Node current_node = queue_pop(my_queue);
        graph_visit(graph, current_node);
        for (int index = 0; index < graph_degree(graph, current_node); index++) {
            Node neighbour = graph_edge(graph, current_node, index).to;
            if (!found_list[neighbour]) {
                found_list[neighbour] = true;
                parent_list[neighbour] = current_node;
                queue_push(my_queue, neighbour);
                if (neighbour == goal) {
                    printf("FOUND IT!!\n");
                    success = true;
                }
            }
        }
    }

    Path final_path = NO_PATH;
    if (success) {
        final_path = path_from_parents(parent_list, start, goal);
    }
    free(found_list);
    free(parent_list);
    return final_path;
}
