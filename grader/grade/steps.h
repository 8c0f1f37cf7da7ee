/* The steps that grade/exercise.c takes a built program through. */
#pragma once

#include "kinds/inquiry.h"

/* growth.c. Sets the result's growth, where the code works well enough to be measured. */
bool program_measure_growth(Program *program, GError **error);
char *program_growth_text(const Program *program);

/* The one valgrind of a submission, which its exercises take in turn. */
typedef struct {
    Runner *runner; /* NULL when memory is not checked */
    GMutex *lock;
} MemoryCheck;

/* memory.c. Runs the cases again under memcheck, and adds what it finds to their verdicts. */
bool program_check_memory(Program *program, MemoryCheck memory, GError **error);

/* An unset value that our own code was the first to use has no line of the student's. This starts
 * a second valgrind, to place the case's fault where the value came from. */
void program_trace_origin(const Program *program, Case *run);

/* evidence.c. Fills in the inquiry's groups, and the result's evidence. The mark is then settled:
 * the steps below only explain it. */
bool inquiry_gather_evidence(Inquiry *inquiry, GError **error);

/* findings.c. Adds the findings. `edited` gets the files in which lines to change were found, as
 * they would then be. After an error, the findings only lack those lines. */
bool inquiry_explain(Inquiry *inquiry, MemoryCheck memory, GTree *edited, GError **error);

/* lines.c. Looks for the lines to change, and marks each group with what they show. Returns the
 * mends, which the groups borrow. */
GPtrArray *inquiry_find_lines(Inquiry *inquiry, MemoryCheck memory, GTree *edited, GError **error);

/* examples.c. Gives the finding its example, its place and its detail. */
void group_illustrate(Inquiry *inquiry, Group *group, Finding *finding);
