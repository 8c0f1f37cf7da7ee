/* How much of one criterion's evidence was passed, by weight. */
#include "grade/score.h"

typedef struct {
    long passed;
    long counted;
} Share;

typedef int ShareRule(int points, Share share);

static void add_scenarios(Share *share, const GArray *scenarios, Criterion criterion,
                          bool forgives_hidden) {
    for (guint i = 0; i < scenarios->len; i++) {
        const ScenarioResult *scenario = &g_array_index(scenarios, ScenarioResult, i);
        if ((scenario->counted & BIT(criterion)) == 0) {
            continue;
        }

        int weight = criterion == CRITERION_TESTS ? scenario->weight : 1;
        bool passed =
            (scenario->failed & BIT(criterion)) == 0 || (forgives_hidden && scenario->hidden);
        share->counted += weight;
        share->passed += passed ? weight : 0;
    }
}

static Share share_of(const ExerciseResult *result, Criterion criterion, bool forgives_hidden) {
    /* Code that gets nothing right earns nothing by compiling cleanly. */
    if (criterion == CRITERION_WARNINGS) {
        bool works =
            share_of(result, result->exercise->first_criterion, forgives_hidden).passed > 0;
        return (Share){works && result->warnings == NULL, 1};
    }

    Share share = {0};
    add_scenarios(&share, result->scenarios, criterion, forgives_hidden);
    add_scenarios(&share, result->withheld, criterion, forgives_hidden);
    if (criterion != CRITERION_EFFICIENCY) {
        return share;
    }

    /* Growth counts as one more scenario. */
    if (result->exercise->measures_growth) {
        share.counted++;
        share.passed += result->growth > 0 && result->growth <= MOST_GROWTH;
    }

    /* A handout may lack every scenario that has a budget. */
    return share.counted > 0 ? share
                             : share_of(result, result->exercise->first_criterion, forgives_hidden);
}

static void score_by_shares(ExerciseResult *result, ShareRule *rule) {
    result->hidden.points_lost = 0;
    for (Criterion criterion = 0; criterion < CRITERION_COUNT; criterion++) {
        CriterionResult *points = &result->criteria[criterion];
        int without_hidden = rule(points->max_score, share_of(result, criterion, true));
        points->score = rule(points->max_score, share_of(result, criterion, false));
        result->hidden.points_lost += without_hidden - points->score;
    }
}

static int in_proportion(int points, Share share) {
    return (int)(points * share.passed / MAX(share.counted, 1));
}

static int all_or_nothing(int points, Share share) {
    return share.counted > 0 && share.passed == share.counted ? points : 0;
}

void score_begin(ExerciseResult *result, bool memory_is_graded) {
    const Exercise *exercise = result->exercise;
    result->is_itemised = exercise->course->scoring == SCORING_RUBRIC;

    for (Criterion criterion = 0; criterion < CRITERION_COUNT; criterion++) {
        bool is_skipped = criterion == CRITERION_MEMORY && !memory_is_graded;
        bool is_not_asked_for =
            criterion >= CRITERION_EFFICIENCY && exercise->points[criterion] == 0;
        if (exercise_has_criterion(exercise, criterion) && !is_skipped && !is_not_asked_for) {
            result->criteria[criterion] =
                (CriterionResult){.graded = true, .max_score = exercise->points[criterion]};
        }
    }
}

void score_exercise(ExerciseResult *result) {
    switch (result->exercise->course->scoring) {
    case SCORING_RUBRIC:
        score_by_rubric(result);
        break;
    case SCORING_PROPORTIONAL:
        score_by_shares(result, in_proportion);
        break;
    case SCORING_ALL_OR_NOTHING:
        score_by_shares(result, all_or_nothing);
        break;
    }

    for (Criterion criterion = 0; criterion < CRITERION_COUNT; criterion++) {
        if ((result->unknown & BIT(criterion)) != 0 && result->criteria[criterion].graded) {
            result->criteria[criterion].score = SCORE_UNKNOWN;
        }
    }

    /* A mistake that costs nothing here is still told, but it fails nothing. */
    int most = exercise_result_max_score(result);
    if (result->status != STATUS_ERROR && exercise_was_run(result) && most > 0 &&
        (result->findings->len > 0 || !result->is_itemised)) {
        bool has_all = exercise_result_score(result) == most;
        result->status = has_all ? STATUS_PASSED : STATUS_FAILED;
    }
}
