/* The report for programs. Fields may be added; none is ever renamed or removed. */
#include "base/json.h"
#include "base/version.h"
#include "grade/answer.h"
#include "model/lessons.h"
#include "report/formats.h"
#include "report/notes.h"
#include "report/text_parts.h"

#include <jansson.h>

enum { REPORT_FORMAT = 1 };

static void set_if_known(json_t *object, const char *key, const char *value) {
    if (value != NULL && value[0] != '\0') {
        json_object_set_new(object, key, json_safe_text(value));
    }
}

static json_t *score(int value) {
    return value == SCORE_UNKNOWN ? json_null() : json_integer(value);
}

static void add_example(json_t *object, const Finding *finding) {
    set_if_known(object, "output", finding->example.output);
    set_if_known(object, "counterexample", finding->example.counterexample);
    set_if_known(object, "counterexample_file", finding->counterexample_file);
    json_object_update(object, finding->example.facts);
}

static json_t *finding_json(const Finding *finding, const ExerciseResult *graded) {
    const Exercise *exercise = graded->exercise;
    g_autofree char *message = finding_message(finding, exercise);
    json_t *object = json_pack("{s:o, s:o, s:o, s:i, s:o, s:o}", "id", json_safe_text(finding->id),
                               "criterion", json_safe_text(CRITERION_NAMES[finding->criterion]),
                               "scenario", json_safe_text(finding->scenario), "more_scenarios",
                               finding->more_scenarios, "message", json_safe_text(message), "help",
                               json_safe_text(lesson_for(exercise->course, finding->id)->help));

    if (graded->is_itemised) {
        json_object_set_new(object, "points_lost", json_integer(finding->points_lost));
    }
    set_if_known(object, "file", finding->file);
    if (finding->line > 0) {
        json_object_set_new(object, "line", json_integer(finding->line));
    }

    if (finding->change.file != NULL) {
        json_t *change =
            json_pack("{s:o, s:i, s:s}", "file", json_safe_text(finding->change.file), "line",
                      finding->change.line, "remark", change_remark(finding->change.kind));
        set_if_known(change, "to", finding->change.to);
        json_object_set_new(object, "change", change);
    }
    if (finding->variables != NULL) {
        json_object_set(object, "variables", finding->variables);
    }
    set_if_known(object, "compiler_output", finding->excerpt);
    add_example(object, finding);
    return object;
}

static json_t *scenarios_json(const ExerciseResult *exercise) {
    json_t *list = json_array();
    for (guint i = 0; i < exercise->scenarios->len; i++) {
        ScenarioResult run = g_array_index(exercise->scenarios, ScenarioResult, i);
        json_t *object =
            json_pack("{s:o, s:b, s:b, s:b, s:i, s:I}", "name", json_safe_text(run.name), "passed",
                      run.passed, "generated", run.generated, "hidden", run.hidden, "cases",
                      run.case_count, "visits", (json_int_t)run.visits);
        if (run.failed_cases > 0) {
            json_object_set_new(object, "failed_cases", json_integer(run.failed_cases));
        }
        if (run.wrong_visits != 0) {
            json_object_set_new(object, "wrong_visits", json_integer(run.wrong_visits));
        }
        json_array_append_new(list, object);
    }
    return list;
}

static json_t *exercise_json(const ExerciseResult *exercise) {
    const Exercise *id = exercise->exercise;
    json_t *criteria = json_object();
    for (int criterion = 0; criterion < CRITERION_COUNT; criterion++) {
        CriterionResult points = exercise->criteria[criterion];
        if (points.graded) {
            json_object_set_new(criteria, CRITERION_NAMES[criterion],
                                json_pack("{s:o, s:i, s:b}", "score", score(points.score),
                                          "max_score", points.max_score, "held",
                                          criterion_held(exercise, (Criterion)criterion)));
        }
    }

    json_t *findings = json_array();
    FOR_EACH (Finding, finding, exercise->findings) {
        json_array_append_new(findings, finding_json(finding, exercise));
    }

    const HiddenResult *hidden = &exercise->hidden;
    json_t *object = json_pack(
        "{s:s, s:s, s:o, s:i, s:o, s:o, s:o, s:{s:i, s:i, s:f, s:i}}", "name", id->name, "status",
        STATUS_NAMES[exercise->status], "score", score(exercise_result_score(exercise)),
        "max_score", exercise_result_max_score(exercise), "criteria", criteria, "findings",
        findings, "scenarios", scenarios_json(exercise), "hidden", "count", hidden->count, "passed",
        hidden->passed, "points", round(hidden->points * 100) / 100, "points_lost",
        hidden->points_lost);

    int if_mended = exercise_result_score_if_mended(exercise);
    if (if_mended != SCORE_UNKNOWN) {
        json_object_set_new(object, "score_if_mended", json_integer(if_mended));
    }
    set_if_known(object, "file", exercise->file);
    set_if_known(object, "warnings", exercise->warnings);
    set_if_known(object, "error", exercise->error);
    set_if_known(object, "note", exercise->note);
    if (exercise->remarks->len > 0) {
        json_object_set_new(object, "remarks", json_texts(exercise->remarks));
    }
    if (exercise->growth > 0) {
        json_object_set_new(object, "growth", json_real(round(exercise->growth * 10) / 10));
    }
    return object;
}

