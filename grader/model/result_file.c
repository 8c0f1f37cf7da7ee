/* The keys below, and the numbers of the enums that they hold, are a stored format. */
#include "model/result_file.h"

#include "base/each.h"
#include "base/fields.h"
#include "base/json.h"

#include <stdio.h>

static const Field RESULT_FIELDS[] = {
    FIELD(Result, "submission", TEXT, submission), FIELD(Result, "fingerprint", TEXT, fingerprint),
    FIELD(Result, "staff", FLAG, staff),           FIELD(Result, "left_out", TEXTS, left_out),
    FIELD(Result, "ignored", TEXTS, ignored),      FIELD(Result, "warnings", TEXTS, warnings),
    FIELD(Result, "time_seconds", REAL, seconds),  {0},
};

static const Field ENVIRONMENT_FIELDS[] = {
    FIELD(Environment, "compiler", TEXT, compiler),
    FIELD(Environment, "valgrind", TEXT, valgrind),
    FIELD(Environment, "landlock_abi", INT, landlock_abi),
    FIELD(Environment, "seccomp", FLAG, seccomp),
    FIELD(Environment, "dropped_root", FLAG, dropped_root),
    {0},
};

static const Field RECORDED_FIELDS[] = {
    FIELD(RecordedScore, "score", REAL, score),
    FIELD(RecordedScore, "max_score", INT, max_score),
    FIELD(RecordedScore, "steps", TEXTS, steps),
    FIELD(RecordedScore, "comments", TEXTS, comments),
    {0},
};

static const Field QUIZ_FIELDS[] = {
    FIELD(QuizResult, "included", FLAG, included),  FIELD(QuizResult, "has_file", FLAG, has_file),
    FIELD(QuizResult, "marked", FLAG, marked),      FIELD(QuizResult, "revealed", FLAG, revealed),
    FIELD(QuizResult, "student", TEXT, student),    FIELD(QuizResult, "worth", INT, worth),
    FIELD(QuizResult, "score", INT, score),         FIELD(QuizResult, "max_score", INT, max_score),
    FIELD(QuizResult, "problems", TEXTS, problems), {0},
};

static const Field ANSWER_FIELDS[] = {
    FIELD(AnswerResult, "answer", TEXT, answer),
    FIELD(AnswerResult, "correct", FLAG, is_right),
    {0},
};

static const Field EXERCISE_FIELDS[] = {
    FIELD(ExerciseResult, "status", INT, status),
    FIELD(ExerciseResult, "fingerprint", TEXT, fingerprint),
    FIELD(ExerciseResult, "file", TEXT, file),
    FIELD(ExerciseResult, "line", INT, line),
    FIELD(ExerciseResult, "unknown", INT, unknown),
    FIELD(ExerciseResult, "is_itemised", FLAG, is_itemised),
    FIELD(ExerciseResult, "own_versions", TEXTS, own_versions),
    FIELD(ExerciseResult, "warnings", TEXT, warnings),
    FIELD(ExerciseResult, "error", TEXT, error),
    FIELD(ExerciseResult, "growth", REAL, growth),
    FIELD(ExerciseResult, "note", TEXT, note),
    FIELD(ExerciseResult, "remarks", TEXTS, remarks),
    FIELD(ExerciseResult, "dropped_check", TEXT, dropped_check),
    {0},
};

static const Field CRITERION_FIELDS[] = {
    FIELD(CriterionResult, "graded", FLAG, graded),
    FIELD(CriterionResult, "max_score", INT, max_score),
    {0},
};

static const Field HIDDEN_FIELDS[] = {
    FIELD(HiddenResult, "count", INT, count),
    FIELD(HiddenResult, "passed", INT, passed),
    FIELD(HiddenResult, "points", REAL, points),
    {0},
};

static const Field SCENARIO_FIELDS[] = {
    FIELD(ScenarioResult, "name", NAME, name),
    FIELD(ScenarioResult, "passed", FLAG, passed),
    FIELD(ScenarioResult, "generated", FLAG, generated),
    FIELD(ScenarioResult, "hidden", FLAG, hidden),
    FIELD(ScenarioResult, "cases", INT, case_count),
    FIELD(ScenarioResult, "failed_cases", INT, failed_cases),
    FIELD(ScenarioResult, "visits", LONG, visits),
    FIELD(ScenarioResult, "wrong_visits", INT, wrong_visits),
    FIELD(ScenarioResult, "weight", REAL, weight),
    FIELD(ScenarioResult, "counted", INT, counted),
    FIELD(ScenarioResult, "failed", INT, failed),
    {0},
};

