/* A program's case: its arguments, its input and its data files, and the answer that is due. The
 * trace's answer is what it printed. Only the question enters its process. */
#pragma once

#include "model/case.h"
#include "run/plan.h"

typedef struct Bench Bench; /* See bench.h. */

/* All of a run that may be judged. */
typedef struct {
    GBytes *printed; /* NULL while the answer is not known */
    GTree *files;    /* those that it wrote, of the ones that the exercise names; or NULL */
    int status;
} Answer;

void answer_clear(Answer *answer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Answer, answer_clear)

/* One that it did not write counts as empty. */
GBytes *answer_file(const Answer *answer, const char *name);

typedef struct {
    Case base;
    Bench *bench;     /* NULL for a run of one of the course's own programs */
    const char *path; /* interned: of a written case, within its folder of tests; else NULL */
    char **arguments; /* after the program's name */
    GBytes *input;
    Answer expected;
    GArray *choices;     /* of int: those from which it was generated; or NULL */
    guint32 usual_steps; /* the reference's; 0 if they are not known */
    int input_size;      /* its size by its bytes alone */
    bool is_ordinary;
    bool ran_out_of_time;          /* without our checks too */
    bool outran_checks;            /* It ended only without them. */
    const struct Verdict *verdict; /* the validator's, which the bench owns; or NULL */
} ProgramCase;

static inline ProgramCase *program_case(const Case *run) {
    return (ProgramCase *)run;
}

/* It keeps references, and copies the arguments. `files` may be NULL. The input is a file too
 * if an argument names INPUT_FILE. */
Case *case_for_input(const CaseType *type, const char *const *arguments, GBytes *input,
                     GTree *files);

/* Its size and its room for output follow from the answer. `steps` may be 0. */
void case_expect(Case *run, const Answer *expected, guint32 steps);

/* What the case's run printed, and all that it answered. */
GBytes *case_output(const Case *run);
Answer case_answer(const Case *run);

/* Whether any right program needs few steps for it. */
bool case_is_light(const Case *run);

/* These take the path of one of an exercise's `case_files`. The last gives "big/first" for
 * exercises/tests/NAME/big/first.in. */
bool is_input_of_case(const char *file);
bool is_hidden_file(const char *file);
char *case_path_of(const char *input_file);

/* The parts of a type that every run of a program has. */
void program_case_encode(const Case *run, PlanWriter *plan);
void program_case_clear(Case *run);
