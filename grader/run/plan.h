/* The grader's side of harness/protocol.h: writing plans, and reading logs. */
#pragma once

#include "harness/protocol.h"
#include "model/case.h"
#include "model/course.h"

/* Larger cases would make memcheck slow. The harness's own malloc watches those. */
enum { MEMCHECK_MOST_NODES = 1000 };

/* The cases for one child. */
typedef struct {
    CallKind call;
    const char *function;
    const char *library;
    const Limits *limits;
    Case *const *cases;
    int case_count;
    const Exercise *exercise; /* NULL for a heuristic */
    bool reads_backwards;
    bool own_blocks;
    int static_mb;
} Job;

/* `filter` may be NULL. */
GByteArray *plan_write(const Job *job, GBytes *filter, size_t *log_bytes);

/* Adds a trace for each case that the child began, and at least one. The log is hostile: one that
 * makes no sense ends in END_TAMPERED. A case that the child did not finish has END_NONE. */
void log_read(const Job *job, const void *log, size_t size, GPtrArray *traces);

/* The most visits, and the longest path, that a case may log. */
int plan_visit_cap(const Case *run);

/* The processor time that a case may take. */
long plan_cpu_ms(const Limits *limits, const Case *run);
