#include <stdlib.h>
#include <stdio.h>
#include "search.h"
#include "path.h"

// A resizable list used as the frontier
struct NodeList
{
    int capacity;
    int head;
    int tail;
    Node *items;
};

static int contains(struct NodeList *list, Node value);
static void enqueue(struct NodeList *list, Node value);

Path bfs(const Graph *map, Node source, Node target)
{
    int goalIndex = -1;
    int nodeCount = graph_node_count(map);
    struct NodeList list = {0, 0, 0, NULL};
    enqueue(&list, source);
    Node *parents = malloc(nodeCount * sizeof(Node));
    for (int i = 0; i < nodeCount; i++) { parents[i] = NO_NODE; }

    // Explore until we run out or reach the target
    while (list.tail - list.head > 0 && goalIndex < 0)
    {
        Node current = list.items[list.head];
        if (current == target) { goalIndex = list.head; }
        graph_visit(map, current);
        int remaining = goalIndex < 0
                            ? graph_degree(map, current)
                            : 0;
        list.head += 1;
        while (remaining > 0)
        {
            remaining -= 1;
            Node next = graph_edge(map, current, remaining).to;
            if (parents[next] == NO_NODE && !contains(&list, next))
            {
                parents[next] = current;
                enqueue(&list, next);
            }
        }
    }

    Path route = path_from_parents(parents, source, target);
    fprintf(stderr, "head=%d tail=%d goal=%d\n", list.head, list.tail, goalIndex);
    free(parents);
    free(list.items);
    return route;
}

// Linear search
static int contains(struct NodeList *list, Node value)
{
    int present = 0;
    for (int i = list->tail - 1; i >= 0 && !present; i--)
    {
        if (list->items[i] == value) { present = 1; }
    }
    return present;
}

// Adds to the end, making room if needed
static void enqueue(struct NodeList *list, Node value)
{
    if (list->tail >= list->capacity)
    {
        list->capacity = list->capacity * 2 + 8;
        list->items = realloc(list->items, list->capacity * sizeof(Node));
    }
    list->items[list->tail] = value;
    list->tail += 1;
}
