#include "base/each.h"
#include "base/text.h"
#include "report/drawing.h"
#include "report/lessons.h"
#include "report/notes.h"
#include "report/page.h"

#include <string.h>

enum { MOST_OUTPUT_LINES = 8, LONGEST_OUTPUT_LINE = 160, MOST_CAUSES_IN_FULL = 3 };

/* One cause may cost several criteria. */
static void list_criteria(const ExerciseResult *exercise, const Finding *first, GString *criteria) {
    FOR_EACH (Finding, finding, exercise->findings) {
        if (finding->id == first->id && finding->criterion != CRITERION_COUNT) {
            g_string_append_printf(criteria, "%s%s", criteria->len > 0 ? ", " : "",
                                   CRITERION_NAMES[finding->criterion]);
        }
    }
}

static void add_scenarios(Page *page, const ExerciseResult *exercise, const Finding *first) {
    const Finding *widest = first;
    FOR_EACH (Finding, finding, exercise->findings) {
        if (finding->id == first->id && finding->more_scenarios > widest->more_scenarios) {
            widest = finding;
        }
    }
    if (widest->scenario == NULL) {
        return;
    }
    g_autoptr(GString) criteria = g_string_new(NULL);
    list_criteria(exercise, first, criteria);
    page_print(page, INK_PLAIN, "  in %s %s",
               exercise_is_search(exercise->exercise->id) ? "scenario" : "test", widest->scenario);
    if (widest->more_scenarios > 0) {
        page_print(page, INK_PLAIN, ", and %d more", widest->more_scenarios);
    }
    page_print(page, INK_FAINT, " (%s)", criteria->str);
    page_print(page, INK_PLAIN, "\n");
}

static void add_place(Page *page, const Finding *finding) {
    if (finding->file != NULL) {
        g_autofree char *file = text_safe_line(finding->file);
        bool is_leak = g_str_equal(finding->id, "memory-leak");
        page_print(page, INK_PLAIN, "  %s %s", is_leak ? "allocated at" : "at", file);
        page_print(page, INK_PLAIN, finding->line > 0 ? ":%d" : "%.0d", finding->line);
        if (finding->source_line != NULL && finding->excerpt == NULL) {
            page_print(page, INK_BOLD, "   %s", finding->source_line);
        }
        page_print(page, INK_PLAIN, "\n");
    }
}

static void add_output(Page *page, const Trace *trace) {
    if (trace->output[0] == '\0') {
        return;
    }
    g_auto(GStrv) lines = g_strsplit(trace->output, "\n", MOST_OUTPUT_LINES + 1);
    bool cut = trace->output_cut;
    page_print(page, INK_PLAIN, "  your code printed:\n");
    for (int i = 0; lines[i] != NULL && (lines[i][0] != '\0' || lines[i + 1] != NULL); i++) {
        long length = g_utf8_strlen(lines[i], -1);
        cut |= i == MOST_OUTPUT_LINES || length > LONGEST_OUTPUT_LINE;
        if (i < MOST_OUTPUT_LINES) {
            g_autofree char *line = g_utf8_substring(lines[i], 0, MIN(length, LONGEST_OUTPUT_LINE));
            page_print(page, INK_PLAIN, "    | %s\n", line);
        }
    }
    page_print(page, INK_PLAIN, "%s", cut ? "    (and more)\n" : "");
}

/* `drawn` holds what the exercise's earlier findings drew. */
static void add_evidence(Page *page, const Finding *finding, ExerciseId exercise,
                         GHashTable *drawn) {
    g_autofree char *drawing = drawing_of_finding(finding, exercise);
    if (drawing[0] != '\0' && finding->criterion != CRITERION_MEMORY &&
        !g_hash_table_add(drawn, g_strdup(drawing))) {
        page_print(page, INK_PLAIN, "  note: the case above shows this too\n");
        return;
    }
    if (drawing[0] != '\0') {
        const char *name = finding->example->name;
        page_print(page, INK_PLAIN, "\n  %s%s:\n\n",
                   name == NULL ? "the smallest case found that shows it" : "as seen in ",
                   name == NULL ? "" : name);
        text_append_indented(page->out, "      ", drawing);
    }
    if (finding->excerpt != NULL) {
        page_print(page, INK_PLAIN, "\n");
        text_append_indented(page->out, "    | ", finding->excerpt);
    }
    page_print(page, INK_PLAIN, "\n");
    g_autoptr(GPtrArray) notes = finding_notes(finding, exercise);
    FOR_EACH (char, note, notes) {
        text_append_wrapped(page->out, "  note: ", note);
    }
    if (finding->example != NULL) {
        add_output(page, finding->example->trace);
    }
}

