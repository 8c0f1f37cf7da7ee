/* Cases of any size, for measuring code. They are the same under every seed, and never scored. */
#pragma once

#include "model/case.h"

typedef enum {
    PROBE_LINE, /* The goal is at its far end. */
    PROBE_STAR, /* The start leads to `size` dead ends, and there is no path. */
    PROBE_MESH  /* Three edges leave each node, and there is no path. */
} ProbeShape;

Case *probe_graph(const Exercise *search, ProbeShape shape, int size);

/* So many pushes, in no order of priority, and then as many pops and one more. */
Case *probe_fill_and_drain(int size);

/* So many operations at random, and then pops until the container is empty. */
Case *probe_operations(GRand *random, int count, int push_percent);

/* Some of a case's operations, without those from `first` to before `end`. Nodes count from 1. */
Case *operations_without(const Case *run, int first, int end);

/* The same operations, with priorities 1, 2, 3 and so on in the order of the old ones. */
Case *operations_ranked(const Case *run);

/* The most entries that the container holds at once. */
int operations_peak(const Case *run);
