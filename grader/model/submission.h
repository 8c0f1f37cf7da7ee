/* A student's files, held in memory. Nothing in them configures the grading. */
#ifndef MODEL_SUBMISSION_H
#define MODEL_SUBMISSION_H

#include "model/course.h"

/* The file that stands for one exercise, or for the quiz. */
typedef struct {
    char *name;    /* as the student spelt it; NULL when there is none */
    GBytes *bytes; /* NULL when there is none, or it was refused */
    char *refusal; /* why it cannot be used, or NULL */
} SubmittedFile;

void submitted_file_clear(SubmittedFile *file);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SubmittedFile, submitted_file_clear)

typedef struct {
    char *folder;
    char *searched;      /* the wider folder that its files were picked from, or NULL */
    GHashTable *sources; /* every .c and .h file: "bfs.c" or "include/mine.h" to GBytes */
    SubmittedFile exercises[EXERCISE_COUNT];
    SubmittedFile answers;
    GPtrArray *ignored; /* of text: "name: why" */
} Submission;

Submission *submission_new(const char *folder);
void submission_free(Submission *submission);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Submission, submission_free)

bool submission_mentions(const Submission *submission, const char *text);

#endif
