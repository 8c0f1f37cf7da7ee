#include "kinds/presets.h"

#include "base/each.h"
#include "kinds/kind.h"

typedef struct {
    const char *name;
    const char *title;
    Rule rule;
} SearchPreset;

typedef struct {
    const char *name;
    const char *functions;
    Container container;
} SuitePreset;

/* Results of format 1 list their exercises in the order of these two tables. */
static const SearchPreset SEARCHES[] = {
    {"bfs", "BFS", {ORDERING_BREADTH_FIRST, .cost = COST_FEWEST_EDGES}},
    {"dfs", "DFS", {ORDERING_DEPTH_FIRST, .recursion = RECURSION_FORBIDDEN}},
    {"dfs_recursive", "recursive DFS", {ORDERING_DEPTH_FIRST, .recursion = RECURSION_REQUIRED}},
    {"dijkstra", "Dijkstra", {ORDERING_BY_KEY, .g_weight = 1, .cost = COST_LEAST}},
    {"greedy", "greedy search", {ORDERING_BY_KEY, .h_weight = 1}},
    {"astar",
     "A*",
     {ORDERING_BY_KEY, .g_weight = 1, .h_weight = 1, .reopens = true, .cost = COST_LEAST}},
};

static const SuitePreset BUILDING_BLOCKS[] = {
    {"queue", "queue_new queue_free queue_is_empty queue_push queue_pop", CONTAINER_OLDEST},
    {"stack", "stack_new stack_free stack_is_empty stack_push stack_pop", CONTAINER_NEWEST},
    {"path", "path_from_parents", CONTAINER_NONE},
    {"pqueue", "pqueue_new pqueue_free pqueue_is_empty pqueue_push pqueue_pop", CONTAINER_LOWEST},
    {HEURISTICS_EXERCISE,
     "heuristic_manhattan heuristic_euclidean heuristic_chebyshev heuristic_octile",
     CONTAINER_NONE},
};

char **presets_building_blocks(void) {
    char **names = g_new0(char *, G_N_ELEMENTS(BUILDING_BLOCKS) + 1);
    for (size_t i = 0; i < G_N_ELEMENTS(BUILDING_BLOCKS); i++) {
        names[i] = g_strdup(BUILDING_BLOCKS[i].name);
    }
    return names;
}

static Exercise *add_preset(GPtrArray *presets, const char *name, const Kind *kind,
                            const char *functions) {
    Exercise *preset = exercises_add(presets, name, kind);
    preset->functions = g_strsplit(functions, " ", -1);
    preset->is_preset = true;
    preset->uses = presets_building_blocks();
    return preset;
}

GPtrArray *presets_new(void) {
    GPtrArray *presets = exercises_new();
    for (size_t i = 0; i < G_N_ELEMENTS(SEARCHES); i++) {
        Exercise *search = add_preset(presets, SEARCHES[i].name, &SEARCH_KIND, SEARCHES[i].name);
        search->title = SEARCHES[i].title;
        search->rule = SEARCHES[i].rule;
        SEARCH_KIND.settle(search);
    }

    for (size_t i = 0; i < G_N_ELEMENTS(BUILDING_BLOCKS); i++) {
        Exercise *block =
            add_preset(presets, BUILDING_BLOCKS[i].name, &SUITE_KIND, BUILDING_BLOCKS[i].functions);
        block->container = BUILDING_BLOCKS[i].container;
        block->is_building_block = true;
        SUITE_KIND.settle(block);
    }
    return presets;
}

Course *course_with_presets(const char *folder) {
    Course *course = course_new(folder);
    g_ptr_array_extend_and_steal(course->known, presets_new());
    FOR_EACH (Exercise, preset, course->known) {
        preset->course = course;
    }
    return course;
}
