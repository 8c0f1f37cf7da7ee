/* The stored form of a Result: the cache entry of --reuse, and the record of `batch`.
 *
 * It is two lines of JSON. The first has the evidence and the findings. The second has what only a
 * report shows, the examples, the sources and the replays, and is many times as long. It holds no
 * exercise's points, so what is loaded must be marked: see mark/mark.h. */
#pragma once

#include "model/result.h"

#include <jansson.h>

typedef enum { RESULT_BRIEF, RESULT_WHOLE } ResultDepth;

/* Before format 3 there was no such file: see class/upgrade.h. */
enum { FIRST_RESULT_FORMAT = 3, RESULT_FORMAT = 4 };

char *result_text(const Result *result);

/* NULL if it is damaged, or is of another format. An exercise or a question that the course lacks
 * is left out. `details` is NULL for a brief result. */
Result *result_from_json(const Course *course, json_t *marks, json_t *details);

/* The same for a file, which may be missing. */
Result *result_load(const Course *course, const char *path, ResultDepth depth);
