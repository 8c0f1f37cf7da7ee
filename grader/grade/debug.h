/* Builds an ordinary program from one exercise and one case, for gdb and valgrind. */
#pragma once

#include "model/problem.h"
#include "run/workspace.h"

/* Returns the program. `problem` is NULL for a building block, whose program is its suite. A file
 * that does not compile is an input error. The compiler is confined; the program will not be. */
GBytes *debug_build(const Workspace *workspace, const Exercise *exercise, const Problem *problem,
                    GError **error);
