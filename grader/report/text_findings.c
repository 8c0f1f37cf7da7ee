#include "model/lessons.h"
#include "report/notes.h"
#include "report/text_parts.h"

enum { MOST_OUTPUT_LINES = 8, LONGEST_OUTPUT_LINE = 160, MOST_CAUSES_IN_FULL = 3 };

static void add_scenarios(StyledText *styled, const Exercise *exercise, const Cause *cause) {
    g_autofree char *extent = cause_extent(cause, exercise);
    if (extent[0] != '\0') {
        styled_print(styled, INK_PLAIN, "  %s\n", extent);
    }
}

static void add_place(StyledText *styled, const Finding *finding) {
    if (finding->file != NULL) {
        g_autofree char *place = finding_place(finding);
        styled_print(styled, INK_PLAIN, "  %s", place);
        if (finding->source_line != NULL && finding->excerpt == NULL) {
            styled_print(styled, INK_BOLD, "   %s", finding->source_line);
        }
        styled_print(styled, INK_PLAIN, "\n");
    }
}

static void add_change(StyledText *styled, const Change *change) {
    if (change->file == NULL) {
        return;
    }

    g_autofree char *remark = change_as_text(change);
    styled_print(styled, INK_YELLOW, "  change");
    styled_print(styled, INK_PLAIN, " %s\n", remark);
    styled_print(styled, INK_BOLD, "      %s\n",
                 change->source_line != NULL ? change->source_line : "");
    if (change->to != NULL) {
        styled_print(styled, INK_PLAIN, "  to  %s\n", change->to);
    }
}

static void add_output(StyledText *styled, const Example *example) {
    if (example->output == NULL) {
        return;
    }

    g_auto(GStrv) lines = g_strsplit(example->output, "\n", MOST_OUTPUT_LINES + 1);
    bool cut = example->output_cut;
    styled_print(styled, INK_PLAIN, "  your code printed:\n");
    for (int i = 0; lines[i] != NULL && (lines[i][0] != '\0' || lines[i + 1] != NULL); i++) {
        long length = g_utf8_strlen(lines[i], -1);
        cut |= i == MOST_OUTPUT_LINES || length > LONGEST_OUTPUT_LINE;
        if (i < MOST_OUTPUT_LINES) {
            g_autofree char *line = g_utf8_substring(lines[i], 0, MIN(length, LONGEST_OUTPUT_LINE));
            styled_print(styled, INK_PLAIN, "    | %s\n", line);
        }
    }
    styled_print(styled, INK_PLAIN, "%s", cut ? "    (and more)\n" : "");
}

/* `drawn` holds what the exercise's earlier findings drew. */
static void add_evidence(StyledText *styled, const Finding *finding, GHashTable *drawn) {
    const Example *example = &finding->example;
    const char *drawing = example->drawing;
    if (drawing != NULL && finding->criterion != CRITERION_MEMORY &&
        !g_hash_table_add(drawn, g_strdup(drawing))) {
        styled_print(styled, INK_PLAIN, "  note: the case above shows this too\n");
        return;
    }

    if (drawing != NULL) {
        const char *name = example->name;
        styled_print(styled, INK_PLAIN, "\n  %s%s:\n\n",
                     name == NULL ? "the smallest case found that shows it" : "as seen in ",
                     name == NULL ? "" : name);
        text_append_indented(styled->out, "      ", drawing);
    }
    if (finding->excerpt != NULL) {
        styled_print(styled, INK_PLAIN, "\n");
        text_append_indented(styled->out, "    | ", finding->excerpt);
    }
    styled_print(styled, INK_PLAIN, "\n");

    g_autoptr(GPtrArray) notes = finding_notes(finding);
    FOR_EACH (char, note, notes) {
        text_append_wrapped(styled->out, "  note: ", note);
    }

    if (finding->variables != NULL) {
        g_autofree char *variables = variables_as_text(finding->variables);
        styled_print(styled, INK_PLAIN, "  your variables %s:\n", finding->moment);
        text_append_indented(styled->out, "      ", variables);
    }
    if (example->key != NULL && (example->output != NULL || finding->variables != NULL)) {
        text_append_wrapped(styled->out, "  note: ", example->key);
    }
    add_output(styled, example);
}

