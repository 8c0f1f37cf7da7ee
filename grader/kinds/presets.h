/* The eleven exercises that a course can have by naming them. */
#pragma once

#include "model/course.h"
#include "model/exercise.h"

GPtrArray *presets_new(void);

/* Whether one of them defines a function of this name. */
bool presets_define(const char *function);

/* A course that knows them, and has nothing else yet. */
Course *course_with_presets(const char *folder);
