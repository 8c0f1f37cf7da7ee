/* The two rules that are about a student's text, and not what it does: `forbid`, and the points for
 * warnings. Both read it as the preprocessor leaves it, so comments and "#if 0" count for nothing.
 */
#pragma once

#include "run/compile.h"

/* Refuses a compiled file that calls a forbidden function, and adds a warning where it turns them
 * off. `flags` are the exercise's own, or NULL. */
bool build_check_source(const Workspace *workspace, const Exercise *exercise, const char *file,
                        const char *flags, Build *build, GError **error);
