/* How strong an exercise's cases are: which edits to a right program they let through. */
#pragma once

#include "run/program.h"

/* Adds a sentence for each line that can be changed with no case failing. Returns how many edits
 * were tried, or -1 for an error. */
int program_find_uncaught(Program *program, GPtrArray *uncaught, GError **error);
