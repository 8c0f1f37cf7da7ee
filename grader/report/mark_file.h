/* A Mark on disk, as JSON. It is only a cache: one that cannot be read is graded again. */
#ifndef REPORT_MARK_FILE_H
#define REPORT_MARK_FILE_H

#include "model/row.h"

char *mark_text(const Mark *mark);

/* NULL if it is missing or damaged. */
Mark *mark_load(const char *path);

#endif
