#include "report/notes.h"

#include "base/fields.h"
#include "base/json.h"
#include "base/text.h"
#include "kinds/kind.h"
#include "model/lessons.h"
#include <math.h>
#include <string.h>

char *loss_as_text(int points_lost) {
    return points_lost > 0 ? g_strdup_printf("-%d ", points_lost) : g_strdup("");
}

GPtrArray *finding_notes(const Finding *finding) {
    GPtrArray *notes = texts_new();
    if (finding->detail != NULL) {
        texts_add(notes, "%s", finding->detail);
    }
    texts_add_all(notes, finding->example.notes);
    return notes;
}

char *finding_message(const Finding *finding, const Exercise *exercise) {
    g_autoptr(GPtrArray) notes = finding_notes(finding);
    GString *message = g_string_new(lesson_for(exercise->course, finding->id)->headline);
    const char *separator = ": ";
    FOR_EACH (char, sentence, notes) {
        g_string_append_printf(message, "%s%s", separator, sentence);
        separator = "; ";
    }
    return g_string_free(message, FALSE);
}

char *cause_extent(const Cause *cause, const Exercise *exercise) {
    const Finding *widest = cause->widest;
    if (widest->scenario == NULL) {
        return g_strdup("");
    }

    g_autoptr(GPtrArray) criteria = g_ptr_array_new();
    for (int criterion = 0; criterion < CRITERION_COUNT; criterion++) {
        if ((cause->criteria & BIT(criterion)) != 0) {
            g_ptr_array_add(criteria, (char *)CRITERION_NAMES[criterion]);
        }
    }

    g_autofree char *names = text_joined(criteria, ", ");
    g_autofree char *more = g_strdup_printf(", and %d more", widest->more_scenarios);
    return g_strdup_printf("in %s %s%s (%s)", exercise->kind->trial, widest->scenario,
                           widest->more_scenarios > 0 ? more : "", names);
}

char *finding_place(const Finding *finding) {
    if (finding->file == NULL) {
        return g_strdup("");
    }

    g_autofree char *file = text_safe_line(finding->file);
    const char *lead = g_str_equal(finding->id, "memory-leak") ? "allocated at" : "at";
    return finding->line > 0 ? g_strdup_printf("%s %s:%d", lead, file, finding->line)
                             : g_strdup_printf("%s %s", lead, file);
}

char *change_as_text(const Change *change) {
    g_autofree char *file = text_safe_line(change->file);
    return g_strdup_printf("%s:%d: %s", file, change->line, change_remark(change->kind));
}

Place finding_remark_place(const Finding *finding) {
    const Change *change = &finding->change;
    return change->file != NULL ? (Place){.file = change->file, .line = change->line}
                                : (Place){.file = finding->file, .line = finding->line};
}

char *finding_remark(const Finding *finding, const Exercise *exercise) {
    g_autofree char *message = finding_message(finding, exercise);
    return finding->change.file != NULL
               ? g_strdup_printf("%s. What shows: %s", change_remark(finding->change.kind), message)
               : g_steal_pointer(&message);
}

char *variables_as_text(const json_t *variables) {
    GString *text = g_string_new(NULL);

    FOR_EACH_JSON (variable, variables) {
        const char *name = json_text_at(variable, "name");
        const char *value = json_text_at(variable, "value");
        const char *nodes = json_text_at(variable, "nodes");
        if (name != NULL && value != NULL) {
            g_string_append_printf(text, "%s = %s%s%s\n", name, value,
                                   nodes != NULL ? "   for " : "", nodes != NULL ? nodes : "");
        }
    }
    return g_string_free(text, FALSE);
}

const char *warnings_heading(const ExerciseResult *exercise) {
    if (exercise->criteria[CRITERION_WARNINGS].graded) {
        return "the compiler's warnings";
    }
    return exercise->status == STATUS_FAILED ? "the compiler has warnings, which may be the cause"
                                             : "the compiler has warnings. They cost nothing";
}
