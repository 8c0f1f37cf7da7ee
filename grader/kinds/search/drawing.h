/* A case as plain text: the map or the list of edges, and the runs on it. */
#pragma once

#include "kinds/search/replay.h"
#include "model/exercise.h"
#include "model/graph.h"

/* A run that fails one criterion. */
typedef struct {
    const Case *run;
    Criterion criterion;
    Correction correction;
    bool has_counterexample; /* It is small, and fails again when it is run alone. */
    bool about_estimates;    /* They matter, though the search should take none. */
} Failure;

/* Without indent; NULL if a picture would show nothing. */
char *drawing_of_failure(const Failure *failure, const Exercise *search);

/* The nodes of a case's graph, with their estimates and edges. */
char *drawing_of_graph(const Case *run);

/* How the report's names stand to the numbers that the code sees and prints. */
char *node_key_text(const Graph *graph);

/* The names of `count` nodes from `first` on, separated by spaces. */
char *nodes_as_text(const Graph *graph, const GArray *nodes, int first, int count);