static const Field FINDING_FIELDS[] = {
    FIELD(Finding, "id", NAME, id),
    FIELD(Finding, "criterion", INT, criterion),
    FIELD(Finding, "scenario", NAME, scenario),
    FIELD(Finding, "more_scenarios", INT, more_scenarios),
    FIELD(Finding, "file", TEXT, file),
    FIELD(Finding, "line", INT, line),
    FIELD(Finding, "source_line", TEXT, source_line),
    FIELD(Finding, "detail", TEXT, detail),
    FIELD(Finding, "change_file", TEXT, change.file),
    FIELD(Finding, "change_line", INT, change.line),
    FIELD(Finding, "change_kind", INT, change.kind),
    FIELD(Finding, "change_source_line", TEXT, change.source_line),
    FIELD(Finding, "change_to", TEXT, change.to),
    FIELD(Finding, "ordinal", INT, ordinal),
    {0},
};

static const Field EXAMPLE_FIELDS[] = {
    FIELD(Finding, "compiler_output", TEXT, excerpt),
    FIELD(Finding, "name", TEXT, example.name),
    FIELD(Finding, "drawing", TEXT, example.drawing),
    FIELD(Finding, "key", TEXT, example.key),
    FIELD(Finding, "notes", TEXTS, example.notes),
    FIELD(Finding, "output", TEXT, example.output),
    FIELD(Finding, "output_cut", FLAG, example.output_cut),
    FIELD(Finding, "counterexample", TEXT, example.counterexample),
    FIELD(Finding, "facts", JSON, example.facts),
    FIELD(Finding, "effort", INT, example.effort),
    FIELD(Finding, "variables", JSON, variables),
    FIELD(Finding, "moment", TEXT, moment),
    {0},
};

static const Field RECORDING_FIELDS[] = {
    FIELD(Recording, "finding", NAME, finding),
    FIELD(Recording, "search", TEXT, search),
    FIELD(Recording, "board", TEXT, board),
    FIELD(Recording, "runs", TEXT, runs),
    FIELD(Recording, "has_own_run", FLAG, has_own_run),
    FIELD(Recording, "has_reference_run", FLAG, has_reference_run),
    {0},
};

/* Formats 1 to 3 held no evidence, so what they recorded is kept in its place. */
static const Field RECORDED_SCORE[] = {FIELD(CriterionResult, "score", INT, score), {0}};
static const Field RECORDED_LOSS[] = {FIELD(Finding, "points_lost", INT, points_lost), {0}};
static const Field RECORDED_HIDDEN[] = {FIELD(HiddenResult, "points_lost", INT, points_lost), {0}};

static json_t *write_list(const Field *fields, const GPtrArray *items) {
    json_t *list = json_array();
    FOR_EACH (void, item, items) {
        json_array_append_new(list, fields_write(fields, item));
    }
    return list;
}

static json_t *write_scenarios(const GArray *scenarios) {
    json_t *list = json_array();
    for (guint i = 0; i < scenarios->len; i++) {
        json_array_append_new(
            list, fields_write(SCENARIO_FIELDS, &g_array_index(scenarios, ScenarioResult, i)));
    }
    return list;
}

static void add_recorded_marks(json_t *object, const ExerciseResult *graded) {
    const json_t *criteria = json_object_get(object, "criteria");
    for (int i = 0; i < CRITERION_COUNT; i++) {
        json_object_update_new(json_object_get(criteria, CRITERION_NAMES[i]),
                               fields_write(RECORDED_SCORE, &graded->criteria[i]));
    }
    for (guint i = 0; i < graded->findings->len; i++) {
        json_object_update_new(json_array_get(json_object_get(object, "findings"), i),
                               fields_write(RECORDED_LOSS, graded->findings->pdata[i]));
    }
    json_object_update_new(json_object_get(object, "hidden"),
                           fields_write(RECORDED_HIDDEN, &graded->hidden));
}

