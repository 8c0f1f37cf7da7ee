/* Under a pattern such as "*.c", a submission is a tree that may hold other programs, tests and old
 * work. What is built is the chosen main's folder, and from other folders only what that needs. */
#pragma once

#include "model/course.h"

/* The paths of the .c files to build, borrowed from `sources`. The first stands for the exercise:
 * `own`, unless that is NULL. */
GPtrArray *needed_files(const Exercise *exercise, GTree *sources, const char *own);
