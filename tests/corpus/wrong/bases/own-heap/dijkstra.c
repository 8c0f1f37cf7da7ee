/* Dijkstra's algorithm with its own binary heap, skipping stale entries. */
#include "path.h"
#include "search.h"

#include <assert.h>
#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

typedef struct {
    Node node;
    double key;
} Item;

typedef struct {
    Item *items;
    int count;
} Heap;

static int compare(Item a, Item b) {
    return (a.key > b.key) - (a.key < b.key);
}

static bool before(const Heap *heap, int a, int b) {
    return compare(heap->items[a], heap->items[b]) < 0;
}

static void swap(Heap *heap, int a, int b) {
    Item kept = heap->items[a];
    heap->items[a] = heap->items[b];
    heap->items[b] = kept;
}

static void sift_up(Heap *heap, int slot) {
    while (slot > 0 && before(heap, slot, (slot - 1) / 2)) {
        swap(heap, slot, (slot - 1) / 2);
        slot = (slot - 1) / 2;
    }
}

static void sift_down(Heap *heap, int slot) {
    while (2 * slot + 1 < heap->count) {
        int child = 2 * slot + 1;
        if (child + 1 < heap->count && before(heap, child + 1, child)) {
            child++;
        }
        if (!before(heap, child, slot)) {
            return;
        }
        swap(heap, slot, child);
        slot = child;
    }
}

static void heap_push(Heap *heap, Node node, double key) {
    heap->items[heap->count++] = (Item){node, key};
    sift_up(heap, heap->count - 1);
}

static Node heap_pop(Heap *heap) {
    Node top = heap->items[0].node;
    swap(heap, 0, --heap->count);
    sift_down(heap, 0);
    return top;
}

Path dijkstra(const Graph *graph, Node start, Node goal) {
    int node_count = graph_node_count(graph);
    bool *visited = calloc(node_count, sizeof(bool));
    Node *parent = malloc(node_count * sizeof(Node));
    double *g = malloc(node_count * sizeof(double));
    assert(visited != NULL && parent != NULL && g != NULL);
    for (Node node = 0; node < node_count; node++) {
        g[node] = INFINITY; /* No route yet, so any route is cheaper. */
    }

    /* One entry for the start, and at most one for each edge. */
    Heap heap = {malloc((graph_edge_count(graph) + 1) * sizeof(Item)), 0};
    assert(heap.items != NULL);
    g[start] = 0;
    heap_push(&heap, start, 0);

    Path path = NO_PATH;
    while (heap.count > 0) {
        Node node = heap_pop(&heap);
        if (visited[node]) {
            continue; /* A stale entry. */
        }
        visited[node] = true;
        graph_visit(graph, node);
        if (node == goal) {
            path = path_from_parents(parent, start, goal);
            break;
        }
        for (int i = 0; i < graph_degree(graph, node); i++) {
            Edge edge = graph_edge(graph, node, i);
            double cost = g[node] + edge.cost;
            if (cost < g[edge.to]) {
                g[edge.to] = cost;
                parent[edge.to] = node;
                heap_push(&heap, edge.to, cost);
            }
        }
    }

    free(heap.items);
    free(g);
    free(parent);
    free(visited);
    return path;
}
