#include <stdio.h>
#include <stdlib.h>

#include "queue.h"
#include "search.h"
#include "stack.h"

#define DEBUG_DRAW 0

struct NavCell {
    bool revealed; // fog of war lifted?
    Node enteredFrom;
};

/// Rewinds from the flag to the spawn, then replays it the right way round.
static Path Replay(const struct NavCell cells[], Node flag)
{
    Stack *history = stack_new();
    int frames = 0;
    for (Node pos = flag; pos != NO_NODE; pos = cells[pos].enteredFrom) {
        stack_push(history, pos);
        frames += 1;
    }

    Path replay = { .nodes = malloc(sizeof(Node) * frames), .length = 0 };
    while (!stack_is_empty(history)) {
        replay.nodes[replay.length++] = stack_pop(history);
    }
    stack_free(history);
    return replay;
}

Path bfs(const Graph *graph, Node spawn, Node flag)
{
    struct NavCell *cells = calloc(graph_node_count(graph), sizeof(struct NavCell));
    Queue *scouts = queue_new();
    Path output = NO_PATH;

    cells[spawn] = (struct NavCell){ .revealed = true, .enteredFrom = NO_NODE };
    queue_push(scouts, spawn);

    while (output.length == 0 && !queue_is_empty(scouts)) {
        const Node pos = queue_pop(scouts);
        graph_visit(graph, pos);
        if (DEBUG_DRAW) printf("[nav] scouting %d\n", pos);

        if (pos == flag) {
            output = Replay(cells, flag);
        } else for (int side = 0; side < graph_degree(graph, pos); side += 1) {
            const Node nextPos = graph_edge(graph, pos, side).to;
            struct NavCell *cell = &cells[nextPos];
            if (cell->revealed == false) {
                cell->revealed = true;
                cell->enteredFrom = pos;
                queue_push(scouts, nextPos);
            }
        }
    }

    queue_free(scouts);
    free(cells);
    return output;
}