static json_t *write_exercise(const ExerciseResult *graded) {
    json_t *criteria = json_object();
    for (int i = 0; i < CRITERION_COUNT; i++) {
        if (graded->criteria[i].graded) {
            json_object_set_new(criteria, CRITERION_NAMES[i],
                                fields_write(CRITERION_FIELDS, &graded->criteria[i]));
        }
    }

    json_t *object = fields_write(EXERCISE_FIELDS, graded);
    json_object_set_new(object, "name", json_string(graded->exercise->name));
    json_object_set_new(object, "criteria", criteria);
    json_object_set_new(object, "hidden", fields_write(HIDDEN_FIELDS, &graded->hidden));
    json_object_set_new(object, "findings", write_list(FINDING_FIELDS, graded->findings));
    json_object_set_new(object, "scenarios", write_scenarios(graded->scenarios));
    json_object_set_new(object, "withheld", write_scenarios(graded->withheld));

    if (graded->has_recorded_marks) {
        add_recorded_marks(object, graded);
    } else {
        json_object_set_new(object, "evidence", evidence_write(&graded->evidence));
    }
    if (graded->mended != NULL) {
        json_object_set_new(object, "mended", write_exercise(graded->mended));
    }
    return object;
}

static json_t *write_details(const ExerciseResult *graded) {
    return json_pack("{s:s*, s:o, s:o}", "source", graded->source, "examples",
                     write_list(EXAMPLE_FIELDS, graded->findings), "replays",
                     write_list(RECORDING_FIELDS, graded->replays));
}

char *result_text(const Result *result) {
    json_auto_t *marks = fields_write(RESULT_FIELDS, result);
    json_auto_t *details = json_object();
    json_t *exercises = json_array();
    FOR_EACH (ExerciseResult, graded, result->exercises) {
        json_array_append_new(exercises, write_exercise(graded));
        json_object_set_new(details, graded->exercise->name, write_details(graded));
    }

    json_object_set(details, "other files", result->other_files);

    json_t *quiz = fields_write(QUIZ_FIELDS, &result->quiz);
    json_object_set_new(quiz, "answers", write_list(ANSWER_FIELDS, result->quiz.answers));

    json_object_set_new(marks, "format", json_integer(RESULT_FORMAT));
    json_object_set_new(marks, "exercises", exercises);
    json_object_set_new(marks, "quiz", quiz);
    json_object_set_new(marks, "recorded", fields_write(RECORDED_FIELDS, &result->recorded));
    json_object_set_new(marks, "environment",
                        fields_write(ENVIRONMENT_FIELDS, &result->environment));

    g_autofree char *first = json_dumps(marks, JSON_COMPACT);
    g_autofree char *second = json_dumps(details, JSON_COMPACT);
    return g_strconcat(first, "\n", second, "\n", NULL);
}

static bool read_scenarios(const json_t *list, GArray *scenarios) {
    bool is_sound = true;
    FOR_EACH_JSON (item, list) {
        ScenarioResult scenario = {0};
        fields_read(SCENARIO_FIELDS, item, &scenario);
        g_array_append_val(scenarios, scenario);
        is_sound &= scenario.name != NULL;
    }
    return is_sound;
}

static bool read_findings(ExerciseResult *graded, const json_t *list, const json_t *examples) {
    bool is_sound = true;
    FOR_EACH_JSON (item, list) {
        const json_t *example = json_array_get(examples, graded->findings->len);
        Finding *finding = exercise_result_add_finding(graded, NULL, 0);
        finding->ordinal = 0;
        fields_read(FINDING_FIELDS, item, finding);
        fields_read(RECORDED_LOSS, item, finding);
        fields_read(EXAMPLE_FIELDS, example, finding);
        is_sound &= finding->id != NULL && (unsigned)finding->criterion <= CRITERION_COUNT;
    }
    return is_sound;
}

static bool read_replays(ExerciseResult *graded, const json_t *list) {
    bool is_sound = true;
    FOR_EACH_JSON (item, list) {
        Recording *recording = recordings_add(graded->replays);
        fields_read(RECORDING_FIELDS, item, recording);
        is_sound &= recording->search != NULL && recording->board != NULL &&
                    recording->runs != NULL && recording->runs[0] == '{';
    }
    return is_sound;
}

