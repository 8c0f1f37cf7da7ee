/* The eleven exercises that a course can have by naming them. */
#pragma once

#include "model/course.h"
#include "model/exercise.h"

/* The suite that `compare` asks for estimates. */
#define HEURISTICS_EXERCISE "heuristics"

GPtrArray *presets_new(void);

/* The names of the five building blocks, NULL-ended. */
char **presets_building_blocks(void);

/* A course that knows them, and has nothing else yet. */
Course *course_with_presets(const char *folder);
