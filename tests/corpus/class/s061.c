#include "path.h"
#include "queue.h"
#include "search.h"

#include <stdbool.h>
#include <stdlib.h>

// enemy chase logic from my roguelike, minus the x/y stuff
Path bfs(const Graph *graph, Node start, Node goal) {
    int roomCount = graph_node_count(graph);
    Node *trail = malloc(sizeof(Node) * roomCount);
    for (int r = 0; r < roomCount; r++) {
        trail[r] = NO_NODE;
    }

    Queue *toExplore = queue_new();
    queue_push(toExplore, start);
    trail[start] = start;

    while (true) {
        // ran out of rooms, player is walled off
        if (queue_is_empty(toExplore)) {
            queue_free(toExplore);
            free(trail);
            return NO_PATH;
        }

        Node room = queue_pop(toExplore);
        graph_visit(graph, room);

        // gotcha!
        if (room == goal) {
            Path chase = path_from_parents(trail, start, goal);
            free(trail);
            return chase;
        }

        for (int d = 0; d < graph_degree(graph, room); d++) {
            Edge door = graph_edge(graph, room, d);
            bool beenThere = trail[door.to] != NO_NODE;
            if (!beenThere) {
                queue_push(toExplore, door.to);
                trail[door.to] = room;
            }
        }
    }
}
