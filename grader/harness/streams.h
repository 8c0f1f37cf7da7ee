/* A whole program's standard streams. They are libc's own, on descriptors 0 to 2, as they would be
 * under `program <input >output 2>errors`. The three files are in memory. */
#pragma once

#include "harness/state.h"

/* Makes the files. That must come before the system-call filter. */
bool streams_make(void);

/* Gives the program the case's input, and nothing printed so far. */
bool streams_begin(const PlanCase *plan);

/* Copies what has reached the files into the record. What is still in a buffer has not. */
void streams_collect(void);

/* How many bytes the program has printed, those in its buffer too. */
int streams_printed(void);

/* Stops a program that has printed too much. A signal handler may call it. */
void streams_check_room(void);

/* Whether it is standard error that has reached the limit on a file's size. */
bool streams_errors_are_full(void);

/* Makes the streams as good as new, unless the program has closed or changed one, or has left a
 * descriptor open. Returns whether it could. */
bool streams_reset(void);
