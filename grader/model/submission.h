/* A student's files, held in memory. Nothing in them configures the grading. */
#pragma once

#include "model/course.h"

/* The file that stands for one exercise, or for the quiz. */
typedef struct {
    char *name;    /* as the student spelt it; NULL when there is none */
    GBytes *bytes; /* NULL when there is none, or it was refused */
    char *refusal; /* why it cannot be used, or NULL */
} SubmittedFile;

typedef struct {
    char *folder;
    GTree *sources;     /* every .c and .h file: "queue.c" or "include/mine.h" to GBytes */
    GHashTable *files;  /* an exercise's name, or QUIZ_NAME, to its SubmittedFile */
    GTree *misnamed;    /* files that were left out for their names, to be shown and no more */
    bool gathered;      /* Some of its files were taken from another folder. */
    GPtrArray *choices; /* of text: files that were taken though their names are not quite right */
    GPtrArray *ignored; /* of text: "name: why" */
} Submission;

Submission *submission_new(const char *folder);

/* The course's own solution to one exercise, with the headers beside it. */
Submission *submission_of_solution(const Exercise *exercise);
void submission_free(Submission *submission);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Submission, submission_free)

/* A role is an exercise's name, or QUIZ_NAME. `bytes` and `refusal` may be NULL. */
void submission_add_file(Submission *submission, const char *role, const char *name, GBytes *bytes,
                         const char *refusal);

/* Never NULL: a file that is missing has no name. */
const SubmittedFile *submission_file(const Submission *submission, const char *role);

/* The names of the .c files that are built for an exercise, borrowed. Its own comes first. */
GPtrArray *submission_files_of(const Submission *submission, const Exercise *exercise);

/* Whether all of them are still the stubs that were handed out. */
bool submission_is_stub(const Submission *submission, const Exercise *exercise);

/* Every role that a file could have in this course, borrowed. */
GPtrArray *submission_roles(const Course *course);

bool submission_mentions(const Submission *submission, const char *text);

/* The source that a compiler or a debugger calls `file`, or NULL. `path`, unless it is NULL, is set
 * to its borrowed name in `sources`. */
GBytes *submission_source(const Submission *submission, const char *file, const char **path);

/* The sources and the answers. */
GTree *submission_graded_files(const Submission *submission);
