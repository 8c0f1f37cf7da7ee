/* A submission's exercises, or the reference's, ready to run on any case. They are confined and
 * judged as in grading, but not scored, and memcheck does not run. */
#pragma once

#include "run/grading.h"

typedef struct Solver Solver;

/* A NULL submission stands for the reference: the course's, or else the built-in one. */
Solver *solver_new(const Grading *grading, const Submission *submission, GError **error);
void solver_free(Solver *solver);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Solver, solver_free)

/* Builds an exercise, once. `refusal` is then NULL, or says why it cannot run: a finding's id,
 * "not-started" or "no-reference". */
bool solver_prepare(Solver *solver, const Exercise *exercise, const char **refusal, GError **error);

/* Runs and judges the cases of a prepared search. After time-outs, some may be left without a
 * trace. */
bool solver_run(Solver *solver, const Exercise *search, const GPtrArray *cases, GError **error);

/* The same, but the built-in reference's answers are taken as right, which halves the time. */
bool solver_measure(Solver *solver, const Exercise *search, const GPtrArray *cases, GError **error);

bool solver_is_reference(const Solver *solver);
