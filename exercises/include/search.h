/* The six searches, and the graph they run on.
 *
 * Every search has the same job: find a path from `start` to `goal`. They differ in one thing,
 * the order in which they take nodes off the frontier (the nodes found but not yet visited).
 *
 * What is judged
 *   completeness  You return a path exactly when one exists, and it follows real edges.
 *   optimality    The path is a best one (bfs, dijkstra and astar only).
 *   order         The textbook algorithm could have made your calls to graph_visit, in your
 *                 order. Break ties, and walk through neighbours, in any way you like.
 *   memory        You free all you allocate, the returned path aside, and touch only memory
 *                 that is yours and initialised.
 *
 * Rules for every search
 *   - Stop when you visit the goal. With no path, stop when the frontier is empty.
 *   - Visit a node once (astar has one exception, below). If a node can be on your frontier
 *     twice, skip the stale entry before you call graph_visit.
 *   - When start == goal, the path is that one node.
 *   - A search is called many times in one process. Carry nothing from one call to the next.
 *   - The largest graph of the default course has 10,000 nodes. A call may use 256 MB of memory,
 *     and 64 MB of stack. A table with an entry for every pair of nodes does not fit.
 *   - You may use queue.h, stack.h, pqueue.h and path.h. You get the course's own working
 *     versions, so a mistake in your queue.c costs nothing here.
 *   - Print whatever helps you. It is shown beside a failure and never scored.
 */
#ifndef PATHGRADE_SEARCH_H
#define PATHGRADE_SEARCH_H

/* A node is a number from 0 to graph_node_count() - 1, so it can index an array. */
typedef int Node;
#define NO_NODE (-1)

/* A one-way step. Its cost is 0 or more, and may be a fraction or many billions. */
typedef struct {
    Node to;
    double cost;
} Edge;

/* The nodes from start to goal, both included. `nodes` comes from malloc; the caller frees it. */
typedef struct {
    Node *nodes;
    int length;
} Path;
#define NO_PATH ((Path){0})

/* Read a graph only through the functions below. On a grid, every cell is a node; a wall is a
 * node without edges. Two edges may join the same nodes, and an edge may lead back to its node. */
typedef struct Graph Graph;

int graph_node_count(const Graph *graph);

/* The sum of all degrees. A two-way road counts as two edges. */
int graph_edge_count(const Graph *graph);

/* How many edges leave `node`. */
int graph_degree(const Graph *graph, Node node);

/* One edge that leaves `node`. `index` runs from 0 to graph_degree() - 1. */
Edge graph_edge(const Graph *graph, Node node, int index);

/* h(node): the estimated cost from `node` to the goal. It is 0 or more, and 0 at the goal. */
double graph_estimate(const Graph *graph, Node node);

/* Call this as you take a node off the frontier to expand it, not as you add it.
 * The last call, for the goal itself, is optional. */
void graph_visit(const Graph *graph, Node node);

/* Breadth-first: visit the node fewest edges from the start. Returns a path with the fewest
 * edges; costs play no part. It may stop as soon as the goal is on the frontier. */
Path bfs(const Graph *graph, Node start, Node goal);

/* Depth-first: visit a neighbour of the latest node that still has an unvisited one. Mark a node
 * when you take it, not when you push it. Any path will do. dfs must not recurse. */
Path dfs(const Graph *graph, Node start, Node goal);

/* Depth-first as above. dfs_recursive must recurse, one call deeper for each step deeper. */
Path dfs_recursive(const Graph *graph, Node start, Node goal);

/* Visit the node with the lowest g, the cost of the cheapest route found to it so far.
 * Returns a cheapest path. Stop when the goal is taken off the frontier, not when it is seen. */
Path dijkstra(const Graph *graph, Node start, Node goal);

/* Greedy best-first: visit the node with the lowest h. It never reopens a visited node.
 * Any path will do. */
Path greedy(const Graph *graph, Node start, Node goal);

/* A*: visit the node with the lowest g + h. Returns a cheapest path, as far as the estimates
 * allow. Stop when the goal is taken off the frontier. You may visit a node again after finding
 * a cheaper route to it, or never do so: both pass. */
Path astar(const Graph *graph, Node start, Node goal);

#endif
