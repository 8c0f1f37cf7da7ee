/* A Mark as JSON, for a folder of results. */
#pragma once

#include "class/row.h"

#include <jansson.h>

json_t *mark_json(const Mark *mark);

/* Reads this format, and format 1. NULL if it is missing or damaged. */
Mark *mark_from_json(json_t *whole);
