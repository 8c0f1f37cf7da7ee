#include "report/notes.h"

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