static json_t *answer_json(const Question *question, const char *answer) {
    g_autofree char *spelt = answer_spelling(question, answer);
    return json_safe_text(answer[0] != '\0' ? spelt : NULL);
}

static json_t *question_json(const QuizResult *quiz, const AnswerResult *given, size_t number) {
    const Question *question = given->question;
    g_autofree char *text = question_text(question, quiz->student);
    json_t *object = json_pack(
        "{s:i, s:s, s:s, s:o, s:o, s:o, s:b}", "number", (int)number, "id", question->id, "type",
        QUESTION_TYPE_NAMES[question->type], "question", json_safe_text(text), "answer",
        answer_json(question, given->answer), "correct",
        quiz->marked ? json_boolean(given->is_right) : json_null(), "void", question->is_void);

    if (answer_is_revealed(quiz, given)) {
        g_autofree char *right = answer_that_is_right(question, quiz->student);
        json_object_set_new(object, "right_answer", answer_json(question, right));
        set_if_known(object, "reason", question->reason);
    }
    return object;
}

static json_t *quiz_json(const QuizResult *quiz) {
    json_t *questions = json_array();
    FOR_EACH (AnswerResult, given, quiz->answers) {
        json_array_append_new(questions,
                              question_json(quiz, given, json_array_size(questions) + 1));
    }

    return json_pack("{s:i, s:i, s:o, s:o}", "score", quiz->score, "max_score", quiz->max_score,
                     "questions", questions, "problems", json_texts(quiz->problems));
}

static json_t *environment_json(const Environment *environment) {
    return json_pack("{s:s, s:o, s:o, s:{s:b, s:i, s:b, s:b}}", "pathgrade", PATHGRADE_VERSION,
                     "compiler", json_safe_text(environment->compiler), "valgrind",
                     json_safe_text(environment->valgrind), "confinement", "landlock",
                     environment->landlock_abi > 0, "landlock_abi", environment->landlock_abi,
                     "seccomp", environment->seccomp, "dropped_root", environment->dropped_root);
}

static json_t *record_json(const RecordedScore *recorded) {
    return json_pack("{s:f, s:i, s:o, s:o}", "score", round(recorded->score * 100) / 100,
                     "max_score", recorded->max_score, "steps", json_texts(recorded->steps),
                     "comments", json_texts(recorded->comments));
}

char *render_json(const Result *result, bool colour G_GNUC_UNUSED) {
    json_t *exercises = json_array();
    FOR_EACH (ExerciseResult, exercise, result->exercises) {
        json_array_append_new(exercises, exercise_json(exercise));
    }

    json_t *report = json_pack(
        "{s:i, s:o, s:i, s:b, s:o, s:o, s:{s:o, s:o}, s:o, s:o, s:o, s:o, s:o, s:f}", "format",
        REPORT_FORMAT, "score", score(result_score(result)), "max_score", result_max_score(result),
        "provisional", result->left_out->len > 0, "left_out", json_texts(result->left_out),
        "submission", json_safe_text(result->submission), "course", "title",
        json_safe_text(result->course->title), "folder", json_safe_text(result->course->folder),
        "exercises", exercises, "quiz", quiz_json(&result->quiz), "ignored",
        json_texts(result->ignored), "warnings", json_texts(result->warnings), "environment",
        environment_json(&result->environment), "time_seconds",
        round(result->seconds * 1000) / 1000);
    if (result_has_record(result)) {
        json_object_set_new(report, "recorded", record_json(&result->recorded));
    }
    return json_document(report, 10);
}
