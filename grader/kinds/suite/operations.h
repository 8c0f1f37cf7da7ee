/* A container's case: a run of pushes and pops. Its trace's answer is what each pop gave. */
#pragma once

#include "model/case.h"

#include <glib.h>

typedef struct {
    Case base;
    GArray *operations;  /* of Operation */
    int wrong_operation; /* the first, from 0 */
    int due_node;        /* that it should have given; or SAID_EMPTY */
    int given_node;
} OperationsCase;

static inline OperationsCase *operations_case(const Case *run) {
    return (OperationsCase *)run;
}

static inline GArray *operations_of(const Case *run) {
    return operations_case(run)->operations;
}

/* A run of up to so many operations is cut one by one. */
enum { SHORT_RUN = 128 };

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

/* Without what came after the wrong pop. If the code stopped, where it did so is not certain. */
Case *operations_up_to_fault(const Case *run);
