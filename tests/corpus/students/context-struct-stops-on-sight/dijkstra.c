/* Wrong: stops as soon as the goal is first reached by an edge instead of when it is popped. */
#include "path.h"
#include "pqueue.h"
#include "search.h"
#include <float.h>
#include <stdlib.h>

typedef struct {
    double *cost;
    Node *via;
    bool *settled;
    PQueue *todo;
} Solver;

static Solver Solver_create(int n) {
    Solver this = { malloc(n * sizeof(double)), malloc(n * sizeof(Node)), calloc(n, sizeof(bool)), pqueue_new() };
    while (n-- > 0) { this.cost[n] = DBL_MAX; this.via[n] = NO_NODE; }
    return this;
}

static void Solver_offer(Solver *this, Node from, Node to, double cost) {
    if (cost < this->cost[to]) {
        this->cost[to] = cost;
        this->via[to] = from;
        pqueue_push(this->todo, to, cost);
    }
}

static Path Solver_finish(Solver *this, Node start, Node goal) {
    Path path = path_from_parents(this->via, start, goal);
    free(this->cost); free(this->via); free(this->settled);
    pqueue_free(this->todo);
    return path;
}

Path dijkstra(const Graph *graph, Node start, Node goal) {
    Solver solver = Solver_create(graph_node_count(graph));
    Solver_offer(&solver, NO_NODE, start, 0.0);
    while (!pqueue_is_empty(solver.todo) && solver.cost[goal] == DBL_MAX) {
        Node node = pqueue_pop(solver.todo);
        if (solver.settled[node]) continue;
        solver.settled[node] = true;
        graph_visit(graph, node);
        for (int i = 0; i < graph_degree(graph, node); i++) {
            Edge edge = graph_edge(graph, node, i);
            Solver_offer(&solver, node, edge.to, solver.cost[node] + edge.cost);
        }
    }
    return Solver_finish(&solver, start, goal);
}
