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

/* findings.c. Turns failed cases into findings, one for each cause and criterion. */
bool program_explain(Program *program, MemoryCheck memory, GError **error);

/* causes.c. Looks for the lines to change, and marks each group with what they show. Returns the
 * mends, which the groups borrow. */
GPtrArray *inquiry_experiment(Inquiry *inquiry, MemoryCheck memory, GError **error);

/* examples.c. Gives the finding its example, its place and its detail. */
void group_illustrate(Inquiry *inquiry, Group *group, Finding *finding);

/* charges.c. What a rubric takes for the cause with this id, and for the hidden cases. */
Charge cause_charge(const Inquiry *inquiry, const char *id);
Charge hidden_charge(const Inquiry *inquiry);
