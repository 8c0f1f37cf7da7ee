#include "path.h"
#include "queue.h"
#include "search.h"
#include <stdbool.h>
#include <stdlib.h>

static Node *Parents;
static bool *Marked;
static Queue *Line;

static void Setup(int Count)
{
    Parents = malloc(Count * sizeof(Node));
    Marked = calloc(Count, sizeof(bool));
    Line = queue_new();
    for (int I = Count - 1; I >= 0; I--)
        Parents[I] = NO_NODE;
}

static void Cleanup()
{
    if (Parents != NULL) free(Parents);
    if (Marked != NULL) free(Marked);
    if (Line != NULL) queue_free(Line);
    Parents = NULL;   // second test was crashing without these
    Marked = NULL;
    Line = NULL;
}

static void TryAdd(Node Child, Node Parent)
{
    if (Marked[Child])
        return;
    Marked[Child] = true;
    Parents[Child] = Parent;
    queue_push(Line, Child);
}

Path bfs(const Graph *graph, Node start, Node goal)
{
    Cleanup();
    Setup(graph_node_count(graph));
    TryAdd(start, NO_NODE);
    while (!queue_is_empty(Line))
    {
        Node Here = queue_pop(Line);
        graph_visit(graph, Here);
        if (Here == goal)
        {
            Path Route = path_from_parents(Parents, start, goal);
            Cleanup();
            return Route;
        }
        for (int I = 0; I < graph_degree(graph, Here); I++)
            TryAdd(graph_edge(graph, Here, I).to, Here);
    }
    Cleanup();
    return NO_PATH;
}
