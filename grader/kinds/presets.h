/* The eleven exercises that a course can have by naming them. */
#pragma once

#include "model/exercise.h"

/* The suite that `compare` asks for estimates. */
#define HEURISTICS_EXERCISE "heuristics"

GPtrArray *presets_new(void);

/* The names of the five building blocks, NULL-ended. */
char **presets_building_blocks(void);

/* The id of the finding for code that breaks this rule of recursion. */
const char *presets_recursion_finding(Recursion recursion);
