/* Makes an exercise of a problem package in the Kattis format, which the ICPC uses too. It reads
 * the legacy version and that of 2025. */
#pragma once

#include "kinds/kind.h"

bool program_read_package(const char *name, const char *folder, Draft *draft, GPtrArray *notes,
                          GError **error);
