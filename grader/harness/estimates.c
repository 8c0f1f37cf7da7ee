/* Asks a heuristic about one offset, or about every cell of a grid for `pathgrade compare`. */
#include "base/distance.h"
#include "harness/calls.h"
#include "harness/cases.h"
#include "harness/output.h"

#include <string.h>

static double (*heuristic)(int dx, int dy);
static void *heuristics[HEURISTIC_COUNT];

static void run_case(const PlanCase *plan) {
    char *answers = (char *)record_visits();
    for (int cell = 0; cell < plan->node_count; cell++) {
        double estimate = heuristic(plan->goal % plan->width - cell % plan->width,
                                    plan->goal / plan->width - cell / plan->width);
        memcpy(answers + (size_t)cell * sizeof estimate, &estimate, sizeof estimate);
    }
    harness.record->answer_length = plan->node_count * (int32_t)(sizeof(double) / sizeof(Node));
}

void estimates_run(void *function) {
    memcpy(&heuristic, &function, sizeof heuristic);
    output_use(OUTPUT_DROPPED);
    cases_run(run_case, harness.plan->case_count);
}

static void ask_once(const PlanCase *plan) {
    double estimate = heuristic(plan->start, plan->goal);

    memcpy(record_visits(), &estimate, sizeof estimate);
    harness.record->answer_length = sizeof estimate / sizeof(Node);
}

static void run_offset(const PlanCase *plan) {
    void *function = heuristics[plan->heuristic];

    memcpy(&heuristic, &function, sizeof heuristic);
    case_measure(ask_once, plan);
}

void offsets_run(void *(*load)(const char *name)) {
    heuristics[HEURISTIC_MANHATTAN] = load("heuristic_manhattan");
    heuristics[HEURISTIC_EUCLIDEAN] = load("heuristic_euclidean");
    heuristics[HEURISTIC_CHEBYSHEV] = load("heuristic_chebyshev");
    heuristics[HEURISTIC_OCTILE] = load("heuristic_octile");

    cases_run(run_offset, harness.plan->case_count);
}