static void add_cause(StyledText *styled, const Result *result, const ExerciseResult *graded,
                      const Cause *cause, GHashTable *drawn) {
    const Exercise *exercise = graded->exercise;
    g_autofree char *loss = loss_as_text(cause->points_lost);
    const Lesson *lesson = lesson_for(result->course, cause->id);
    const Finding *finding = cause->clearest;
    bool is_free = graded->status == STATUS_PASSED;
    styled_print(styled, is_free ? INK_YELLOW : INK_RED, is_free ? "warn" : "FAIL");
    styled_print(styled, INK_BOLD, "  %s: %s%s", exercise->name, loss, lesson->headline);
    styled_print(styled, INK_FAINT, "  [%s]\n", finding->id);
    add_scenarios(styled, exercise, cause);
    add_change(styled, &finding->change);
    if (finding->line != finding->change.line ||
        g_strcmp0(finding->file, finding->change.file) != 0) {
        add_place(styled, finding);
    }
    if (finding->criterion == CRITERION_MEMORY && !graded->criteria[CRITERION_MEMORY].graded) {
        styled_print(styled, INK_PLAIN,
                     "  this run does not grade memory, so it costs nothing here\n");
    }

    if (g_hash_table_size(drawn) < MOST_CAUSES_IN_FULL) {
        add_evidence(styled, finding, drawn);
        text_append_wrapped(styled->out, "  help: ", lesson->help);
    }
    if (finding->counterexample_file != NULL) {
        g_autofree char *folder = text_shell_word(result->submission);
        g_autofree char *file = text_shell_word(finding->counterexample_file);
        styled_print(styled, INK_PLAIN, "  again: pathgrade grade %s --only %s --scenario %s\n",
                     folder, exercise->name, file);
    }
    styled_print(styled, INK_PLAIN, "\n");
}

void styled_add_findings(StyledText *styled, const Result *result, const ExerciseResult *exercise,
                         bool with_hidden) {
    const char *name = exercise->exercise->name;
    g_autoptr(GHashTable) drawn = text_table_new();
    if (exercise->error != NULL) {
        styled_print(styled, INK_YELLOW, "ERROR");
        styled_print(styled, INK_BOLD, " %s: the grader failed. This is not a mark against you\n",
                     name);
        text_append_wrapped(styled->out, "  note: ", exercise->error);
        styled_print(styled, INK_PLAIN, "\n");
    }

    g_autoptr(GPtrArray) causes = exercise_causes(exercise);
    FOR_EACH (Cause, cause, causes) {
        if (!cause_is_absence(cause->id) &&
            (with_hidden || cause->first->criterion != CRITERION_COUNT)) {
            add_cause(styled, result, exercise, cause, drawn);
        }
    }

    if (exercise->note != NULL) {
        g_autofree char *note = g_strdup_printf("%s: %s. This costs nothing", name, exercise->note);
        text_append_wrapped(styled->out, "note  ", note);
        styled_print(styled, INK_PLAIN, "\n");
    }
    FOR_EACH (char, remark, exercise->remarks) {
        g_autofree char *note = g_strdup_printf("%s: %s", name, remark);
        text_append_wrapped(styled->out, "note  ", note);
        styled_print(styled, INK_PLAIN, "\n");
    }
    if (exercise->warnings != NULL) {
        styled_print(styled, INK_YELLOW, "warn");
        styled_print(styled, INK_PLAIN, "  %s: %s\n", name, warnings_heading(exercise));
        text_append_indented(styled->out, "    | ", exercise->warnings);
        styled_print(styled, INK_PLAIN, "\n");
    }
}

char *exercise_as_text(const Result *result, const ExerciseResult *exercise, bool with_hidden) {
    StyledText styled = {g_string_new(NULL), false};
    styled_add_findings(&styled, result, exercise, with_hidden);
    return styled_finish(&styled);
}

char *exercise_as_feedback(const Result *result, const ExerciseResult *exercise, bool with_hidden) {
    g_autofree char *findings = exercise_as_text(result, exercise, with_hidden);
    if (exercise->status != STATUS_NOT_STARTED && exercise->status != STATUS_MISSING) {
        return g_steal_pointer(&findings);
    }
    return g_strconcat(STATUS_NAMES[exercise->status], "\n", findings, NULL);
}

char *first_cause_as_text(const Result *result, const ExerciseResult *exercise, bool colour) {
    StyledText styled = {g_string_new(NULL), colour};
    g_autoptr(GHashTable) drawn = text_table_new();
    if (exercise->error != NULL) {
        styled_add_findings(&styled, result, exercise, true);
    } else if (exercise->findings->len > 0 && exercise->file != NULL &&
               exercise->status != STATUS_NOT_STARTED) {
        g_autoptr(GPtrArray) causes = exercise_causes(exercise);
        add_cause(&styled, result, exercise, g_ptr_array_index(causes, 0), drawn);
    }
    return styled_finish(&styled);
}
