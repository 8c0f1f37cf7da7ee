/* What each finding means: from the course's lessons.yaml, or else from ours. */
#pragma once

#include "model/course.h"

/* The findings that come from no case. */
#define GROWS_TOO_FAST "grows-too-fast"
#define COMPILER_WARNINGS "compiler-warnings"

/* NULL for an id that has none. The course may be NULL. */
const Lesson *lesson_find(const Course *course, const char *id);

/* As lesson_find. An id that a suite made up, and gave no lesson, gets that of a failed test. */
const Lesson *lesson_for(const Course *course, const char *id);

/* Every id, NULL-ended: ours in the file's order, then the course's. Free only the array. */
const char **lesson_ids(const Course *course);

/* SEVERITY_VARIES for an id that is not ours. */
Severity lesson_severity(const char *id);

/* Refuses a price that could never apply. `settings` is the path of course.yaml. */
bool lessons_check_prices(const Course *course, const char *settings, GError **error);
