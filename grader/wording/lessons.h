/* What each finding means, from lessons.yaml. */
#pragma once

#include <glib.h>

typedef struct {
    const char *headline;
    const char *help;
    const char *lesson;
} Lesson;

/* NULL for an id that has none. */
const Lesson *lesson_find(const char *id);

/* As lesson_find. An id that an instructor's own suite made up gets that of a failed test. */
const Lesson *lesson_for(const char *id);

/* Every id, NULL-ended, in the file's order. */
const char *const *lesson_ids(void);
