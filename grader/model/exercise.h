/* An exercise is data: what it is judged for, what it defines and what it may call. */
#pragma once

#include "model/limits.h"
#include "model/rule.h"

#include <glib.h>
#include <jansson.h>

typedef enum {
    CRITERION_COMPLETENESS,
    CRITERION_OPTIMALITY,
    CRITERION_ORDER,
    CRITERION_TESTS,
    CRITERION_MEMORY,
    CRITERION_EFFICIENCY,
    CRITERION_WARNINGS,
    CRITERION_COUNT
} Criterion;

extern const char *const CRITERION_NAMES[]; /* indexed by Criterion; NULL-ended */

#define BIT(number) (1U << (unsigned)(number))

/* Where things are listed by an exercise's name, this stands for the quiz and its answers. */
#define QUIZ_NAME "quiz"

/* Which entry a pop takes. */
typedef enum { CONTAINER_NONE, CONTAINER_OLDEST, CONTAINER_NEWEST, CONTAINER_LOWEST } Container;

/* How a rubric marks its wrong answers. */
typedef enum {
    MARK_BY_MISTAKES, /* Each cause has a price. */
    MARK_BY_TESTS,    /* Each test has its share of the points for tests. */
    MARK_BY_CASES     /* Each case has its share of all the points. */
} Marking;

enum { MOST_POINTS = 100000 };

typedef struct {
    const char *name; /* interned */
    int index;        /* in its file's list */
    int weight;
    bool hidden;
} Test;

typedef struct Course Course;
typedef struct Kind Kind; /* See kinds/kind.h. */

typedef struct {
    const Course *course; /* NULL for a preset outside any */
    const char *name;     /* interned */
    const char *title;    /* for prose */
    const Kind *kind;

    /* Its kind sets these. */
    unsigned criteria;         /* a BIT for each by which it can be judged */
    Criterion first_criterion; /* It fails when the code gives no answer at all. */
    Marking marking;
    const char *hidden_failure;  /* the finding for hidden cases that fail */
    const char *const *reserved; /* more functions that its file may not define; or NULL */
    bool has_goal;
    bool has_main;          /* It is a whole program. */
    bool needs_no_solution; /* Every case has its answer written down. */
    bool measures_growth;

    Rule rule;                   /* of a search or a traversal */
    Container container;         /* of a suite whose code the grader can drive by itself */
    bool has_seeded_cases;       /* of a building block: the grader checks it beside its suite */
    bool states_no_seeded_cases; /* The course has turned that check off. */
    bool is_listed;              /* in course.yaml, though perhaps for another assignment */
    bool has_built_in_solution;
    bool is_building_block; /* The harness holds a working version. */
    int largest;            /* the most nodes that it is given, budgets aside; 0 for any number */
    Limits limits;
    const char *file;         /* interned: the one that stands for it, as "queue.c" */
    char **files;             /* patterns for all that students hand in; NULL for that file alone */
    GTree *given;             /* the course's files that are built with those */
    GTree *solution;          /* the reference's files, where there may be several */
    GPtrArray *course_faults; /* of text: see grade/course_faults.h. NULL but in a handout. */
    char **cflags;
    char **forbidden; /* functions that the student's files may not call */

    /* What its kind keeps: the files of its cases, by their paths in the course, and its keys. */
    GTree *case_files;
    json_t *settings;

    char **functions; /* that its file must define */
    char **uses;      /* the exercises whose working versions it may call */
    bool states_uses; /* They are written in course.yaml. */
    int points[CRITERION_COUNT];
    GPtrArray *hints;     /* of text */
    GBytes *suite;        /* its cmocka suite, or NULL */
    GBytes *hidden_suite; /* or NULL */
    GPtrArray *tests;     /* of Test: the suite's, then the hidden one's */
    int withheld_tests;   /* hidden ones that a handout lacks */
    GBytes *reference;    /* the course's own solution; NULL if the built-in one serves, or none */
} Exercise;

/* A list that owns its exercises. */
GPtrArray *exercises_new(void);
Exercise *exercises_add(GPtrArray *exercises, const char *name, const Kind *kind);

/* By text_same_name; or NULL. */
Exercise *exercises_find(const GPtrArray *exercises, const char *name);

/* The same, for a name that a person typed. See text_choose. */
Exercise *exercises_choose(const GPtrArray *exercises, const char *name, const char *complaint,
                           GError **error);

/* NULL-ended. Free only the array. */
const char **exercises_names(const GPtrArray *exercises);

static inline bool exercise_has_criterion(const Exercise *exercise, Criterion criterion) {
    return criterion == CRITERION_WARNINGS || (exercise->criteria & BIT(criterion)) != 0;
}

/* The course's own, or else the built-in one. */
static inline bool exercise_has_solution(const Exercise *exercise) {
    return exercise->reference != NULL || exercise->has_built_in_solution;
}

/* The course's own solution or, where that is several files of other names, the first; or NULL. */
GBytes *exercise_solution_file(const Exercise *exercise);

/* Whether the course supplies a file of this name. */
bool exercise_gives_file(const Exercise *exercise, const char *name);

/* Whether any of those is a .c file. */
bool exercise_gives_code(const Exercise *exercise);

int exercise_points(const Exercise *exercise);

/* Linear work, with or without a logarithm, is well below this power, and a scan is well above. */
#define MOST_GROWTH 1.5
