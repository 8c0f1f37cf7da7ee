/* Reads valgrind's XML. */
#pragma once

#include "model/trace.h"

typedef struct {
    const char *library;
    GTree *given;             /* the files in it that are the course's; or NULL */
    const GPtrArray *excused; /* the faults in those that are to be passed over; or NULL */
} MemcheckCode;

/* Gives each of one child's traces the faults that memcheck reported during its case, placed at
 * the first frame in the student's files. The log is a stretch of a shared stream, so it has no
 * root element and may stop anywhere. */
void memcheck_log_read(const char *log, size_t size, const MemcheckCode *code, GPtrArray *traces);

/* "3.19.0", from the start of the stream, or NULL. */
char *memcheck_log_version(const char *log, size_t size);
