/* Results for Autolab, PrairieLearn and Classroom 50. They show everything at once, so none is told
 * which of the quiz's answers were right, nor its total while the key is withheld. */
#include "base/json.h"
#include "report/formats.h"
#include "report/text_parts.h"

/* PrairieLearn refuses a file of 1 MiB, and Autolab cuts its output at about the same. */
enum { MOST_OUTPUT_CHARACTERS = 120000 };

static const char NO_SCORE[] = "The grader failed on this submission, so it has no score. Submit "
                               "again, or tell the course staff.";

/* An exercise, or the quiz. */
typedef struct {
    const char *name;
    int score;
    int max_score;
    char *output;
} Part;

static void part_free(void *part) {
    g_free(((Part *)part)->output);
    g_free(part);
}

static void add_part(GPtrArray *parts, Part part, long most_characters) {
    if (g_utf8_strlen(part.output, -1) > most_characters) {
        *g_utf8_offset_to_pointer(part.output, most_characters) = '\0';
    }
    g_ptr_array_add(parts, g_memdup2(&part, sizeof part));
}

static GPtrArray *parts_of(const Result *result) {
    GPtrArray *parts = g_ptr_array_new_with_free_func(part_free);
    long share = MOST_OUTPUT_CHARACTERS / ((long)result->exercises->len + 1);

    FOR_EACH (ExerciseResult, exercise, result->exercises) {
        Part part = {exercise->exercise->name, exercise_result_score(exercise),
                     exercise_result_max_score(exercise),
                     exercise_as_feedback(result, exercise, true)};
        add_part(parts, part, share);
    }

    const QuizResult *quiz = &result->quiz;
    if (quiz->marked && result->course->reveal_answers) {
        Part part = {QUIZ_NAME, quiz->score, quiz->max_score, text_joined(quiz->problems, "\n")};
        add_part(parts, part, share);
    }
    return parts;
}

static char *remarks_for_host(const Result *result) {
    g_autofree char *remarks = remarks_as_text(result);
    g_autofree char *problems = text_joined(result->quiz.problems, "\n");

    if (!result->quiz.marked || result->course->reveal_answers) {
        return g_steal_pointer(&remarks);
    }
    return g_strconcat(
        remarks, "The quiz is not in this score. The course staff mark it after the deadline.\n",
        problems, NULL);
}

static json_t *score_or_null(const Result *result, int score) {
    return result_score(result) == SCORE_UNKNOWN ? json_null() : json_integer(score);
}

/* The scores are the last line. Autolab counts null as 0, so a failure of ours lists none. */
char *render_autolab(const Result *result, bool colour G_GNUC_UNUSED) {
    g_autoptr(GPtrArray) parts = parts_of(result);
    GString *out = g_string_new(NULL);
    json_t *scores = json_object();

    FOR_EACH (Part, part, parts) {
        g_autofree char *points = fraction_as_text(part->score, part->max_score);
        g_string_append_printf(out, "== %s: %s\n%s\n", part->name, points, part->output);
        json_object_set_new(scores, part->name, score_or_null(result, part->score));
    }

    g_autofree char *remarks = remarks_for_host(result);
    json_t *report = json_pack("{s:o}", "scores", scores);
    g_autofree char *line = json_dumps(report, JSON_COMPACT);
    json_decref(report);

    g_string_append_printf(out, "%s\n%s\n", remarks,
                           result_score(result) == SCORE_UNKNOWN ? NO_SCORE : line);
    return g_string_free(out, FALSE);
}

/* A submission that is not gradable gets no score, and costs no attempt. */
char *render_prairielearn(const Result *result, bool colour G_GNUC_UNUSED) {
    if (result_score(result) == SCORE_UNKNOWN) {
        return json_document(json_pack("{s:b, s:s}", "gradable", false, "format_errors", NO_SCORE),
                             10);
    }

    g_autoptr(GPtrArray) parts = parts_of(result);
    json_t *tests = json_array();
    int score = 0;
    int max_score = 0;
    FOR_EACH (Part, part, parts) {
        score += part->score;
        max_score += part->max_score;
        json_array_append_new(tests, json_pack("{s:s, s:i, s:i, s:s}", "name", part->name, "points",
                                               part->score, "max_points", part->max_score, "output",
                                               part->output));
    }

    g_autofree char *remarks = remarks_for_host(result);
    double share = (double)score / MAX(max_score, 1);
    return json_document(json_pack("{s:b, s:f, s:s, s:o}", "gradable", true, "score", share,
                                   "output", remarks, "tests", tests),
                         10);
}

static json_t *setting(const char *name, const char *fallback) {
    const char *value = g_getenv(name);
    if (value == NULL || value[0] == '\0') {
        value = fallback != NULL ? g_getenv(fallback) : NULL;
    }
    return json_safe_text(value != NULL ? value : "");
}

/* Its runner says whose work this is, in the environment. It has no way to say "no score", so a
 * score that is unknown is null, which it refuses. */
char *render_classroom50(const Result *result, bool colour G_GNUC_UNUSED) {
    g_autoptr(GPtrArray) parts = parts_of(result);
    json_t *tests = json_array();
    FOR_EACH (Part, part, parts) {
        json_array_append_new(tests, json_pack("{s:s, s:b, s:o, s:i, s:s}", "test-name", part->name,
                                               "passed", part->score == part->max_score, "score",
                                               score_or_null(result, part->score), "max-score",
                                               part->max_score, "output", part->output));
    }

    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *time = g_date_time_format(now, "%Y-%m-%dT%H:%M:%SZ");
    json_t *report = json_pack("{s:s}", "schema", "classroom50/result/v1");
    json_object_set_new(report, "classroom", setting("CLASSROOM", NULL));
    json_object_set_new(report, "assignment", setting("ASSIGNMENT", NULL));
    json_object_set_new(report, "assignment_type", setting("ASSIGNMENT_TYPE", NULL));
    json_object_set_new(report, "owner", setting("OWNER", "USERNAME"));
    json_object_set_new(report, "submission", setting("SUBMISSION_TAG", NULL));
    json_object_set_new(report, "commit", setting("COMMIT_URL", NULL));
    json_object_set_new(report, "release", setting("RELEASE_URL", NULL));
    json_object_set_new(report, "review", setting("REVIEW_URL", "COMMIT_URL"));
    json_object_set_new(report, "datetime", json_string(time));

    json_object_set_new(report, "score", score_or_null(result, result_score(result)));
    json_object_set_new(report, "max-score", json_integer(result_max_score(result)));
    json_object_set_new(report, "tests", tests);
    return json_document(report, 10);
}
