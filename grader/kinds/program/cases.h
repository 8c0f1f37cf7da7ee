/* A program's scored cases: those in the course's files, and those that its generator makes. */
#pragma once

#include "kinds/program/bench.h"

/* Each has its answer. NULL is an error, as a rule the course's. */
GPtrArray *program_cases(Bench *bench, GError **error);

/* So many, drawn from a seed, with their answers. */
GPtrArray *program_generated_cases(Bench *bench, int seed, int count, GError **error);
