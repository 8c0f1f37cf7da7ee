/* Judges one run of a search, criterion by criterion. */
#pragma once

#include "model/case.h"
#include "model/exercise.h"
#include "model/graph.h"

void search_judge(const Exercise *search, Case *run);

/* The index of the first node that is not a real step along the graph, or -1 if all are. */
int path_first_misstep(const Graph *graph, const int *nodes, int length);
