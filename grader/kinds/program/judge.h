/* Whether a program's run gave the answer that is due: its output, its files and its status. */
#pragma once

#include "kinds/program/bench.h"

void program_judge(const Exercise *exercise, Case *run);

/* The first of the exercise's `outputs` that the case's run got wrong, and how; or NULL. */
const char *case_wrong_file(const Case *run, Difference *difference);

bool judges_exit_status(const Exercise *exercise);
