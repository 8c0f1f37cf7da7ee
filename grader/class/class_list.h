/* A class's rows, from the choice of what to grade to the files that describe the class. In
 * between, `batch` grades the rows, or `merge` takes them from shares. */
#pragma once

#include "class/lateness.h"
#include "class/lms/fill.h"
#include "class/store.h"

typedef struct {
    const Course *course;
    int max_score;
    Class *class;
    const char *out;
    bool is_share;         /* It is part of a class, so the term's files are left to `merge`. */
    bool is_merged;        /* Its students are settled, and have no files. */
    const char *by_hand;   /* a sheet, or NULL for the one in the results */
    char *const *earlier;  /* other assignments' results, or NULL for those beside these */
    const char *overrides; /* a file, or NULL */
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
    Matches *matches;   /* NULL without a gradebook */
    GPtrArray *ledgers; /* of the earlier assignments, where grace days make them matter */
} ClassList;

/* Opens the folder of results, and chooses each student's attempt. */
ClassList *class_list_open(const ClassSettings *settings, GError **error);
void class_list_free(ClassList *list);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClassList, class_list_free)

typedef struct {
    char *summary; /* the short form, for the terminal */
    int errors;    /* rows that we failed to grade */
    int unreadable;
    bool has_feedback;
} ClassTotals;

/* class_files.c. Settles each score of record, and writes the class's files. */
bool class_list_finish(ClassList *list, ClassTotals *totals, GError **error);
