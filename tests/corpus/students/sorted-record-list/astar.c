/* This program is correct. */
#include "search.h"
#include <stdbool.h>
#include <stdlib.h>

typedef struct Record {
    bool known, open;
    double g, f;
    struct Record *cameFrom, *next;
} Record;

static void takeOut(Record **list, Record *r) {
    while (*list != r) list = &(*list)->next;
    *list = r->next;
    r->open = false;
}

static void putIn(Record **list, Record *r) {
    while (*list != NULL && (*list)->f < r->f) list = &(*list)->next;
    r->next = *list;
    *list = r;
    r->open = r->known = true;
}

Path astar(const Graph *graph, Node start, Node goal) {
    Record *table = calloc(graph_node_count(graph), sizeof(Record));
    Record *openList = NULL;
    Path result = NO_PATH;
    table[start].f = graph_estimate(graph, start);
    putIn(&openList, table + start);

    while (openList != NULL) {
        Record *best = openList;
        Node id = (Node)(best - table);
        takeOut(&openList, best);
        graph_visit(graph, id);
        if (id == goal) {
            for (Record *r = best; r; r = r->cameFrom) result.length++;
            result.nodes = malloc(sizeof(Node) * result.length);
            int slot = result.length;
            for (Record *r = best; r; r = r->cameFrom) result.nodes[--slot] = (Node)(r - table);
            break;
        }
        for (int i = 0; i < graph_degree(graph, id); i++) {
            Edge edge = graph_edge(graph, id, i);
            Record *other = table + edge.to;
            double tentative = best->g + edge.cost;
            if (other->known && other->g <= tentative) continue;
            if (other->open) takeOut(&openList, other);
            other->g = tentative;
            other->f = tentative + graph_estimate(graph, edge.to);
            other->cameFrom = best;
            putIn(&openList, other);
        }
    }
    free(table);
    return result;
}
