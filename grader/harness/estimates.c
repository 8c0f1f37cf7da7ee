/* Asks a heuristic about every cell of a grid, for `pathgrade compare`. */
#include "harness/calls.h"
#include "harness/cases.h"
#include "harness/output.h"

#include <string.h>

static double (*heuristic)(int dx, int dy);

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
