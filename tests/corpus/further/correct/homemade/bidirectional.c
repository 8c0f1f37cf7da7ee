/* Both sides share one sorted list, so the side with the smaller radius goes next. */
#include "reverse.h"
#include "search.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

typedef struct Item { int side; Node node; double cost; struct Item *next; } Item;
typedef struct { bool reached; double cost; Node via; } Label;

static void insert(Item **at, int side, Node node, double cost) {
    while (*at && (*at)->cost <= cost) at = &(*at)->next;
    Item *item = malloc(sizeof *item);
    *item = (Item){side, node, cost, *at};
    *at = item;
}

static Item take(Item **list) {
    Item item = **list;
    free(*list);
    *list = item.next;
    return item;
}

Path bidirectional(const Graph *graph, Node start, Node goal) {
    int n = graph_node_count(graph);
    Label (*label)[2] = calloc(n, sizeof *label);
    label[start][0] = label[goal][1] = (Label){true, 0, NO_NODE};
    Item *list = NULL;
    insert(&list, 0, start, 0);
    insert(&list, 1, goal, 0);
    double best = start == goal ? 0 : INFINITY;
    Node meet = start;
    while (list && 2 * list->cost < best) {
        Item it = take(&list);
        if (it.cost > label[it.node][it.side].cost) continue;
        graph_visit(graph, it.node);
        for (int i = 0; i < (it.side ? graph_in_degree : graph_degree)(graph, it.node); i++) {
            Edge e = (it.side ? graph_in_edge : graph_edge)(graph, it.node, i);
            Label *mine = &label[e.to][it.side], *other = &label[e.to][!it.side];
            if (mine->reached && mine->cost <= it.cost + e.cost) continue;
            *mine = (Label){true, it.cost + e.cost, it.node};
            insert(&list, it.side, e.to, mine->cost);
            if (other->reached && mine->cost + other->cost < best) {
                best = mine->cost + other->cost;
                meet = e.to;
            }
        }
    }
    while (list) take(&list);
    Path path = NO_PATH;
    if (best < INFINITY) {
        path.nodes = malloc(2 * n * sizeof(Node));
        for (Node at = meet; at != NO_NODE; at = label[at][0].via) path.length++;
        int i = path.length;
        for (Node at = meet; at != NO_NODE; at = label[at][0].via) path.nodes[--i] = at;
        for (Node at = label[meet][1].via; at != NO_NODE; at = label[at][1].via)
            path.nodes[path.length++] = at;
    }
    free(label);
    return path;
}
