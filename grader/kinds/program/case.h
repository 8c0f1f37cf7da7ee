/* A program's case: its arguments, its input and its data files, and the answer that is due. The
 * trace's answer is what it printed. Only the question enters its process. */
#pragma once

#include "model/case.h"
#include "run/plan.h"

typedef struct Bench Bench; /* See bench.h. */

typedef struct {
    Case base;
    Bench *bench;     /* NULL for a run of one of the course's own programs */
    const char *path; /* interned: of a written case, within its folder of tests; else NULL */
    char **arguments; /* after the program's name */
    GBytes *input;
    GTree *files;
    GBytes *expected;
    GArray *choices;     /* of int: those from which it was generated; or NULL */
    guint32 usual_steps; /* the reference's; 0 if they are not known */
    bool is_ordinary;
    bool takes_notes;
    char *complaint; /* the validator's, as safe text; or NULL */
} ProgramCase;

/* The name of the input's file, for which "{input}" stands. */
#define INPUT_FILE "input.txt"

static inline ProgramCase *program_case(const Case *run) {
    return (ProgramCase *)run;
}

/* It keeps references, and copies the arguments. `files` may be NULL. */
Case *case_for_input(const CaseType *type, const char *const *arguments, GBytes *input,
                     GTree *files);

/* Its size and its room for output follow from the answer. `steps` may be 0. */
void case_expect(Case *run, GBytes *expected, guint32 steps);

/* What the case's run printed. */
GBytes *case_output(const Case *run);

/* These take the path of one of an exercise's `case_files`. The last gives "big/first" for
 * exercises/tests/NAME/big/first.in. */
bool is_input_of_case(const char *file);
bool is_hidden_file(const char *file);
char *case_path_of(const char *input_file);

/* The parts of a type that every run of a program has. */
void program_case_encode(const Case *run, PlanWriter *plan);
void program_case_clear(Case *run);
