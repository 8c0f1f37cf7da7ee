#include "model/result.h"

#include "base/text.h"

const char *const STATUS_NAMES[] = {"passed",       "failed",  "not-started",
                                    "not-compiled", "missing", "error"};

static void example_clear(Example *example) {
    g_free(example->name);
    g_free(example->drawing);
    g_free(example->key);
    g_ptr_array_unref(example->notes);
    g_free(example->output);
    g_free(example->counterexample);
    json_decref(example->facts);
}

static void finding_free(void *data) {
    Finding *finding = data;
    g_free(finding->file);
    g_free(finding->source_line);
    g_free(finding->detail);
    g_free(finding->excerpt);
    g_free(finding->counterexample_file);
    example_clear(&finding->example);
    change_clear(&finding->change);
    json_decref(finding->variables);
    g_free(finding->moment);
    g_free(finding);
}

static void recording_free(void *data) {
    Recording *recording = data;
    g_free(recording->search);
    g_free(recording->board);
    g_free(recording->runs);
    g_free(recording);
}

GPtrArray *recordings_new(void) {
    return g_ptr_array_new_with_free_func(recording_free);
}

Recording *recordings_add(GPtrArray *recordings) {
    Recording *added = g_new0(Recording, 1);
    g_ptr_array_add(recordings, added);
    return added;
}

static void exercise_result_free(void *data) {
    ExerciseResult *result = data;
    g_free(result->file);
    g_free(result->warnings);
    g_free(result->error);
    g_free(result->note);
    g_ptr_array_unref(result->remarks);
    g_free(result->dropped_check);
    g_free(result->fingerprint);
    g_free(result->source);
    g_ptr_array_unref(result->findings);
    g_ptr_array_unref(result->own_versions);
    g_ptr_array_unref(result->uncaught);
    g_array_unref(result->scenarios);
    g_array_unref(result->withheld);
    g_ptr_array_unref(result->replays);
    evidence_clear(&result->evidence);
    g_clear_pointer(&result->mended, exercise_result_free);
    g_free(result);
}

static void answer_free(void *given) {
    g_free(((AnswerResult *)given)->answer);
    g_free(given);
}

Result *result_new(const Course *course, const char *submission) {
    Result *result = g_new0(Result, 1);
    result->course = course;
    result->submission = g_strdup(submission);
    result->exercises = g_ptr_array_new_with_free_func(exercise_result_free);
    result->quiz.answers = g_ptr_array_new_with_free_func(answer_free);
    result->quiz.problems = texts_new();
    result->left_out = texts_new();
    result->ignored = texts_new();
    result->warnings = texts_new();
    result->recorded = (RecordedScore){.steps = texts_new(), .comments = texts_new()};
    return result;
}

void result_free(Result *result) {
    g_free(result->submission);
    g_ptr_array_unref(result->exercises);
    g_ptr_array_unref(result->quiz.answers);
    g_free(result->quiz.student);
    g_ptr_array_unref(result->quiz.problems);
    g_ptr_array_unref(result->left_out);
    g_ptr_array_unref(result->ignored);
    g_ptr_array_unref(result->warnings);
    g_free(result->environment.compiler);
    g_free(result->environment.valgrind);
    g_free(result->fingerprint);
    json_decref(result->other_files);
    g_ptr_array_unref(result->recorded.steps);
    g_ptr_array_unref(result->recorded.comments);
    g_free(result);
}

ExerciseResult *exercise_result_new(const Exercise *exercise) {
    ExerciseResult *added = g_new0(ExerciseResult, 1);
    added->exercise = exercise;
    added->own_versions = texts_new();
    added->remarks = texts_new();
    added->uncaught = texts_new();
    added->findings = g_ptr_array_new_with_free_func(finding_free);
    added->scenarios = g_array_new(FALSE, FALSE, sizeof(ScenarioResult));
    added->withheld = g_array_new(FALSE, FALSE, sizeof(ScenarioResult));
    added->replays = recordings_new();
    evidence_init(&added->evidence);
    return added;
}

ExerciseResult *result_add_exercise(Result *result, const Exercise *exercise) {
    ExerciseResult *added = exercise_result_new(exercise);
    g_ptr_array_add(result->exercises, added);
    return added;
}