static void add_cause(Page *page, const Result *result, const ExerciseResult *exercise,
                      const Finding *first, GHashTable *drawn) {
    ExerciseId id = exercise->exercise->id;
    const Lesson *lesson = lesson_for(first->id);
    const Finding *finding = finding_best_of_cause(exercise, first);
    page_print(page, INK_RED, "FAIL");
    page_print(page, INK_BOLD, "  %s: %s", EXERCISE_NAMES[id], lesson->headline);
    page_print(page, INK_FAINT, "  [%s]", finding->id);
    page_print(page, INK_PLAIN, "\n");
    add_scenarios(page, exercise, first);
    add_place(page, finding);
    if (g_hash_table_size(drawn) < MOST_CAUSES_IN_FULL) {
        add_evidence(page, finding, id, drawn);
        text_append_wrapped(page->out, "  help: ", lesson->help);
    }
    if (finding->counterexample_file != NULL) {
        g_autofree char *folder = text_shell_word(result->submission);
        g_autofree char *file = text_shell_word(finding->counterexample_file);
        page_print(page, INK_PLAIN, "  again: pathgrade grade %s --only %s --scenario %s\n", folder,
                   EXERCISE_NAMES[id], file);
    }
    page_print(page, INK_PLAIN, "\n");
}

void page_add_findings(Page *page, const Result *result, const ExerciseResult *exercise,
                       bool with_hidden) {
    const char *name = EXERCISE_NAMES[exercise->exercise->id];
    g_autoptr(GHashTable) drawn = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    if (exercise->error != NULL) {
        page_print(page, INK_YELLOW, "ERROR");
        page_print(page, INK_BOLD, " %s: the grader failed. This is not a mark against you", name);
        page_print(page, INK_PLAIN, "\n");
        text_append_wrapped(page->out, "  note: ", exercise->error);
        page_print(page, INK_PLAIN, "\n");
    }
    FOR_EACH (Finding, finding, exercise->findings) {
        /* The table says "missing", and there is no more to say. */
        if (finding_is_first_of_cause(exercise, finding) &&
            !g_str_equal(finding->id, "file-missing") &&
            (with_hidden || finding->criterion != CRITERION_COUNT)) {
            add_cause(page, result, exercise, finding, drawn);
        }
    }
    if (exercise->warnings != NULL) {
        page_print(page, INK_YELLOW, "warn");
        page_print(page, INK_PLAIN, "  %s: the compiler has warnings. They cost nothing\n", name);
        text_append_indented(page->out, "    | ", exercise->warnings);
        page_print(page, INK_PLAIN, "\n");
    }
}

char *exercise_as_text(const Result *result, const ExerciseResult *exercise, bool with_hidden) {
    Page page = {g_string_new(NULL), false};
    page_add_findings(&page, result, exercise, with_hidden);
    return g_string_free(page.out, FALSE);
}

char *first_cause_as_text(const Result *result, const ExerciseResult *exercise, bool colour) {
    Page page = {g_string_new(NULL), colour};
    g_autoptr(GHashTable) drawn = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    if (exercise->error != NULL) {
        page_add_findings(&page, result, exercise, true);
    } else if (exercise->findings->len > 0 && exercise->file != NULL) {
        add_cause(&page, result, exercise, g_ptr_array_index(exercise->findings, 0), drawn);
    }
    return g_string_free(page.out, FALSE);
}
