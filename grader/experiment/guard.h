/* Finds faults on the stack, in a second build. */
#pragma once

#include "run/program.h"

/* Adds them to the verdicts of the program's cases. Only code that can point into its stack pays
 * for the build. `edited` is as in its recipe. */
bool program_guard_stack(Program *program, GTree *edited, GError **error);
