/* The course's own programs for one exercise: its reference, its generator and its validator. They
 * run confined, in a workspace that no student's code can read. When one of them fails, that is the
 * course's error. */
#pragma once

#include "kinds/program/case.h"
#include "run/program.h"

typedef enum { HELPER_REFERENCE, HELPER_GENERATOR, HELPER_VALIDATOR, HELPER_COUNT } Helper;

struct Bench {
    const Grading *grading;
    const Exercise *exercise;
    Submission *files;
    Workspace *workspace;
    Runner *runner;
    Exercise exercises[HELPER_COUNT]; /* shallow copies, each with its own files */
    Program programs[HELPER_COUNT];
    GHashTable *verdicts; /* the validator's so far, by a digest of what it was given */
    GError *failure;      /* the first that a judge could not return */
};

Bench *bench_new(const Grading *grading, const Exercise *exercise);
DEFINE_COUNTED(Bench, bench)

bool bench_has(const Bench *bench, Helper helper);

/* Sets each case's answer, unless it has one, and its usual steps. */
bool bench_solve(Bench *bench, const GPtrArray *cases, GError **error);

/* A run of the generator. It takes these choices first. After them it draws from the seed or, if
 * that is 0, takes the lowest. `choices` may be NULL. */
Case *generator_run_new(guint32 seed, const GArray *choices);

/* Runs those. Each then has its input as its output, and the choices that it really made. */
bool bench_generate(Bench *bench, const GPtrArray *runs, GError **error);

/* Whether the validator accepts this output. `complaint` is set to what it says, or NULL. */
bool bench_validate(Bench *bench, const Case *run, GBytes *output, char **complaint);

/* Adds the validator as a library, for a copy of the course that must not hold its source. */
bool bench_pack_validator(Bench *bench, GTree *handout, GError **error);

/* Where the course keeps a helper's source. */
char *helper_path(const Exercise *exercise, Helper helper);
char *packed_validator_path(const Exercise *exercise);
