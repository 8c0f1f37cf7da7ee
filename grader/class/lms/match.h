/* Finds whose line in the gradebook each submission is. A match that is not certain is not made. */
#pragma once

#include "class/lms/gradebook.h"
#include "class/row.h"

typedef struct {
    Gradebook *gradebook;
    Sheet *roster; /* rows of a submission's name, then the ids that it stands for; or NULL */
    bool missing_is_zero;
    bool replaces; /* grades that we did not write */
} GradebookRequest;

typedef struct {
    GHashTable *claims; /* each GradebookLine to a GPtrArray of the Rows that match it */
    GPtrArray *remarks; /* of text: why a submission has no line */
    const char
        *doubt; /* why someone without a submission may have handed in all the same; or NULL */
} Matches;

/* Sets each row's people, too. */
Matches *gradebook_match(const GradebookRequest *request, const Class *class,
                         const GPtrArray *rows);
void matches_free(Matches *matches);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Matches, matches_free)

/* Whether someone whose line has no submission is known to have earned nothing. */
bool matches_show_no_work(const Matches *matches, const Gradebook *book, const GradebookLine *line);

/* Takes from the sheet when each row was handed in, its own due date, and whether it is a draft. A
 * time that cannot be read is an error, unless `due` is 0. */
bool matches_set_times(const Matches *matches, const Gradebook *book, const GPtrArray *overrides,
                       gint64 due, GError **error);
