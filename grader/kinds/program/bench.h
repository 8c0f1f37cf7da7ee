/* The course's own programs for one exercise: its reference, its generator and its validator. They
 * run confined, in a workspace that no student's code can read. When one of them fails, that is the
 * course's error. */
#pragma once

#include "kinds/program/case.h"
#include "kinds/program/compare.h"
#include "run/program.h"

typedef enum { HELPER_REFERENCE, HELPER_GENERATOR, HELPER_VALIDATOR, HELPER_COUNT } Helper;

struct Bench {
    const Grading *grading;
    const Exercise *exercise;
    Comparison comparison;
    char **outputs;   /* the files that are part of an answer */
    GTree *validator; /* its files, by their paths in the course; empty if there is none */

    Submission *files;
    Workspace *workspace;
    Runner *runner;
    Exercise exercises[HELPER_COUNT]; /* shallow copies, each with its own files and limits */
    Program programs[HELPER_COUNT];
    GHashTable *verdicts; /* the validator's so far, by a digest of what it was given; or NULL */
};

Bench *bench_new(const Grading *grading, const Exercise *exercise);
DEFINE_COUNTED(Bench, bench)

bool bench_has(const Bench *bench, Helper helper);

/* Makes the workspace, if it is not there yet. */
bool bench_open(Bench *bench, GError **error);

/* A helper's library comes from `build`, once for a whole class. */
typedef GBytes *HelperBuild(Bench *bench, Helper helper, GError **error);
Program *bench_program(Bench *bench, Helper helper, HelperBuild *build, GError **error);

/* A case for a helper, which is not judged. */
Case *helper_run_new(const char *const *arguments, GBytes *input, GTree *files);

/* Gives each case the reference's trace. */
bool bench_run_reference(Bench *bench, const GPtrArray *cases, GError **error);

/* A run of the generator. It takes these choices first. After them it draws from the seed or, if
 * that is 0, takes the lowest. `choices` may be NULL. */
Case *generator_run_new(guint32 seed, const GArray *choices);

/* Runs those. Each then has its input as its output, and the choices that it really made. */
bool bench_generate(Bench *bench, const GPtrArray *runs, GError **error);

/* Where the course keeps a file of the exercise's, as "reference/tests/NAME" and the ending. */
char *tests_path(const Exercise *exercise, const char *part, const char *ending);
#define GENERATOR_ENDING "_generate.c"
#define VALIDATOR_ENDING "_check"
