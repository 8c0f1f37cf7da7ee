/* Work on several threads. */
#pragma once

#include "base/error.h"

typedef struct {
    bool (*work)(void *item, void *data, GError **error);
    void (*finished)(void *item, int done, void *data); /* in the caller's thread; or NULL */
    void *data;
} ParallelWork;

/* Begins the items in order. After the first error no more are begun, and that error is set. */
bool parallel_run(const GPtrArray *items, int threads, ParallelWork work, GError **error);
