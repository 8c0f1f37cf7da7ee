/* An exercise is data: its kind, its rule, what it defines and what it may call. */
#pragma once

#include "base/text.h"
#include "model/rule.h"

typedef enum { KIND_SEARCH, KIND_SUITE } ExerciseKind;

typedef enum {
    CRITERION_COMPLETENESS,
    CRITERION_OPTIMALITY,
    CRITERION_ORDER,
    CRITERION_TESTS,
    CRITERION_MEMORY,
    CRITERION_COUNT
} Criterion;

extern const char *const CRITERION_NAMES[]; /* indexed by Criterion; NULL-ended */

#define BIT(number) (1U << (unsigned)(number))

/* Where things are listed by an exercise's name, this stands for the quiz and its answers. */
#define QUIZ_NAME "quiz"

typedef struct {
    const char *name;  /* interned */
    const char *title; /* for prose */
    ExerciseKind kind;
    Rule rule;        /* of a search */
    char **functions; /* that its file must define */
    char **uses;      /* the exercises whose working versions it may call */
    int points[CRITERION_COUNT];
    GPtrArray *hints;      /* of text */
    GBytes *suite;         /* its cmocka suite, or NULL */
    GPtrArray *test_names; /* in the order in which the suite lists them */
} Exercise;

/* A list that owns its exercises. */
GPtrArray *exercises_new(void);
Exercise *exercises_add(GPtrArray *exercises, const char *name, ExerciseKind kind);

/* By text_same_name; or NULL. */
Exercise *exercises_find(const GPtrArray *exercises, const char *name);

/* The same, for a name that a person typed. See text_choose. */
Exercise *exercises_choose(const GPtrArray *exercises, const char *name, const char *complaint,
                           GError **error);

/* NULL-ended. Free only the array. */
const char **exercises_names(const GPtrArray *exercises);

/* Those that run on graphs, borrowed. */
GPtrArray *exercises_on_graphs(const GPtrArray *exercises);

static inline bool exercise_runs_on_graphs(const Exercise *exercise) {
    return exercise->kind != KIND_SUITE;
}

bool exercise_has_criterion(const Exercise *exercise, Criterion criterion);

/* What fails when the code gives no answer at all: completeness, or a suite's tests. */
Criterion exercise_first_criterion(const Exercise *exercise);

int exercise_points(const Exercise *exercise);
