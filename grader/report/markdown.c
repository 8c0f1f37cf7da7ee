/* For a comment or a step summary. Whatever a student wrote is inside a code fence. */
#include "report/formats.h"
#include "report/text_parts.h"

#include <string.h>

/* GitHub takes 65,536 characters in a comment, and 1 MiB in a step summary. */
enum { MOST_BYTES = 60000 };

/* The fence is longer than any run of backticks inside it, so nothing there can close it. */
static void add_fenced(GString *out, const char *heading, char *text) {
    g_autofree char *body = g_strchomp(text);
    size_t longest = 2;
    for (const char *at = body; (at = strchr(at, '`')) != NULL; at += strspn(at, "`")) {
        longest = MAX(longest, strspn(at, "`"));
    }

    g_autofree char *fence = g_strnfill(longest + 1, '`');
    if (body[0] == '\0') {
        return;
    }

    g_string_append_printf(out, "\n### %s\n\n", heading);
    if (out->len + strlen(body) + 2 * longest < MOST_BYTES) {
        g_string_append_printf(out, "%stext\n%s\n%s\n", fence, body, fence);
    } else {
        g_string_append(out, "There is no room for this here. Grade it on your own machine.\n");
    }
}

static void add_table(GString *out, const Result *result) {
    g_string_append(
        out, "| Exercise | Status | Score | Points lost for |\n| --- | --- | ---: | --- |\n");
    FOR_EACH (ExerciseResult, exercise, result->exercises) {
        g_autoptr(GPtrArray) lost = texts_new();
        g_autoptr(GPtrArray) causes = exercise_causes(exercise);
        FOR_EACH (Cause, cause, causes) {
            if (cause->points_lost > 0 && !cause_is_absence(cause->id)) {
                texts_add(lost, "-%d `%s`", cause->points_lost, cause->id);
            }
        }

        bool by_criteria = exercise->status == STATUS_FAILED && !exercise->is_itemised;
        for (int criterion = 0; by_criteria && criterion < CRITERION_COUNT; criterion++) {
            if (exercise->criteria[criterion].graded &&
                !criterion_held(exercise, (Criterion)criterion)) {
                texts_add(lost, "%s", CRITERION_NAMES[criterion]);
            }
        }

        g_autofree char *criteria = text_joined(lost, ", ");
        g_autofree char *points =
            fraction_as_text(exercise_result_score(exercise), exercise_result_max_score(exercise));
        g_string_append_printf(out, "| `%s` | %s | %s | %s |\n", exercise->exercise->name,
                               STATUS_NAMES[exercise->status], points, criteria);
    }

    const QuizResult *quiz = &result->quiz;
    if (quiz->included) {
        g_autofree char *points = quiz_points_as_text(quiz);
        g_string_append_printf(out, "| quiz | %s | %s | |\n", quiz_status(result), points);
    }
}

char *render_markdown(const Result *result, bool colour G_GNUC_UNUSED) {
    g_autofree char *score = score_as_text(result);
    GString *out = g_string_new(NULL);
    g_string_append_printf(out, "## pathgrade. %s\n\n", score);
    add_table(out, result);
    add_fenced(out, "What next", closing_as_text(result));
    FOR_EACH (ExerciseResult, exercise, result->exercises) {
        g_autofree char *heading = g_strdup_printf("`%s`", exercise->exercise->name);
        add_fenced(out, heading, exercise_as_text(result, exercise, true));
    }

    if (result->quiz.score < result->quiz.max_score || result->quiz.problems->len > 0) {
        add_fenced(out, "Quiz", quiz_as_text(&result->quiz));
    }
    return g_string_free(out, FALSE);
}
