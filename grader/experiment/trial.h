/* experiment/ learns about a program by running changed copies of it. Start here.
 *
 *     guard.h   the same code with its stack guarded: faults that memcheck cannot see
 *     mend.h    small edits, until the failing cases pass: the line to change
 *     watch.h   a call before each statement: the lines that ran, and the variables
 *
 * Each copy is a Trial. It is as untrusted as the student's code, and is confined as that is. All
 * are bounded by counts and never by the clock, so every machine learns the same. */
#pragma once

#include "experiment/outline.h"
#include "run/program.h"

typedef struct Trial {
    Workspace workspace;
    Program program; /* `build.refusal` is set if it did not build. */
} Trial;

/* It borrows the original's runner. NULL is an error of ours. */
Trial *trial_new(const Program *original, Recipe recipe, GError **error);
void trial_free(Trial *trial);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Trial, trial_free)

static inline bool trial_is_built(const Trial *trial) {
    return trial->program.build.refusal == NULL;
}

/* The outline of a text that stands for one of them. NULL if it is too long to experiment on. */
Outline *program_outline(const Program *program, GBytes *source);
