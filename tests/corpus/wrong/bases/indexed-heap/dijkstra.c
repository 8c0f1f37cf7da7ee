/* Dijkstra's algorithm with an indexed heap: a cheaper route moves its node up. */
#include "path.h"
#include "search.h"

#include <assert.h>
#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

typedef struct {
    Node *items;
    int *slot_of;
    const double *key;
    int count;
} Heap;

static bool before(const Heap *heap, int a, int b) {
    return heap->key[heap->items[a]] < heap->key[heap->items[b]];
}

static void swap(Heap *heap, int a, int b) {
    Node kept = heap->items[a];
    heap->items[a] = heap->items[b];
    heap->items[b] = kept;
    heap->slot_of[heap->items[a]] = a;
    heap->slot_of[heap->items[b]] = b;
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

static void heap_push(Heap *heap, Node node) {
    heap->items[heap->count] = node;
    heap->slot_of[node] = heap->count++;
    sift_up(heap, heap->count - 1);
}

static Node heap_pop(Heap *heap) {
    Node top = heap->items[0];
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

    Heap heap = {malloc(node_count * sizeof(Node)), malloc(node_count * sizeof(int)), g, 0};
    assert(heap.items != NULL && heap.slot_of != NULL);
    g[start] = 0;
    heap_push(&heap, start);

    Path path = NO_PATH;
    while (heap.count > 0) {
        Node node = heap_pop(&heap);
        visited[node] = true;
        graph_visit(graph, node);
        if (node == goal) {
            path = path_from_parents(parent, start, goal);
            break;
        }
        for (int i = 0; i < graph_degree(graph, node); i++) {
            Edge edge = graph_edge(graph, node, i);
            double cost = g[node] + edge.cost;
            if (!visited[edge.to] && cost < g[edge.to]) {
                bool queued = g[edge.to] != INFINITY;
                g[edge.to] = cost;
                parent[edge.to] = node;
                if (queued) {
                    sift_up(&heap, heap.slot_of[edge.to]);
                } else {
                    heap_push(&heap, edge.to);
                }
            }
        }
    }

    free(heap.slot_of);
    free(heap.items);
    free(g);
    free(parent);
    free(visited);
    return path;
}
