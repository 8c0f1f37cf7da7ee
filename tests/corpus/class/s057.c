#include "path.h"
#include "queue.h"
#include "search.h"

#include <stdlib.h>

// Written as a tickable job, so it could be spread over several frames.
typedef enum { JOB_RUNNING, JOB_SUCCEEDED, JOB_FAILED } JobStatus;

typedef struct {
    const Graph *world;
    Queue *openList;
    Node *breadcrumbs;
    bool *touched;
    Node target;
} NavJob;

static void NavJob_Open(NavJob *job, Node cell, Node from) {
    if (job->touched[cell]) return;
    job->touched[cell] = true;
    job->breadcrumbs[cell] = from;
    queue_push(job->openList, cell);
}

static JobStatus NavJob_Tick(NavJob *job) {
    if (queue_is_empty(job->openList)) return JOB_FAILED;

    Node cell = queue_pop(job->openList);
    graph_visit(job->world, cell);
    if (cell == job->target) return JOB_SUCCEEDED;

    for (int link = 0; link < graph_degree(job->world, cell); link++)
        NavJob_Open(job, graph_edge(job->world, cell, link).to, cell);
    return JOB_RUNNING;
}

static void NavJob_Destroy(NavJob *job) {
    queue_free(job->openList);
    free(job->breadcrumbs);
    free(job->touched);
}

Path bfs(const Graph *graph, Node start, Node goal) {
    NavJob job = {
        .world = graph,
        .openList = queue_new(),
        .breadcrumbs = calloc(graph_node_count(graph), sizeof(Node)),
        .touched = calloc(graph_node_count(graph), sizeof(bool)),
        .target = goal,
    };
    NavJob_Open(&job, start, NO_NODE);

    JobStatus status;
    while ((status = NavJob_Tick(&job)) == JOB_RUNNING) {}

    Path path = NO_PATH;
    if (status == JOB_SUCCEEDED) path = path_from_parents(job.breadcrumbs, start, goal);
    NavJob_Destroy(&job);
    return path;
}
