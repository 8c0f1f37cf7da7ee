/* Annotations for GitHub Actions, then the text report for the log. */
#include "base/text.h"
#include "model/lessons.h"
#include "report/formats.h"
#include "report/notes.h"

#include <string.h>

/* GitHub drops what is past these, for one step. */
enum { MOST_ANNOTATIONS = 10, MOST_MESSAGE_CHARACTERS = 3000 };

static void append_escaped(GString *out, const char *text, const char *special) {
    for (; *text != '\0'; text++) {
        g_string_append_printf(out, strchr(special, *text) != NULL ? "%%%02X" : "%c", *text);
    }
}

static void annotate(GString *out, const char *file, int line, const char *title,
                     const char *message) {
    g_autofree char *cut =
        g_utf8_substring(message, 0, MIN(g_utf8_strlen(message, -1), MOST_MESSAGE_CHARACTERS));
    g_string_append(out, "::error ");
    if (file != NULL) {
        g_string_append(out, "file=");
        append_escaped(out, file, "%\r\n:,");
        g_string_append_printf(out, ",line=%d,", MAX(line, 1));
    }

    g_string_append(out, "title=");
    append_escaped(out, title, "%\r\n:,");
    g_string_append(out, "::");
    append_escaped(out, cut, "%\r\n");
    g_string_append_c(out, '\n');
}

static void annotate_finding(GString *out, const Result *result, const ExerciseResult *exercise,
                             const Finding *finding) {

    Place place = finding_remark_place(finding);
    const char *name = place.file != NULL ? place.file : exercise->file;
    g_autofree char *safe = text_safe_line(name != NULL ? name : "");
    g_autofree char *file = g_build_filename(
        g_str_equal(result->submission, ".") ? "" : result->submission, safe, NULL);
    g_autofree char *title = g_strdup_printf("%s: %s", exercise->exercise->name, finding->id);
    g_autofree char *fact = finding_remark(finding, exercise->exercise);
    g_autofree char *loss = loss_as_text(finding->points_lost);
    g_autofree char *message = g_strdup_printf("%s%s\nhelp: %s", loss, fact,
                                               lesson_for(result->course, finding->id)->help);
    annotate(out, name != NULL ? file : NULL, place.line > 0 ? place.line : exercise->line, title,
             message);
}

/* Every exercise gets its first cause in before any gets a second. */
static void add_annotations(GString *out, const Result *result) {
    int count = 0;
    FOR_EACH (ExerciseResult, exercise, result->exercises) {
        if (exercise->error != NULL && count++ < MOST_ANNOTATIONS) {
            annotate(out, NULL, 0, "The grader failed, which is not a mark against you",
                     exercise->error);
        }
    }

    for (guint round = 0; round < MOST_ANNOTATIONS; round++) {
        FOR_EACH (ExerciseResult, exercise, result->exercises) {
            g_autoptr(GPtrArray) causes = exercise_causes(exercise);
            if (round < causes->len && exercise->status != STATUS_NOT_STARTED &&
                count++ < MOST_ANNOTATIONS) {
                annotate_finding(out, result, exercise,
                                 ((const Cause *)g_ptr_array_index(causes, round))->first);
            }
        }
    }
}

char *render_github(const Result *result, bool colour) {
    g_autofree char *token = g_uuid_string_random();
    g_autofree char *text = render_text(result, colour);
    GString *out = g_string_new(NULL);
    add_annotations(out, result);
    /* text_safe has already defused the student's text. This is the second lock. */
    g_string_append_printf(out, "::stop-commands::%s\n%s::%s::\n", token, text, token);
    return g_string_free(out, FALSE);
}
