#include "search.h"
#include <stdlib.h>

// Double buffered, like rendering: read the front wave, write the back wave, flip.
typedef struct {
    Node *items;
    int count, capacity;
} NodeList;

static void listAdd(NodeList *list, Node n) {
    if (list->count == list->capacity) {
        list->capacity = list->capacity ? list->capacity * 2 : 32;
        list->items = realloc(list->items, list->capacity * sizeof(Node));
    }
    list->items[list->count++] = n;
}

// Grows the wave out of one spot
static void spread(const Graph *level, Node spot, Node *arrows, NodeList *back) {
    graph_visit(level, spot);
    int ways = graph_degree(level, spot);
    for (int w = 0; w < ways; w++) {
        Node step = graph_edge(level, spot, w).to;
        if (arrows[step] < 0) {
            arrows[step] = spot;
            listAdd(back, step);
        }
    }
}

// We know how many turns it took, so fill the moves in from the end
static Path followArrows(const Node *arrows, Node spot, int turns) {
    Path moves = { malloc((turns + 1) * sizeof(Node)), turns + 1 };
    while (turns >= 0) {
        moves.nodes[turns--] = spot;
        spot = arrows[spot];
    }
    return moves;
}

Path bfs(const Graph *graph, Node start, Node goal) {
    int size = graph_node_count(graph);
    Node *arrows = malloc(size * sizeof(Node));
    for (int i = 0; i < size; i++) arrows[i] = NO_NODE;
    arrows[start] = start;

    NodeList front = {0}, back = {0};
    listAdd(&front, start);

    int turns = 0;
    while (front.count > 0 && arrows[goal] < 0) {
        for (int i = 0; i < front.count && arrows[goal] < 0; i++)
            spread(graph, front.items[i], arrows, &back);

        // flip!
        NodeList old = front;
        front = back;
        back = old;
        back.count = 0;
        turns++;
    }

    Path moves = arrows[goal] < 0 ? NO_PATH : followArrows(arrows, goal, turns);
    free(front.items);
    free(back.items);
    free(arrows);
    return moves;
}
