/* A case as plain text: the map or the list of edges, and the runs on it. */
#ifndef REPORT_DRAWING_H
#define REPORT_DRAWING_H

#include "model/result.h"

/* The finding's example, without indent; "" if it has none. */
char *drawing_of_finding(const Finding *finding, ExerciseId search);

/* The nodes of a case's graph, with their estimates and edges. */
char *drawing_of_graph(const Case *run);

#endif
