/* A whole program's working directory, and the one place where it may write. Each runner has one,
 * which is empty between runs. A run finds its first case's files there. */
#pragma once

#include "run/plan.h"

/* How many of the job's cases can run there in turn. Each after the first must need no file but its
 * input, which the harness writes if it `may_write`. */
int case_folder_cases(const Job *job, bool may_write, bool reads_files_back);

/* Whether the program has written more bytes or more files than it may. */
bool case_folder_is_overfull(const Job *job);

/* Gives the trace those of the case's wanted files that are in the folder. */
void case_folder_collect(const char *folder, const Case *run, Trace *trace);
