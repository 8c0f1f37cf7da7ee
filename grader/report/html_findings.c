#include "report/html_findings.h"

#include "base/each.h"
#include "base/text.h"
#include "model/lessons.h"
#include "report/html_page.h"
#include "report/notes.h"
#include "report/text_parts.h"

#include <string.h>

enum { LINES_AROUND = 3 };

static bool is_in_own_file(const ExerciseResult *graded, Place place) {
    return graded->source != NULL && place.line > 0 && g_strcmp0(place.file, graded->file) == 0;
}

static void add_source_around(GString *out, const ExerciseResult *graded, Place place,
                              const char *source_line) {
    g_auto(GStrv) lines =
        is_in_own_file(graded, place) ? g_strsplit(graded->source, "\n", -1) : NULL;
    int count = lines != NULL ? (int)g_strv_length(lines) : 0;
    if (place.line > count || count == 0) {
        html_print(out, "<pre>%s</pre>", source_line != NULL ? source_line : "");
        return;
    }

    int first = MAX(place.line - LINES_AROUND, 1);
    html_print(out, "<pre class=source tabindex=0 style='counter-reset:line %d'>", first - 1);
    for (int line = first; line <= MIN(place.line + LINES_AROUND, count); line++) {
        html_print(out, line == place.line ? "<mark>%s</mark>" : "<span>%s</span>",
                   lines[line - 1]);
    }
    html_print(out, "</pre>");
}

/* The line to change, if it is known, and then the line at which the failure shows. */
static void add_places(GString *out, const ExerciseResult *graded, const Finding *finding) {
    const Change *change = &finding->change;
    g_autofree char *place = finding_place(finding);

    if (change->file == NULL) {
        html_print(out, "<p class=quiet>%s</p>", place);
        add_source_around(out, graded, finding_remark_place(finding), finding->source_line);
        return;
    }

    g_autofree char *remark = change_as_text(change);
    html_print(out, "<p class=change><b>Change</b> %s</p>", remark);
    add_source_around(out, graded, finding_remark_place(finding), change->source_line);
    if (change->to != NULL) {
        html_print(out, "<p>The edit that mends it: <code>%s</code></p>", change->to);
    }
    if (finding->source_line != NULL && finding->line != change->line) {
        html_print(out, "<p class=quiet>It shows %s: <code>%s</code></p>", place,
                   finding->source_line);
    }
}

static int pair_of(const GPtrArray *pairs, const ExerciseResult *graded, const Finding *finding) {
    FOR_EACH (Recording, recording, graded->replays) {
        guint index = 0;
        if (recording->finding == finding->id &&
            g_ptr_array_find((GPtrArray *)pairs, recording, &index)) {
            return (int)index;
        }
    }
    return -1;
}

static void add_example(GString *out, const Example *example, int pair) {
    if (example->drawing == NULL) {
        return;
    }

    const char *name = example->name;
    html_print(out, name != NULL ? "<p>As seen in %s:</p>" : "<p>%s</p>",
               name != NULL ? name : "The smallest case found that shows it:");
    html_print(out, "<div class=example>");
    if (pair >= 0) {
        html_print(out, "<figure data-picture=%d></figure>", pair);
    }
    html_print(out, "<pre tabindex=0>%s</pre></div>", example->drawing);

    if (example->key != NULL) {
        html_print(out, "<p class=quiet>Key: %s.</p>", example->key);
    }
}

static void add_headline(GString *out, const ExerciseResult *graded, const Cause *cause) {
    g_autofree char *loss = loss_as_text(cause->points_lost);
    html_print(out, "%s%s", loss, lesson_for(graded->exercise->course, cause->id)->headline);
}

static void add_cause(GString *out, const ExerciseResult *graded, const Cause *cause,
                      const GPtrArray *pairs) {
    const Exercise *exercise = graded->exercise;
    const Finding *finding = cause->clearest;
    const Lesson *lesson = lesson_for(exercise->course, finding->id);
    g_autofree char *extent = cause_extent(cause, exercise);
    int pair = pair_of(pairs, graded, finding);

    html_print(out, "<article class=finding id='%s.%s'><h3>%s: ", exercise->name, cause->id,
               exercise->name);
    add_headline(out, graded, cause);
    html_print(out, "</h3><p class=quiet>%s</p>", extent);
    add_places(out, graded, finding);
    html_print(out, "<pre tabindex=0>%s</pre>", finding->excerpt != NULL ? finding->excerpt : "");
    add_example(out, &finding->example, pair);

    g_autoptr(GPtrArray) notes = finding_notes(finding);
    html_print(out, "<ul>");
    FOR_EACH (char, note, notes) {
        html_print(
            out, strchr(note, '\n') != NULL ? "<li><pre class=lines>%s</pre></li>" : "<li>%s</li>",
            note);
    }
    html_print(out, "</ul>");
    if (finding->variables != NULL) {
        g_autofree char *variables = variables_as_text(finding->variables);
        html_print(out, "<p>Your variables %s:</p><pre class=variables tabindex=0>%s</pre>",
                   finding->moment, variables);
    }
    if (finding->example.output != NULL) {
        html_print(out, "<pre class=output tabindex=0>Your code printed:\n%s</pre>",
                   finding->example.output);
    }

    html_print(out, "<p class=help>%s</p>", lesson->help);
    if (pair >= 0) {
        html_print(out, "<p><a class='button danger' href=#watch-%d>%s</a></p>", pair,
                   finding->criterion == CRITERION_MEMORY ? "Watch this case"
                                                          : "Watch it go wrong");
    }
    html_print(out, "<details><summary>More on %s</summary><p>%s</p></details></article>\n",
               finding->id, lesson->lesson);
}

