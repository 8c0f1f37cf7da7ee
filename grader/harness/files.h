/* The files of a whole program, which are all in memory: its case's own, and those that it writes.
 * So it needs no right to write, and can reach no other file by a plain name. */
#pragma once

#include "harness/protocol.h"

/* Gives the program these files, and fresh standard streams. */
void files_begin(const PlanFile *files, int count, size_t most_output);

/* Flushes and closes what it left open, as exit would. */
void files_end(void);
