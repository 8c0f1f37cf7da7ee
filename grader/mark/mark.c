#include "mark/mark.h"

#include "base/each.h"
#include "mark/rubric.h"
#include "mark/shares.h"

void mark_begin(ExerciseResult *result, bool memory_is_graded) {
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

/* Our own failure is never a student's zero. */
static void withhold_unknown_scores(ExerciseResult *result) {
    for (Criterion criterion = 0; criterion < CRITERION_COUNT; criterion++) {
        if ((result->unknown & BIT(criterion)) != 0 && result->criteria[criterion].graded) {
            result->criteria[criterion].score = SCORE_UNKNOWN;
        }
    }
}

/* A mistake that costs nothing here is still told, but it fails nothing. */
static void settle_status(ExerciseResult *result) {
    int most = exercise_result_max_score(result);
    if (result->status != STATUS_ERROR && exercise_was_run(result) && most > 0) {
        bool has_full_marks = exercise_result_score(result) == most;
        result->status = has_full_marks ? STATUS_PASSED : STATUS_FAILED;
    }
}

void mark_exercise(ExerciseResult *result) {
    if (result->has_recorded_marks) {
        return;
    }

    if (result->is_itemised) {
        mark_by_rubric(result);
    } else {
        mark_by_shares(result);
    }
    withhold_unknown_scores(result);
    settle_status(result);

    if (result->mended != NULL) {
        mark_exercise(result->mended);
    }
}

void mark_result(Result *result) {
    FOR_EACH (ExerciseResult, exercise, result->exercises) {
        mark_exercise(exercise);
    }
}
