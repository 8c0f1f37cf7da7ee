/* Judges one case, criterion by criterion. */
#pragma once

#include "model/case.h"

/* Fills in the verdict from the trace. */
void verdict_judge(const Exercise *exercise, Case *run);

/* Judges memory alone, again: for when memcheck has added to the trace. */
void verdict_judge_memory(Case *run);

/* Fails a case that was never run, because the exercise had been stopped. */
void verdict_not_run(const Exercise *exercise, Case *run);

/* The plain finding for a fault. */
const char *verdict_fault_id(FaultKind kind);

/* The index of the first node that is not a real step along the graph, or -1 if all are. */
int path_first_misstep(const Graph *graph, const int *nodes, int length);
