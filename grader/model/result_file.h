/* The stored form of a Result: the cache entry of --reuse, and the record of `batch`.
 *
 * It is two lines of JSON. The first has the marks and the findings. The second has what only a
 * report shows, the examples, the sources and the replays, and is many times as long. */
#pragma once

#include "model/result.h"

#include <jansson.h>

typedef enum { RESULT_BRIEF, RESULT_WHOLE } ResultDepth;

enum { RESULT_FORMAT = 3 };

char *result_text(const Result *result);

/* NULL if it is damaged, or is of another format. An exercise or a question that the course lacks
 * is left out. `details` is NULL for a brief result. */
Result *result_from_json(const Course *course, json_t *marks, json_t *details);

/* The same for a file, which may be missing. */
Result *result_load(const Course *course, const char *path, ResultDepth depth);
