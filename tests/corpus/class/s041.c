#include "search.h"
#include "path.h"
#include <stdbool.h>
#include <stdlib.h>

/* ---------- circular queue (same idea as ArrayDeque) ---------- */

typedef struct ArrayQueue {
    Node *elements;
    int front;
    int size;
    int capacity;
} ArrayQueue;

static void enqueue(ArrayQueue *aq, Node element) {
    int rear = (aq->front + aq->size) % aq->capacity;
    aq->elements[rear] = element;
    aq->size++;
}

static Node dequeue(ArrayQueue *aq) {
    Node element = aq->elements[aq->front];
    aq->front = (aq->front + 1) % aq->capacity;
    aq->size--;
    return element;
}

/* ---------- the search ---------- */

Path bfs(const Graph *graph, Node start, Node goal) {
    ArrayQueue aq;
    aq.capacity = graph_node_count(graph);
    aq.elements = malloc(sizeof(Node) * aq.capacity);
    aq.front = 0;
    aq.size = 0;

    bool *discovered = malloc(sizeof(bool) * aq.capacity);
    Node *previous = malloc(sizeof(Node) * aq.capacity);
    for (int v = 0; v < aq.capacity; v++) {
        discovered[v] = (v == start);
        previous[v] = NO_NODE;
    }

    enqueue(&aq, start);
    while (aq.size != 0) {
        Node vertex = dequeue(&aq);
        graph_visit(graph, vertex);
        if (vertex == goal) break;

        for (int e = 0; e < graph_degree(graph, vertex); e++) {
            Edge outgoing = graph_edge(graph, vertex, e);
            Node destination = outgoing.to;
            if (!discovered[destination]) {
                enqueue(&aq, destination);
                previous[destination] = vertex;
                discovered[destination] = true;
            }
        }
    }
    free(aq.elements);
    free(discovered);

    Path output = path_from_parents(previous, start, goal);
    free(previous);
    return output;
}
