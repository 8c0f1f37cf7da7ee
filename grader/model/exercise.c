#include "model/exercise.h"

#include <stddef.h>

#define SEARCHES "bfs", "dfs", "dfs_recursive", "dijkstra", "greedy", "astar"

const char *const SEARCH_NAMES[] = {SEARCHES, NULL};
const char *const EXERCISE_NAMES[] = {SEARCHES, "queue",      "stack", "path",
                                      "pqueue", "heuristics", NULL};
const char *const CRITERION_NAMES[] = {"completeness", "optimality", "order",
                                       "tests",        "memory",     NULL};

bool exercise_has_criterion(ExerciseId exercise, Criterion criterion) {
    switch (criterion) {
    case CRITERION_MEMORY:
        return true;
    case CRITERION_TESTS:
        return !exercise_is_search(exercise);
    case CRITERION_OPTIMALITY:
        return exercise == SEARCH_BFS || exercise == SEARCH_DIJKSTRA || exercise == SEARCH_ASTAR;
    default:
        return exercise_is_search(exercise);
    }
}

Criterion exercise_first_criterion(ExerciseId exercise) {
    return exercise_is_search(exercise) ? CRITERION_COMPLETENESS : CRITERION_TESTS;
}

const char *const *exercise_functions(ExerciseId exercise) {
    static const char *const functions[EXERCISE_COUNT][6] = {
        [SEARCH_BFS] = {"bfs"},
        [SEARCH_DFS] = {"dfs"},
        [SEARCH_DFS_RECURSIVE] = {"dfs_recursive"},
        [SEARCH_DIJKSTRA] = {"dijkstra"},
        [SEARCH_GREEDY] = {"greedy"},
        [SEARCH_ASTAR] = {"astar"},
        [BLOCK_QUEUE] = {"queue_new", "queue_free", "queue_is_empty", "queue_push", "queue_pop"},
        [BLOCK_STACK] = {"stack_new", "stack_free", "stack_is_empty", "stack_push", "stack_pop"},
        [BLOCK_PATH] = {"path_from_parents"},
        [BLOCK_PQUEUE] = {"pqueue_new", "pqueue_free", "pqueue_is_empty", "pqueue_push",
                          "pqueue_pop"},
        [BLOCK_HEURISTICS] = {"heuristic_manhattan", "heuristic_euclidean", "heuristic_chebyshev",
                              "heuristic_octile"},
    };
    return functions[exercise];
}