Finding *exercise_result_add_finding(ExerciseResult *result, const char *id, Criterion criterion) {
    Finding *finding = g_new0(Finding, 1);
    finding->id = g_intern_string(id);
    finding->criterion = criterion;
    finding->example = (Example){.notes = texts_new(), .effort = EFFORT_OF_NO_EXAMPLE};
    finding->ordinal = (int)result->findings->len;
    g_ptr_array_add(result->findings, finding);
    return finding;
}

bool cause_is_absence(const char *id) {
    return g_str_equal(id, "file-missing") || g_str_equal(id, STATUS_NAMES[STATUS_NOT_STARTED]);
}

int add_scores(int left, int right) {
    return left == SCORE_UNKNOWN || right == SCORE_UNKNOWN ? SCORE_UNKNOWN : left + right;
}

int exercise_result_score(const ExerciseResult *result) {
    int score = 0;
    for (int criterion = 0; criterion < CRITERION_COUNT; criterion++) {
        score = add_scores(score, result->criteria[criterion].score);
    }
    return score;
}

int exercise_result_score_if_mended(const ExerciseResult *result) {
    int score = exercise_result_score(result);
    int mended = result->mended != NULL ? exercise_result_score(result->mended) : SCORE_UNKNOWN;
    return score != SCORE_UNKNOWN && mended > score ? mended : SCORE_UNKNOWN;
}

int exercise_result_max_score(const ExerciseResult *result) {
    int most = 0;
    for (int criterion = 0; criterion < CRITERION_COUNT; criterion++) {
        most += result->criteria[criterion].max_score;
    }
    return most;
}

static void gather_verdicts(const GArray *scenarios, unsigned *counted, unsigned *failed) {
    for (guint i = 0; i < scenarios->len; i++) {
        const ScenarioResult *scenario = &g_array_index(scenarios, ScenarioResult, i);
        *counted |= scenario->counted;
        *failed |= scenario->counted & scenario->failed;
    }
}

bool criterion_held(const ExerciseResult *result, Criterion criterion) {
    CriterionResult points = result->criteria[criterion];
    unsigned counted = 0;
    unsigned failed = 0;
    gather_verdicts(result->scenarios, &counted, &failed);
    gather_verdicts(result->withheld, &counted, &failed);

    FOR_EACH (Finding, finding, result->findings) {
        failed |= BIT(finding->criterion);
    }

    /* Code that never ran has shown nothing. Where no verdict is known, the points speak. */
    if (counted == 0 || points.score == SCORE_UNKNOWN) {
        return exercise_was_run(result) && points.score == points.max_score;
    }
    return (failed & BIT(criterion)) == 0;
}

int result_score(const Result *result) {
    int score = result->quiz.score;
    FOR_EACH (ExerciseResult, exercise, result->exercises) {
        score = add_scores(score, exercise_result_score(exercise));
    }
    return score;
}

int result_max_score(const Result *result) {
    int most = result->quiz.max_score;
    FOR_EACH (ExerciseResult, exercise, result->exercises) {
        most += exercise_result_max_score(exercise);
    }
    return most;
}

static Cause *cause_for(GPtrArray *causes, const Finding *finding) {
    FOR_EACH (Cause, cause, causes) {
        if (cause->id == finding->id) {
            return cause;
        }
    }

    Cause *added = g_new(Cause, 1);
    *added = (Cause){finding->id, finding, finding, finding, 0, 0};
    g_ptr_array_add(causes, added);
    return added;
}

GPtrArray *exercise_causes(const ExerciseResult *exercise) {
    GPtrArray *causes = g_ptr_array_new_with_free_func(g_free);
    FOR_EACH (Finding, finding, exercise->findings) {
        Cause *cause = cause_for(causes, finding);
        cause->criteria |= BIT(finding->criterion);
        cause->points_lost += finding->points_lost;
        if (finding->example.effort < cause->clearest->example.effort) {
            cause->clearest = finding;
        }
        if (finding->more_scenarios > cause->widest->more_scenarios) {
            cause->widest = finding;
        }
    }

    return causes;
}

ExerciseResult *result_find_exercise(const Result *result, const Exercise *exercise) {
    FOR_EACH (ExerciseResult, graded, result->exercises) {
        if (graded->exercise == exercise) {
            return graded;
        }
    }
    return NULL;
}
