#include "kinds/presets.h"

#include "base/each.h"
#include "kinds/building_blocks.h"
#include "kinds/kind.h"

typedef struct {
    const char *name;
    const char *title;
    Rule rule;
} SearchPreset;

/* Results of format 1 list their exercises in the order of this table, and then of the building
 * blocks. */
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

static Exercise *add_preset(GPtrArray *presets, const char *name, const Kind *kind,
                            const char *functions) {
    Exercise *preset = exercises_add(presets, name, kind);
    preset->functions = g_strsplit(functions, " ", -1);
    preset->has_built_in_solution = true;
    preset->reserved = GRAPH_FUNCTIONS;
    preset->uses = building_block_names();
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

bool presets_define(const char *function) {
    g_autoptr(GPtrArray) presets = presets_new();
    FOR_EACH (Exercise, preset, presets) {
        if (g_strv_contains((const char *const *)preset->functions, function)) {
            return true;
        }
    }
    return false;
}

Course *course_with_presets(const char *folder) {
    Course *course = course_new(folder);
    g_ptr_array_extend_and_steal(course->known, presets_new());
    FOR_EACH (Exercise, preset, course->known) {
        preset->course = course;
    }
    return course;
}
