/* Draws runs of calls on a container. */
#pragma once

#include "model/case.h"

/* So many pushes of 1, 2, 3 and so on, in no order of priority, and then as many pops. */
Case *probe_fill_and_drain(int size);

/* So many operations, with never more than one entry held. */
Case *probe_few_at_once(int count);

void runs_add_cases(const Exercise *container, GRand *random, int count, GPtrArray *cases);