static bool read_exercise(ExerciseResult *graded, const json_t *object, const json_t *details) {
    fields_read(EXERCISE_FIELDS, object, graded);
    fields_read(HIDDEN_FIELDS, json_object_get(object, "hidden"), &graded->hidden);
    fields_read(RECORDED_HIDDEN, json_object_get(object, "hidden"), &graded->hidden);
    graded->source = g_strdup(json_text_at(details, "source"));

    const json_t *criteria = json_object_get(object, "criteria");
    for (int i = 0; i < CRITERION_COUNT; i++) {
        const json_t *points = json_object_get(criteria, CRITERION_NAMES[i]);
        fields_read(CRITERION_FIELDS, points, &graded->criteria[i]);
        fields_read(RECORDED_SCORE, points, &graded->criteria[i]);
    }

    const json_t *evidence = json_object_get(object, "evidence");
    const json_t *mended = json_object_get(object, "mended");
    graded->has_recorded_marks = evidence == NULL;
    graded->mended = mended != NULL ? exercise_result_new(graded->exercise) : NULL;

    return (unsigned)graded->status <= STATUS_ERROR &&
           (evidence == NULL || evidence_read(&graded->evidence, evidence)) &&
           (mended == NULL || read_exercise(graded->mended, mended, NULL)) &&
           read_findings(graded, json_object_get(object, "findings"),
                         json_object_get(details, "examples")) &&
           read_scenarios(json_object_get(object, "scenarios"), graded->scenarios) &&
           read_scenarios(json_object_get(object, "withheld"), graded->withheld) &&
           read_replays(graded, json_object_get(details, "replays"));
}

static void read_quiz(QuizResult *quiz, const json_t *object, const GPtrArray *questions) {
    fields_read(QUIZ_FIELDS, object, quiz);

    const json_t *answers = json_object_get(object, "answers");
    for (guint i = 0; i < MIN(json_array_size(answers), questions->len); i++) {
        AnswerResult given = {g_ptr_array_index(questions, i), g_strdup(""), false};
        fields_read(ANSWER_FIELDS, json_array_get(answers, i), &given);
        g_ptr_array_add(quiz->answers, g_memdup2(&given, sizeof given));
    }
}

Result *result_from_json(const Course *course, json_t *marks, json_t *details) {
    json_int_t format = json_integer_value(json_object_get(marks, "format"));
    if (format < FIRST_RESULT_FORMAT || format > RESULT_FORMAT) {
        return NULL;
    }

    g_autoptr(Result) result = result_new(course, "");
    fields_read(RESULT_FIELDS, marks, result);
    result->other_files = json_incref(json_object_get(details, "other files"));
    fields_read(RECORDED_FIELDS, json_object_get(marks, "recorded"), &result->recorded);
    fields_read(ENVIRONMENT_FIELDS, json_object_get(marks, "environment"), &result->environment);
    read_quiz(&result->quiz, json_object_get(marks, "quiz"), course->questions);

    FOR_EACH_JSON (item, json_object_get(marks, "exercises")) {
        const char *name = json_text_at(item, "name");
        const Exercise *exercise = name != NULL ? exercises_find(course->known, name) : NULL;
        if (exercise != NULL && !read_exercise(result_add_exercise(result, exercise), item,
                                               json_object_get(details, name))) {
            return NULL;
        }
    }
    return g_steal_pointer(&result);
}

static json_t *read_line(FILE *file) {
    g_autofree char *line = NULL;
    size_t capacity = 0;
    return getline(&line, &capacity, file) > 0 ? json_loads(line, 0, NULL) : NULL;
}

Result *result_load(const Course *course, const char *path, ResultDepth depth) {
    FILE *file = fopen(path, "re");
    if (file == NULL) {
        return NULL;
    }

    json_auto_t *marks = read_line(file);
    json_auto_t *details = depth == RESULT_WHOLE ? read_line(file) : NULL;
    (void)fclose(file);
    return depth == RESULT_BRIEF || details != NULL ? result_from_json(course, marks, details)
                                                    : NULL;
}
