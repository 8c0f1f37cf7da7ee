/* A fault in memory that the reference shows too, in a given file, is the course's. It costs no
 * student anything. model/trace.h says how such faults are named. */
#pragma once

#include "run/grading.h"

/* The list, if a handout has recorded it or an earlier call has found it; else NULL. */
GPtrArray *course_faults_known(const Grading *grading, const Exercise *exercise);

/* The list, which may be empty. It runs the reference if need be. NULL is an error. */
GPtrArray *course_faults_find(const Grading *grading, const Exercise *exercise, GError **error);
