/* A case as plain text: the map or the list of edges, and the runs on it. */
#pragma once

#include "model/result.h"

/* The finding's example, without indent; "" if it has none. */
char *drawing_of_finding(const Finding *finding, const Exercise *search);

/* The nodes of a case's graph, with their estimates and edges. */
char *drawing_of_graph(const Case *run);

/* How the report's names stand to the numbers that the code sees and prints. */
char *node_key_text(const Graph *graph);
