/* One submission's scratch folder: all that its compiler and its code can read.
 *
 *     sources/   the student's files, with the course's headers laid over them
 *     suites/    the course's headers and objects; only tools that run there can read it
 *     made/      objects; the one place that tools may write to
 *
 * Each runner adds a folder of its own: see case_folder.h.
 */
#pragma once

#include "model/submission.h"
#include "run/toolchain.h"

typedef struct {
    const Toolchain *tools;
    const Course *course;
    const Submission *submission;
    Limits limits;       /* the course's widest; an exercise works with a copy that has its own */
    bool is_for_trials;  /* A tool that fails is believed at once: edits often do not compile. */
    bool is_the_courses; /* It holds no student's code. */
    char *root;
    char *sources;
    char *suites;
    char *made;
} Workspace;

Workspace *workspace_new(const Toolchain *tools, const Course *course, const Submission *submission,
                         GError **error);

/* Removes the folder too. */
void workspace_free(Workspace *workspace);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Workspace, workspace_free)

/* Runs the compiler or one of binutils, under the limits for compiling. */
bool workspace_run_tool(const Workspace *workspace, const char *folder,
                        const char *const *arguments, ChildResult *result, GError **error);

/* Runs the compiler with the language's flags, then `flags`, which is split at spaces, and then
 * the NULL-ended arguments. */
bool workspace_compile(const Workspace *workspace, const char *folder, const char *flags,
                       const char *const *arguments, ChildResult *result, GError **error);

/* A tool's output as safe text: its first lines, without the scratch folder's name. */
char *workspace_excerpt(const Workspace *workspace, const GString *output);
