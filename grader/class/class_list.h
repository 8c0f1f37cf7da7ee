/* A class's rows, from the choice of what to grade to the files that describe the class. In
 * between, `batch` grades the rows, or `merge` takes them from shares. */
#pragma once

#include "class/lateness.h"
#include "class/store.h"
#include "lms/fill.h"

typedef struct {
    const Course *course;
    int max_score;
    const Class *class;
    const char *out;
    const char *overrides;           /* a file, or NULL */
    const char *overrides_of_shares; /* or NULL */
    Deadline deadline;
    const GradebookRequest *request; /* or NULL */
} ClassSettings;

typedef struct {
    ClassSettings settings;
    Store *store;
    GPtrArray *rows;
    GPtrArray *remarks;
    char *overrides_path; /* NULL if there is none */
    GPtrArray *overrides;
} ClassList;

/* Opens the folder of results, and chooses each student's attempt. */
ClassList *class_list_open(const ClassSettings *settings, GError **error);
void class_list_free(ClassList *list);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClassList, class_list_free)

typedef struct {
    char *summary; /* the short form, for the terminal */
    int errors;    /* rows that we failed to grade */
    int unreadable;
} ClassTotals;

/* Settles each score of record, and writes the class's files. */
bool class_list_finish(ClassList *list, ClassTotals *totals, GError **error);
