/* Programs whose answers do not come from their input. They earn nothing. */
#pragma once

#include <glib.h>

/* The finding for such a program, or NULL. */
const char *program_ignores_input(const GPtrArray *cases);
