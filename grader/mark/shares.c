#include "mark/shares.h"

#include "base/each.h"

#include <math.h>

int points_in_share(int points, double share) {
    /* Ten tenths add up to a little less than 1. A share that is truly less must stay less. */
    const double rounding = 1e-13;
    return (int)floor(points * (fmax(share, 0) + rounding));
}

double share_passed(Cases cases, const GPtrArray *ids) {
    double all = 0;
    double failed = 0;

    FOR_EACH (Outcome, outcome, cases.result->evidence.outcomes) {
        double weight = outcome->weight * outcome->count;
        all += weight;
        if (cases_hold(cases, outcome) && (criteria_of_causes(outcome, ids) & LOGIC_CRITERIA)) {
            failed += weight;
        }
    }
    return failed == 0 ? 1 : 1 - failed / all;
}

/* A program earns each criterion's points in the cases that it gets right, and meets that one in.
 */
static double share_of_program(Cases cases, Criterion criterion) {
    const ExerciseResult *result = cases.result;
    bool is_slow = criterion == CRITERION_EFFICIENCY && result->growth > MOST_GROWTH;
    bool is_warned = criterion == CRITERION_WARNINGS && result->warnings != NULL;
    if (is_slow || is_warned || !exercise_was_run(result) || result->evidence.no_work != NULL) {
        return 0;
    }

    double all = 0;
    double failed = 0;
    FOR_EACH (Outcome, outcome, result->evidence.outcomes) {
        double weight = outcome->weight * outcome->count;
        all += weight;
        if (cases_hold(cases, outcome) && (outcome->failed & (LOGIC_CRITERIA | BIT(criterion)))) {
            failed += weight;
        }
    }
    return failed == 0 ? 1 : 1 - failed / all;
}

typedef struct {
    double passed;
    double counted;
} Count;

static void count_scenarios(Count *count, Cases cases, const GArray *scenarios,
                            Criterion criterion) {
    for (guint i = 0; i < scenarios->len; i++) {
        const ScenarioResult *scenario = &g_array_index(scenarios, ScenarioResult, i);
        if ((scenario->counted & BIT(criterion)) == 0) {
            continue;
        }

        double weight = criterion == CRITERION_TESTS ? scenario->weight : 1;
        bool is_left_out = scenario->hidden && !cases.with_hidden;
        count->counted += weight;
        if ((scenario->failed & BIT(criterion)) == 0 || is_left_out) {
            count->passed += weight;
        }
    }
}

/* Any other exercise earns them by its scenarios or its tests. A family counts as one. */
static double share_of_scenarios(Cases cases, Criterion criterion) {
    const ExerciseResult *result = cases.result;
    Criterion first = result->exercise->first_criterion;

    /* Code that gets nothing right earns nothing by compiling cleanly. */
    if (criterion == CRITERION_WARNINGS) {
        return result->warnings == NULL && share_of_scenarios(cases, first) > 0;
    }

    Count count = {0};
    count_scenarios(&count, cases, result->scenarios, criterion);
    count_scenarios(&count, cases, result->withheld, criterion);

    /* Growth counts as one more scenario. */
    if (criterion == CRITERION_EFFICIENCY && result->exercise->measures_growth) {
        count.counted++;
        count.passed += result->growth > 0 && result->growth <= MOST_GROWTH;
    }
    if (count.counted > 0) {
        return count.passed / count.counted;
    }

    /* A handout may lack every scenario that has a budget. */
    return criterion == CRITERION_EFFICIENCY ? share_of_scenarios(cases, first) : 0;
}

static int score_of(Cases cases, Criterion criterion) {
    const Exercise *exercise = cases.result->exercise;
    int points = cases.result->criteria[criterion].max_score;

    if (exercise->course->scoring == SCORING_ALL_OR_NOTHING) {
        return share_of_scenarios(cases, criterion) == 1 ? points : 0;
    }
    if (exercise->marking == MARK_BY_CASES) {
        return points_in_share(points, share_of_program(cases, criterion));
    }
    return points_in_share(points, share_of_scenarios(cases, criterion));
}

void mark_by_shares(ExerciseResult *result) {
    result->hidden.points_lost = 0;

    for (Criterion criterion = 0; criterion < CRITERION_COUNT; criterion++) {
        int score = score_of((Cases){result, .with_hidden = true}, criterion);
        int without_hidden = score_of((Cases){result, .with_hidden = false}, criterion);
        result->criteria[criterion].score = score;
        result->hidden.points_lost += without_hidden - score;
    }
}
