/* The grader's side of harness/protocol.h: writing plans, and reading logs. */
#pragma once

#include "harness/protocol.h"
#include "model/case.h"

/* Larger cases would make memcheck slow. The harness's own malloc watches those. */
enum { MEMCHECK_MOST_NODES = 1000 };

/* Up to this size, a runaway is stopped by a short allowance of steps. */
enum { SMALL_CASE_MOST_NODES = 200 };

/* How soon a loop is stopped, within the course's limits. */
typedef struct {
    double rate;       /* steps for each unit of plan_work on a small case; 0 for no bound */
    bool is_for_all;   /* Even where right code may take any number of steps. */
    bool is_first_try; /* A program that is cut short will be timed without our checks. */
    bool has_run_away; /* on a small case, so a large one gets less rope too */
} StepAllowance;

/* The cases for one child. */
typedef struct {
    const char *library;
    const Limits *limits;
    Case *const *cases;
    int case_count;
    const Exercise *exercise;
    bool reads_backwards;
    bool own_blocks;
    int static_mb;
    StepAllowance allowance;
    bool is_watched;
    bool is_bare;
    const char *scratch; /* The runner sets it: see case_folder.h. */

    /* Faults that are the course's, as model/trace.h names them, and as sites; or NULL. */
    const GPtrArray *excused;
    const GArray *excused_sites;
} Job;

/* What a case's type encodes its question with. */
struct PlanWriter {
    const Job *job;
    GByteArray *bytes;
    Plan *head;
    PlanCase *entry;
    const Case *previous; /* whose entry comes just before; or NULL */
    int64_t first_budget; /* Set it to cut a case short that would else have the whole limit. */
    bool work_is_known; /* Set it if right code takes few steps, so that a loop is stopped early. */
};

/* Returns where the bytes lie in the plan. */
uint64_t plan_append(const PlanWriter *writer, const void *bytes, size_t size);

void plan_call(const PlanWriter *writer, CallKind call, const char *function);

/* `filter` may be NULL. */
GByteArray *plan_write(const Job *job, GBytes *filter, size_t *log_bytes);

/* Adds a trace for each case that the child began, and at least one. The log is hostile: one that
 * makes no sense ends in END_TAMPERED. A case that the child did not finish has END_NONE. */
void log_read(const Job *job, const void *log, size_t size, GPtrArray *traces);

/* The processor time that a case may take. */
long plan_cpu_ms(const Limits *limits, const Case *run);

/* What plain code might do on a small case: for each of its nodes, a scan of them all. */
double plan_work(const Case *run);
