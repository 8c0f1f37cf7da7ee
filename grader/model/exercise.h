/* The exercises that pathgrade knows how to judge, and the criteria it judges them by. */
#ifndef MODEL_EXERCISE_H
#define MODEL_EXERCISE_H

#include <stdbool.h>

typedef enum {
    SEARCH_BFS,
    SEARCH_DFS,
    SEARCH_DFS_RECURSIVE,
    SEARCH_DIJKSTRA,
    SEARCH_GREEDY,
    SEARCH_ASTAR,
    SEARCH_COUNT,
    BLOCK_QUEUE = SEARCH_COUNT,
    BLOCK_STACK,
    BLOCK_PATH,
    BLOCK_PQUEUE,
    BLOCK_HEURISTICS,
    EXERCISE_COUNT
} ExerciseId;

typedef enum {
    CRITERION_COMPLETENESS,
    CRITERION_OPTIMALITY,
    CRITERION_ORDER,
    CRITERION_TESTS,
    CRITERION_MEMORY,
    CRITERION_COUNT
} Criterion;

#define BIT(number) (1U << (unsigned)(number))
#define ALL_SEARCHES (BIT(SEARCH_COUNT) - 1)

/* Each list is indexed by its enum, and ends with NULL. */
extern const char *const EXERCISE_NAMES[];
extern const char *const SEARCH_NAMES[];
extern const char *const CRITERION_NAMES[];

static inline bool exercise_is_search(ExerciseId exercise) {
    return exercise < SEARCH_COUNT;
}

static inline bool exercise_is_depth_first(ExerciseId exercise) {
    return exercise == SEARCH_DFS || exercise == SEARCH_DFS_RECURSIVE;
}

static inline bool exercise_takes_estimates(ExerciseId exercise) {
    return exercise == SEARCH_GREEDY || exercise == SEARCH_ASTAR;
}

bool exercise_has_criterion(ExerciseId exercise, Criterion criterion);

/* What fails when the code gives no answer at all: completeness, or a building block's tests. */
Criterion exercise_first_criterion(ExerciseId exercise);

/* The functions that the exercise's file must define, NULL-ended. */
const char *const *exercise_functions(ExerciseId exercise);

#endif
