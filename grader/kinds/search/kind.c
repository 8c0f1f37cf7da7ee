/* A search finds a path from a start to a goal. A traversal has no goal, and returns nothing. Both
 * report their visits, which are judged by a rule of order. */
#include "kinds/kind.h"
#include "base/each.h"
#include "kinds/building_blocks.h"
#include "kinds/search/case.h"
#include "kinds/search/cases.h"
#include "kinds/search/debug.h"
#include "kinds/search/inquiry.h"
#include "kinds/search/maps.h"
#include "kinds/search/probes.h"
#include "kinds/search/rule_entry.h"

enum { SMALLEST_PROBE = 32 };

static void settle(Exercise *exercise) {
    const Rule *rule = &exercise->rule;
    exercise->reserved = GRAPH_FUNCTIONS;
    exercise->marking = MARK_BY_MISTAKES;
    exercise->hidden_failure = "hidden-scenario-failed";
    exercise->has_goal = exercise->kind == &SEARCH_KIND;
    exercise->first_criterion = CRITERION_COMPLETENESS;
    exercise->measures_growth = rule->ordering != ORDERING_ANY && exercise->largest == 0;

    exercise->criteria =
        BIT(CRITERION_COMPLETENESS) | BIT(CRITERION_MEMORY) | BIT(CRITERION_EFFICIENCY);
    if (rule->cost != COST_ANY) {
        exercise->criteria |= BIT(CRITERION_OPTIMALITY);
    }
    if (rule->ordering != ORDERING_ANY) {
        exercise->criteria |= BIT(CRITERION_ORDER);
    }
}

static bool read_entry(Exercise *exercise, const Yaml *entry, GError **error) {
    if (exercise->functions == NULL) {
        exercise->functions = g_strsplit(exercise->name, " ", -1);
        exercise->uses = building_block_names();
    }
    return exercise_read_rule(exercise, entry, error);
}

static const char *why_not_judged(const Exercise *exercise, Criterion criterion) {
    if (criterion == CRITERION_OPTIMALITY && exercise->has_goal) {
        return ", since its cost may be any. Remove these points, or write \"cost: least\"";
    }
    if (criterion == CRITERION_ORDER) {
        return ", since its order may be any. Remove these points, or give it a rule of order";
    }
    return NULL;
}

/* A scenario that stands alone runs twice, or state left by a call could never show. */
static GPtrArray *cases(const Program *program, GError **error G_GNUC_UNUSED) {
    const Exercise *search = program->exercise;
    const GPtrArray *chosen = program->grading->scenarios;

    return chosen != NULL ? cases_of_scenarios(search, chosen, 2)
                          : cases_of_scenarios(search, search->course->scenarios, 1);
}

static bool never_returns_a_path(const GPtrArray *cases) {
    bool any_solvable = false;
    FOR_EACH (Case, run, cases) {
        if (problem_of(run)->solvable) {
            any_solvable = true;
            if (case_returned(run) &&
                (run->trace->answer->len > 0 || run->trace->path_state != 0)) {
                return false;
            }
        }
    }
    return any_solvable;
}

/* Code that was stopped before it came to an edge has not shown that it would read none. */
static const char *reads_no_edge(const GPtrArray *cases) {
    enum { LEAST_WRONG_CASES = 5 };
    int had_to = 0;

    FOR_EACH (Case, run, cases) {
        if (run->trace != NULL && run->trace->read_an_edge) {
            return NULL;
        }

        const Problem *problem = problem_of(run);
        had_to += case_returned(run) && case_is_wrong(run) && problem->start != problem->goal &&
                  problem->graph->arc_count > 0;
    }
    return had_to >= LEAST_WRONG_CASES ? "reads-no-edge" : NULL;
}

static Case *probe(const Exercise *search, int scale) {
    return probe_graph(search, PROBE_MESH, SMALLEST_PROBE * scale);
}

/* A right search visits all but the goal. One that misses a few nodes has still done the work. */
static bool did_the_work(const Case *run) {
    enum { LEAST_PERCENT_VISITED = 90 };
    return is_share_of(run->trace->visits->len, run->size, LEAST_PERCENT_VISITED);
}

static const char *const KEYS[] = {"order", "cost", "recursion", "largest", "negative_costs", NULL};

#define SHARED_PARTS                                                                               \
    .trial = "scenario", .maps = &SEARCH_MAPS, .names_its_function = true, .format = 2,            \
    .keys = KEYS, .settle = settle, .read_entry = read_entry, .write_entry = exercise_write_rule,  \
    .why_not_judged = why_not_judged, .cases = cases, .does_nothing = never_returns_a_path,        \
    .ignores_input = reads_no_edge, .probe = probe, .did_the_work = did_the_work, .unit = "nodes", \
    .good_solution = "A search with a good frontier", .diagnose = search_diagnose,                 \
    .blame = search_blame, .observe = search_observe, .does_real_work = search_does_real_work,     \
    .least_cases_for_a_line = 20, .illustrate = search_illustrate, .record = search_record,        \
    .debug_files = search_debug_files

static const char *const SEARCH_FILES[][3] = {
    {"exercises/", ".c", "new-search.txt"}, {"reference/", ".c", "new-search.txt"}, {NULL}};

static const char *const TRAVERSAL_FILES[][3] = {
    {"exercises/", ".c", "new-traversal.txt"}, {"reference/", ".c", "new-traversal.txt"}, {NULL}};

const Kind SEARCH_KIND = {
    .name = "search",
    .number = 0,
    .starter =
        {"  order: {key: {g: 1, h: 1}, reopen: allowed}  # or breadth-first, depth-first, any\n"
         "  cost: least  # or any, fewest-edges, {within: 2}\n"
         "  points: {completeness: 3, optimality: 3, order: 3, memory: 1}",
         10, SEARCH_FILES},
    SHARED_PARTS,
};

const Kind TRAVERSAL_KIND = {
    .name = "traversal",
    .number = 1,
    .starter = {"  order: breadth-first  # or depth-first, {key: {g: 1}}, any\n"
                "  points: {completeness: 2, order: 2, memory: 1}",
                5, TRAVERSAL_FILES},
    SHARED_PARTS,
};
