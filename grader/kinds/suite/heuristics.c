/* The check of the four heuristics: random offsets in every direction. */
#include "base/distance.h"
#include "base/text.h"
#include "kinds/describe.h"
#include "kinds/suite/block.h"
#include "model/problem.h"
#include "run/plan.h"

#include <string.h>

enum { NEAR = 40, FAR = 1000 };

/* As in the suite: loose enough for a square root of 2 that is typed as 1.41421. */
static const double TOLERANCE = 1e-5;

typedef struct {
    Case base;
    Heuristic heuristic;
    int dx;
    int dy;
} OffsetCase;

static OffsetCase *offset_of(const Case *run) {
    return (OffsetCase *)run;
}

static double right_estimate(const OffsetCase *offset) {
    return distance_between(offset->heuristic, FAR + 1, 0,
                            abs(offset->dy) * (FAR + 1) + abs(offset->dx));
}

static double given_estimate(const Case *run) {
    double estimate = NAN;

    if (run->trace->answer->len * sizeof(int) == sizeof estimate) {
        memcpy(&estimate, run->trace->answer->data, sizeof estimate);
    }
    return estimate;
}

static void judge(const Exercise *exercise G_GNUC_UNUSED, Case *run) {
    double right = right_estimate(offset_of(run));
    bool is_close = fabs(given_estimate(run) - right) <= TOLERANCE * right;

    if (case_returned(run) && !is_close) {
        run->symptoms[CRITERION_TESTS] = "test-failed";
    }
}

static bool is_ordinary(const Case *run) {
    return offset_of(run)->dx != 0 && offset_of(run)->dy != 0;
}

static void encode(const Case *run, PlanWriter *plan) {
    plan_call(plan, CALL_OFFSET, "");
    plan->entry->heuristic = (int32_t)offset_of(run)->heuristic;
    plan->entry->start = offset_of(run)->dx;
    plan->entry->goal = offset_of(run)->dy;
    plan->work_is_known = true;
}

static Case *case_for_offset(Heuristic heuristic, int dx, int dy);

static Case *copy(const Case *run) {
    return case_for_offset(offset_of(run)->heuristic, offset_of(run)->dx, offset_of(run)->dy);
}

/* Each offset is made positive, halved, or brought one nearer to 0. */
static GPtrArray *simpler(const Case *run, int stage) {
    const OffsetCase *offset = offset_of(run);
    int old = stage == 0 ? offset->dx : offset->dy;
    const int choices[] = {abs(old), old / 2, old - (old > 0) + (old < 0)};
    GPtrArray *cases = cases_new();

    for (size_t i = 0; i < G_N_ELEMENTS(choices); i++) {
        if (choices[i] != old) {
            g_ptr_array_add(cases,
                            case_for_offset(offset->heuristic, stage == 0 ? choices[i] : offset->dx,
                                            stage == 0 ? offset->dy : choices[i]));
        }
    }
    return cases;
}

static Case *case_for_offset(Heuristic heuristic, int dx, int dy) {
    static const CaseType type = {.bytes = sizeof(OffsetCase),
                                  .copy = copy,
                                  .encode = encode,
                                  .judge = judge,
                                  .is_ordinary = is_ordinary,
                                  .stages = 2,
                                  .simpler = simpler};

    Case *run = case_new(&type);
    offset_of(run)->heuristic = heuristic;
    offset_of(run)->dx = dx;
    offset_of(run)->dy = dy;
    run->longest_answer = sizeof(double) / sizeof(int);
    return run;
}

static void add_cases(const Exercise *block G_GNUC_UNUSED, GRand *random, int count,
                      GPtrArray *cases) {
    static const char *const families[] = {NULL, "random-manhattan", "random-euclidean",
                                           "random-chebyshev", "random-octile"};

    for (Heuristic heuristic = HEURISTIC_MANHATTAN; heuristic < HEURISTIC_COUNT; heuristic++) {
        for (int i = 0; i < count; i++) {
            int most = i % 4 == 3 ? FAR : NEAR;
            int dx = g_rand_int_range(random, -most, most + 1);
            int dy = g_rand_int_range(random, -most, most + 1);
            family_add(cases, families[heuristic],
                       case_for_offset(heuristic, i == 1 ? 0 : dx, i == 2 ? 0 : dy));
        }
    }
}

static void describe(const Exercise *block G_GNUC_UNUSED, const Case *run, Example *example) {
    const OffsetCase *offset = offset_of(run);
    g_autofree char *call = g_strdup_printf(
        "heuristic_%s(%d, %d)", HEURISTIC_NAMES[offset->heuristic], offset->dx, offset->dy);

    if (case_returned(run)) {
        texts_add(example->notes, "%s is %.9g instead of %.9g", call, given_estimate(run),
                  right_estimate(offset));
    } else {
        texts_add(example->notes, "the call was %s", call);
        note_ending(example->notes, run);
    }
}

static void observe(const Exercise *block G_GNUC_UNUSED, const Case *run, Outcome *outcome) {
    outcome->edges = is_ordinary(run) ? 0 : BIT(EDGE_ZERO_COSTS);
}

const BlockCheck HEURISTICS_CHECK = {add_cases, describe, observe, NULL, NULL};
