/* The instructor's own export of a Canvas gradebook or a Moodle grading worksheet. */
#pragma once

#include "base/sheet.h"

/* One student's line. */
typedef struct {
    const SheetRow *row;
    char *label;       /* safe text */
    char *id;          /* the LMS's own, folded */
    GPtrArray *others; /* of folded text: logins, e-mail addresses and so on */
    char *group;       /* folded; "" if the sheet names none */
    double most;       /* what full marks are scaled to; NAN if the sheet does not say */
} GradebookLine;

typedef struct {
    Sheet *sheet;
    bool is_canvas;
    int column;
    char *title; /* of the column, as safe text */
    bool decimal_comma;
    GPtrArray *lines; /* of GradebookLine */
} Gradebook;

/* Takes the sheet. `column` may be NULL where only one could be meant. */
Gradebook *gradebook_read(Sheet *sheet, const char *column, GError **error);
void gradebook_free(Gradebook *gradebook);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Gradebook, gradebook_free)
