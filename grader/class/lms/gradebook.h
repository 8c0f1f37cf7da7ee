/* The instructor's own export: a Canvas or Blackboard gradebook, or a Moodle grading worksheet. */
#pragma once

#include "base/sheet.h"
#include "class/students.h"

/* One student's line. */
typedef struct {
    const SheetRow *row;
    char *name;            /* as the sheet has it */
    char *label;           /* safe text */
    char *id;              /* the LMS's own, folded */
    GPtrArray *others;     /* of folded text: logins, e-mail addresses and so on */
    const char *group;     /* "" if the sheet names none */
    const char *submitted; /* Moodle's words for when; "" if it has none */
    const char *status;    /* Moodle's; "" if it has none */
    gint64 due;            /* their own, once it is known; or 0 */
    char *person;          /* what they are known by in every assignment */
    double most;           /* what full marks are scaled to; NAN if the sheet does not say */
} GradebookLine;

typedef struct {
    Sheet *sheet;
    Layout system; /* Canvas, Moodle or Blackboard */
    const SheetRow *header;
    const SheetRow *points_row; /* Canvas's, or NULL */
    bool has_names;
    int column;
    char *title; /* of the column, as safe text */
    bool decimal_comma;
    GPtrArray *lines; /* of GradebookLine */
} Gradebook;

/* Takes the sheet. `column` may be NULL where only one could be meant. */
Gradebook *gradebook_read(Sheet *sheet, const char *column, GError **error);
void gradebook_free(Gradebook *gradebook);

/* Moodle's sheet says who handed in, and it may be newer than the download. */
bool gradebook_shows_work(const GradebookLine *line);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Gradebook, gradebook_free)
