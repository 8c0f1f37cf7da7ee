// bfs. the queue is threaded through the nodes themselves:
// behind[v] is whoever stands behind v in line
#include "path.h"
#include "search.h"

#include <stdlib.h>

static Node *blank_table(const Graph *graph);

Path bfs(const Graph *graph, Node start, Node goal)
{
    Node *behind = blank_table(graph), *up = blank_table(graph);
    Node serving = start, end_of_line = start;

    up[start] = start;

    while (NO_NODE != serving && goal != serving) {
        int left = graph_degree(graph, serving);

        graph_visit(graph, serving);
        while (left > 0) {
            Edge step = graph_edge(graph, serving, --left);
            if (NO_NODE == up[step.to]) {
                up[step.to] = serving;
                behind[end_of_line] = step.to;
                end_of_line = step.to;
            }
        }
        serving = behind[serving];
    }

    Path way = path_from_parents(up, start, goal); // NO_PATH if never linked
    free(up);
    free(behind);
    return way;
}

static Node *blank_table(const Graph *graph)
{
    int cells = graph_node_count(graph);
    Node *table = malloc(sizeof(Node[cells]));

    for (Node *p = table; p < table + cells; p++)
        *p = NO_NODE;
    return table;
}
