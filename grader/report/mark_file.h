/* A Mark as JSON, for a folder of results. */
#ifndef REPORT_MARK_FILE_H
#define REPORT_MARK_FILE_H

#include "model/row.h"

#include <jansson.h>

json_t *mark_json(const Mark *mark);

/* NULL if it is missing or damaged. */
Mark *mark_from_json(json_t *whole);

json_t *texts_json(const GPtrArray *texts);

#endif
