/* A program's scored cases: those in the course's files, and those that its generator makes. */
#pragma once

#include "kinds/program/bench.h"

/* Each has its answer. NULL is an error, as a rule the course's. */
GPtrArray *program_cases(Bench *bench, GError **error);

/* So many, drawn from a seed, with their answers. */
GPtrArray *program_generated_cases(Bench *bench, int seed, int count, GError **error);

/* The first of the exercise's `outputs` that the case's run got wrong, and how; or NULL. */
const char *case_wrong_file(const Case *run, Difference *difference);

bool judges_exit_status(const Exercise *exercise);
