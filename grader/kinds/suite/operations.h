/* A container's case: a run of calls that its header allows. The trace has what each returned. */
#pragma once

#include "base/operation.h"
#include "model/case.h"

typedef struct {
    Case base;
    GArray *operations; /* of Operation */
    bool is_ordinary;

    /* The first that gave a wrong answer or none, from 0. It is their count if all were right. */
    int wrong_operation;
    bool was_answered; /* It gave an answer, and this one was due: */
    int due;
} OperationsCase;

static inline OperationsCase *operations_case(const Case *run) {
    return (OperationsCase *)run;
}

static inline int operations_count(const Case *run) {
    return (int)operations_case(run)->operations->len;
}

static inline Operation *operation_at(const Case *run, int index) {
    return &g_array_index(operations_case(run)->operations, Operation, index);
}

/* A run of up to so many operations is cut one by one. */
enum { SHORT_RUN = 128 };

/* Which entry a pop takes, in a right container or a wrong one. */
typedef enum { POPS_OLDEST, POPS_NEWEST, POPS_LOWEST, POPS_HIGHEST, POPS_LOWEST_NODE } PopRule;

/* For how many operations, from the first on, the pops are those of such a container. */
int operations_obeying(const Case *run, PopRule rule);

/* The most entries that a container holds at once. */
int operations_peak(const Case *run);

/* Without what came after the wrong operation. */
Case *operations_up_to_fault(const Case *run);

/* Takes the array. */
Case *case_for_operations(GArray *operations);
