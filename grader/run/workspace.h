/* One submission's scratch folder: all that its compiler and its code can read.
 *
 *     sources/   the student's files, with the course's headers laid over them
 *     suites/    the cmocka suites, and only the course's headers
 *     made/      objects; the one place that tools may write to
 */
#ifndef RUN_WORKSPACE_H
#define RUN_WORKSPACE_H

#include "model/submission.h"
#include "run/toolchain.h"

typedef struct {
    const Toolchain *tools;
    const Course *course;
    const Submission *submission;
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

/* Runs the compiler or one of binutils, under the course's limits for compiling. */
bool workspace_run_tool(const Workspace *workspace, const char *folder,
                        const char *const *arguments, ChildResult *result, GError **error);

#endif
