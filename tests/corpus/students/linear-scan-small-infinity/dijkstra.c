/* Wrong: uses 999999 as infinity, so nodes that cost that much or more are never reached. */
#include <stdlib.h>
#include <stdbool.h>
#include "search.h"
#include "path.h"
#define INF 999999

static int minDistance(double dist[], bool sptSet[], int V)
{
    double min = INF;
    int min_index = -1;
    for (int v = 0; v < V; v++)
        if (!sptSet[v] && dist[v] < min)
            min = dist[v], min_index = v;
    return min_index;
}

Path dijkstra(const Graph *graph, Node src, Node dest)
{
    int V = graph_node_count(graph);
    double dist[V];
    bool sptSet[V];
    int pred[V];
    for (int i = 0; i < V; i++)
        dist[i] = INF, sptSet[i] = false, pred[i] = -1;
    dist[src] = 0;

    for (int count = 0; count < V; count++) {
        int u = minDistance(dist, sptSet, V);
        if (u == -1) break;
        sptSet[u] = true;
        graph_visit(graph, u);
        if (u == dest) break;
        for (int j = 0; j < graph_degree(graph, u); j++) {
            Edge e = graph_edge(graph, u, j);
            if (!sptSet[e.to] && dist[u] + e.cost < dist[e.to]) {
                dist[e.to] = dist[u] + e.cost;
                pred[e.to] = u;
            }
        }
    }
    return path_from_parents(pred, src, dest);
}
