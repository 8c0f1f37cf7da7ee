/* What `verify` checks of a program, beside grading its reference and its stubs. */
#pragma once

#include "run/grading.h"

bool program_verify(const Grading *grading, const Exercise *exercise, GPtrArray *checklist,
                    GError **error);
