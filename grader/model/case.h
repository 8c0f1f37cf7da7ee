/* One call of student code: the question, what the code did, and what the judge made of it. */
#pragma once

#include "base/operation.h"
#include "model/scenario.h"
#include "model/trace.h"

typedef enum {
    ORDER_LEGAL,
    ORDER_NOT_ON_FRONTIER,
    ORDER_KEY_TOO_HIGH,
    ORDER_REPEATED,
    ORDER_PAST_GOAL,
    ORDER_GOAL_TOO_SOON, /* A path came back while the goal was not a legal next visit. */
    ORDER_STOPPED_EARLY,
    ORDER_NOT_PINNED,
    ORDER_RECURSES,
    ORDER_DOES_NOT_RECURSE
} OrderFault;

typedef struct {
    /* The id of the plain finding under each criterion, or NULL where the criterion holds. */
    const char *symptoms[CRITERION_COUNT];
    OrderFault order;
    int order_step; /* the first illegal visit, from 0; the count of visits if the end is wrong */
    int stray_node; /* that a traversal missed, or visited though it cannot be reached */
    int wrong_operation; /* on a container: the first, from 0 */
    int due_node;        /* that it should have given; or SAID_EMPTY */
    int given_node;
    int path_step;  /* the index of the first wrong node in the path */
    double cost;    /* of the path; or its edges, where the fewest are promised */
    double allowed; /* the most that optimality allows */
} Verdict;

typedef struct {
    const Scenario *scenario; /* NULL for a test, and for a case made by shrinking */
    Problem *problem;         /* Exactly one of these three is set. */
    const Test *test;
    GArray *operations; /* of Operation, on a container */
    Problem *earlier;   /* It goes wrong only after a call on this; or NULL. */
    bool is_probe;      /* It measures the code, so stale memory is not spoiled. */
    int watched_visit;  /* whose place the trace is to give, from 1; or WATCH_RETURN; else 0 */
    const char *name;   /* of the scenario or the test */
    Trace *trace;       /* NULL when it was not run */
    Verdict verdict;
} Case;

Case *case_for_problem(const Scenario *scenario, Problem *problem);
Case *case_for_test(const Test *test);
/* Takes the array. */
Case *case_for_operations(GArray *operations);
DEFINE_COUNTED(Case, case)

/* What sets the time that a case may take, and whether memcheck can afford it. */
int case_node_count(const Case *run);

static inline bool case_is_hidden(const Case *run) {
    return (run->scenario != NULL && run->scenario->hidden) ||
           (run->test != NULL && run->test->hidden);
}

static inline bool case_returned(const Case *run) {
    return run->trace != NULL && run->trace->ending == END_RETURNED;
}

/* By the graph's costs, for any search. NAN unless a real path from start to goal came back. */
double case_path_cost(const Case *run);

/* It returned a path, and never called graph_visit on the way. */
static inline bool case_is_silent(const Case *run) {
    return case_returned(run) && run->trace->visits->len == 0 && run->trace->path->len > 1;
}

/* Whether any criterion fails, memory and efficiency aside. */
bool case_is_wrong(const Case *run);

/* Whether its verdict on memory counts: the code solved it, or made an invalid access. */
bool case_counts_for_memory(const Exercise *exercise, const Case *run);