static void add_exercise(GString *out, const ExerciseResult *graded, const GPtrArray *pairs) {
    const char *name = graded->exercise->name;
    if (graded->error != NULL) {
        html_print(out,
                   "<article class=finding><h3>%s: the grader failed. This is not a mark against "
                   "you</h3><pre tabindex=0>%s</pre></article>\n",
                   name, graded->error);
    }

    g_autoptr(GPtrArray) causes = exercise_causes(graded);
    FOR_EACH (Cause, cause, causes) {
        if (!cause_is_absence(cause->id)) {
            add_cause(out, graded, cause, pairs);
            continue;
        }

        g_autofree char *advice = exercise_advice(graded);
        html_print(out, "<p class=finding id='%s.%s'><b>%s</b> is %s: %s</p>\n", name, cause->id,
                   name, graded->status == STATUS_MISSING ? "missing" : "not started", advice);
    }

    if (graded->note != NULL) {
        html_print(out, "<p class=quiet>%s: %s. This costs nothing.</p>\n", name, graded->note);
    }
    FOR_EACH (char, remark, graded->remarks) {
        html_print(out, "<p class=quiet>%s: %s.</p>\n", name, remark);
    }
    if (graded->warnings != NULL) {
        html_print(
            out,
            "<details class=finding><summary>%s: %s</summary><pre tabindex=0>%s</pre></details>\n",
            name, warnings_heading(graded), graded->warnings);
    }
}

static void add_quiz(GString *out, const QuizResult *quiz) {
    int blank = 0;
    int wrong = 0;
    FOR_EACH (AnswerResult, given, quiz->answers) {
        blank += given->answer[0] == '\0';
        wrong += given->answer[0] != '\0' && quiz->marked && !given->is_right;
    }

    if (blank + wrong > 0) {
        html_print(out,
                   "<p class=finding><b><a href=#quiz>The quiz</a></b> has %d question%s with no "
                   "answer, and %d marked wrong. Answer with <code>pathgrade quiz</code>, or edit "
                   "answers.yaml.</p>\n",
                   blank, text_plural(blank), wrong);
    }
}

void html_add_findings(GString *out, const Result *result, const GPtrArray *pairs) {
    g_autoptr(GString) list = g_string_new(NULL);
    FOR_EACH (ExerciseResult, graded, result->exercises) {
        add_exercise(list, graded, pairs);
    }
    add_quiz(list, &result->quiz);

    if (list->len > 0) {
        g_string_append_printf(out, "<section class=card><h2>What to fix</h2>%s</section>\n",
                               list->str);
    }
}

/* Line 0 stands for the whole file. */
static void add_findings_at(GString *out, const ExerciseResult *graded, const GPtrArray *causes,
                            int line) {
    if (graded == NULL) {
        return;
    }

    FOR_EACH (Cause, cause, causes) {
        Place place = finding_remark_place(cause->clearest);
        if ((is_in_own_file(graded, place) ? place.line : 0) == line) {
            html_print(out, "<a href='#%s.%s'>", graded->exercise->name, cause->id);
            add_headline(out, graded, cause);
            html_print(out, "</a>");
        }
    }
}

static void add_marker_comments(GString *out, const Result *result, const char *file, int line) {
    g_autofree char *place = g_strdup_printf("%s:%d: ", file, line);

    FOR_EACH (char, comment, result->recorded.comments) {
        if (g_ascii_strncasecmp(comment, place, strlen(place)) == 0) {
            html_print(out, "<a class=marker href=#recorded>Marker: %s</a>",
                       comment + strlen(place));
        }
    }
}

/* `graded` is NULL for a file of no exercise. */
static void add_file(GString *out, const Result *result, const ExerciseResult *graded,
                     const char *name, const char *source) {
    g_autoptr(GPtrArray) causes = graded != NULL ? exercise_causes(graded) : g_ptr_array_new();
    g_auto(GStrv) lines = g_strsplit(source, "\n", -1);
    g_autofree char *file = text_safe_line(name);
    g_autoptr(GString) code = g_string_new(NULL);

    add_findings_at(code, graded, causes, 0);
    for (int i = 0; lines[i] != NULL; i++) {
        html_print(code, "<span>%s</span>", lines[i]);
        add_findings_at(code, graded, causes, i + 1);
        add_marker_comments(code, result, file, i + 1);
    }

    html_print(out, "<details %s><summary>%s</summary>",
               strstr(code->str, "<a ") != NULL ? "open" : "", file);
    g_string_append_printf(out, "<pre class=source tabindex=0>%s</pre></details>\n", code->str);
}

void html_add_code(GString *out, const Result *result) {
    g_autoptr(GString) files = g_string_new(NULL);
    FOR_EACH (ExerciseResult, graded, result->exercises) {
        if (graded->source != NULL && graded->file != NULL &&
            graded->status != STATUS_NOT_STARTED) {
            add_file(files, result, graded, graded->file, graded->source);
        }
    }

    const char *name = NULL;
    json_t *source = NULL;
    json_object_foreach (result->other_files, name, source) {
        add_file(files, result, NULL, name,
                 json_is_string(source) ? json_string_value(source) : "");
    }

    if (files->len > 0) {
        g_string_append_printf(out, "<section class=card id=code><h2>Your code</h2>%s</section>\n",
                               files->str);
    }
}
