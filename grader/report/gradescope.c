/* results.json. Students can submit again and again, so what they see at once must not let them
 * probe the hidden scenarios or the quiz key. */
#include "base/json.h"
#include "kinds/kind.h"
#include "report/formats.h"
#include "report/text_parts.h"

#include <jansson.h>

/* Takes `output`. A test whose score is unknown carries none, which is not a score of 0. */
static json_t *add_test(json_t *tests, const char *name, bool passed, const char *visibility,
                        char *output) {
    g_autofree char *text = g_strchomp(output);
    json_t *test =
        json_pack("{s:s, s:s, s:s, s:s}", "name", name, "status", passed ? "passed" : "failed",
                  "visibility", visibility, "output", text);
    json_array_append_new(tests, test);
    return test;
}

static void set_points(json_t *test, int score, int most) {
    json_object_set_new(test, "score", json_integer(score));
    json_object_set_new(test, "max_score", json_integer(most));
}

static void add_exercise(json_t *tests, const Result *result, const ExerciseResult *exercise) {
    const HiddenResult *hidden = &exercise->hidden;
    const char *name = exercise->exercise->name;
    int score = exercise_result_score(exercise);
    int most = exercise_result_max_score(exercise);
    bool holds_secrets = result->staff && hidden->count > 0;
    char *output = exercise_as_feedback(result, exercise, false);
    bool passed = score != SCORE_UNKNOWN && score + hidden->points_lost == most;
    json_t *test = add_test(tests, name, passed, holds_secrets ? "hidden" : "visible", output);

    if (score == SCORE_UNKNOWN) {
        return;
    }

    set_points(test, score + hidden->points_lost, most);
    if (hidden->count > 0) {
        g_autofree char *title =
            g_strdup_printf("%s: hidden %ss", name, exercise->exercise->kind->trial);
        set_points(add_test(tests, title, hidden->passed == hidden->count, "after_published",
                            g_strdup_printf("%d of %d passed", hidden->passed, hidden->count)),
                   -hidden->points_lost, 0);
    }
}

static void add_quiz(json_t *tests, const Result *result) {
    const QuizResult *quiz = &result->quiz;
    if (quiz->problems->len > 0) {
        add_test(tests, "quiz: reading your answers", false, "visible",
                 text_joined(quiz->problems, "\n"));
    }
    if (quiz->marked) {
        const char *when = result->course->reveal_answers ? "after_due_date" : "after_published";
        bool holds_secrets = quiz->revealed && !result->course->reveal_answers;
        set_points(add_test(tests, "quiz", quiz->score == quiz->max_score,
                            holds_secrets ? "hidden" : when, quiz_as_text(quiz)),
                   quiz->score, quiz->max_score);
    }
}

char *render_gradescope(const Result *result, bool colour G_GNUC_UNUSED) {
    json_t *tests = json_array();
    FOR_EACH (ExerciseResult, exercise, result->exercises) {
        add_exercise(tests, result, exercise);
    }
    add_quiz(tests, result);

    bool failed = result_score(result) == SCORE_UNKNOWN;
    g_autofree char *remarks = remarks_as_text(result);
    g_autofree char *output =
        g_strconcat(failed ? "The grader failed on part of this submission, so this is not your "
                             "score. Submit again, or tell the course staff.\n"
                           : "",
                    remarks, NULL);
    json_t *report =
        json_pack("{s:s, s:s, s:s, s:s, s:f, s:o}", "output", output, "output_format", "text",
                  "test_output_format", "text", "stdout_visibility", "hidden", "execution_time",
                  round(result->seconds * 100) / 100, "tests", tests);

    if (!failed) {
        json_object_set_new(report, "score", json_integer(result_score(result)));
    }
    return json_document(report, 10);
}
