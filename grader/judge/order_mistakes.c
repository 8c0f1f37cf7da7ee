/* The classic mistakes that show in the order of visits. The first that fits is named, so the
 * narrow ones come before those that many programs would fit. */
#include "base/each.h"
#include "judge/diagnosis.h"
#include "judge/replay.h"
#include "judge/variant.h"

#include <string.h>

#define BFS BIT(SEARCH_BFS)
#define DFS (BIT(SEARCH_DFS) | BIT(SEARCH_DFS_RECURSIVE))
#define DIJKSTRA BIT(SEARCH_DIJKSTRA)
#define GREEDY BIT(SEARCH_GREEDY)
#define ASTAR BIT(SEARCH_ASTAR)
#define BY_COST (DIJKSTRA | ASTAR)
#define BY_HEAP (DIJKSTRA | GREEDY | ASTAR)
#define ALL ALL_SEARCHES

/* With fewer cases than this, too many rules fit by chance. */
enum { LEAST_EVIDENCE = 20 };

typedef struct Mistake Mistake;
typedef bool Test(const Mistake *mistake, ExerciseId search, const GPtrArray *evidence);

struct Mistake {
    const char *id;
    unsigned searches;
    unsigned effects;
    Test *test;
    Variant variant;
};

static Replayed replay(ExerciseId search, const Case *run) {
    return replay_check(search, run->problem, run->trace->visits, run->trace->path->len > 0);
}

/* Visits that were logged before a crash or a limit count too. */
static bool order_is_wrong(ExerciseId search, const Case *run) {
    if (case_returned(run)) {
        return run->verdict.order != ORDER_LEGAL && run->verdict.order < ORDER_NOT_PINNED;
    }
    return replay(search, run).step < ints_count(run->trace->visits);
}

static bool any_arc(const Case *run, bool (*holds)(double cost)) {
    const Graph *graph = run->problem->graph;
    for (int i = 0; i < graph->arc_count; i++) {
        if (holds(graph->arcs[i].cost) ||
            holds(problem_estimate(run->problem, graph->arcs[i].to))) {
            return true;
        }
    }
    return false;
}

static bool is_huge(double cost) {
    return cost >= 1e8;
}

static bool is_fractional(double cost) {
    return cost != floor(cost);
}

static bool fits_all(const Mistake *mistake, ExerciseId search, const GPtrArray *evidence) {
    FOR_EACH (Case, run, evidence) {
        if (!variant_fits(&mistake->variant, search, run)) {
            return false;
        }
    }
    return true;
}

/* Rounding can make a route look cheaper, and so mimic the mistake on fractions and huge costs. */
static bool fits_on_plain_costs(const Mistake *mistake, ExerciseId search,
                                const GPtrArray *evidence) {
    bool shown = false;
    FOR_EACH (Case, run, evidence) {
        shown = shown || (!any_arc(run, is_huge) && !any_arc(run, is_fractional) &&
                          order_is_wrong(search, run));
    }
    return shown && fits_all(mistake, search, evidence);
}

/* What an int makes of a huge cost is undefined, so such cases say nothing. */
static bool fits_in_int(const Mistake *mistake, ExerciseId search, const GPtrArray *evidence) {
    int explained = 0;
    FOR_EACH (Case, run, evidence) {
        if (any_arc(run, is_huge)) {
            continue;
        }
        bool wrong = order_is_wrong(search, run);
        if ((wrong && !any_arc(run, is_fractional)) ||
            !variant_fits(&mistake->variant, search, run)) {
            return false;
        }
        explained += wrong;
    }
    return explained > 0;
}

/* Ties that are not transitive can add up in a heap, so a few faults may pass 1. */
static bool confuses_near_keys(const Mistake *mistake G_GNUC_UNUSED, ExerciseId search,
                               const GPtrArray *evidence) {
    int faults = 0;
    int near = 0;
    FOR_EACH (Case, run, evidence) {
        if (any_arc(run, is_huge) || !order_is_wrong(search, run)) {
            continue;
        }
        double excess = replay(search, run).excess;
        if (excess == 0 || !any_arc(run, is_fractional)) {
            return false;
        }
        faults++;
        near += excess < 1;
    }
    return faults >= 3 && near * 10 >= faults * 9;
}

/* Only costs that a float rounds go wrong, and only by as much as it rounds them. */
static bool confuses_close_keys(const Mistake *mistake G_GNUC_UNUSED, ExerciseId search,
                                const GPtrArray *evidence) {
    int near_misses = 0;
    FOR_EACH (Case, run, evidence) {
        if (!order_is_wrong(search, run)) {
            continue;
        }
        Replayed replayed = replay(search, run);
        bool near = replayed.excess > 0 && replayed.excess < 1e-6 * replayed.least_key;
        if ((!any_arc(run, is_huge) && !any_arc(run, is_fractional)) ||
            (!near && replayed.fault != ORDER_REPEATED)) {
            return false;
        }
        near_misses += near;
    }
    return near_misses > 0;
}

static bool fits_some_weight(const Mistake *mistake, ExerciseId search, const GPtrArray *evidence) {
    static const double weights[] = {1.1, 1.2, 1.25, 1.3, 1.5, 2, 2.5, 3, 4, 5, 10};
    Mistake weighted = *mistake;
    for (size_t i = 0; i < G_N_ELEMENTS(weights); i++) {
        weighted.variant.extra_weight = weights[i] - 1;
        if (fits_all(&weighted, search, evidence)) {
            return true;
        }
    }
    return false;
}

static bool fits_some_infinity(const Mistake *mistake, ExerciseId search,
                               const GPtrArray *evidence) {
    static const double limits[] = {99,         100, 999,      1e3,       1e6, 1e9,
                                    0x3f3f3f3f, 2e9, G_MAXINT, G_MAXUINT, 1e10};
    Mistake limited = *mistake;
    for (size_t i = 0; i < G_N_ELEMENTS(limits); i++) {
        limited.variant.infinity = limits[i];
        if (fits_all(&limited, search, evidence)) {
            return true;
        }
    }
    return false;
}

static bool reports_no_visit(const Mistake *mistake G_GNUC_UNUSED, ExerciseId search G_GNUC_UNUSED,
                             const GPtrArray *evidence) {
    bool finds_paths = false;
    FOR_EACH (Case, run, evidence) {
        if (run->trace->visits->len > 0) {
            return false;
        }
        finds_paths |= run->trace->path->len > 0;
    }
    return finds_paths;
}

static bool does_nothing(const Mistake *mistake G_GNUC_UNUSED, ExerciseId search G_GNUC_UNUSED,
                         const GPtrArray *evidence) {
    FOR_EACH (Case, run, evidence) {
        if (run->trace->visits->len > 0 || run->trace->path->len > 0) {
            return false;
        }
    }
    return true;
}

static bool never_leaves_start(const Mistake *mistake G_GNUC_UNUSED,
                               ExerciseId search G_GNUC_UNUSED, const GPtrArray *evidence) {
    FOR_EACH (Case, run, evidence) {
        const GArray *visits = run->trace->visits;
        if (visits->len != 1 || ints_at(visits, 0) != run->problem->start ||
            run->trace->path->len > 0 || !case_returned(run)) {
            return false;
        }
    }
    return true;
}

/* Every visit is legal, and the search ends early only once some node has two entries. */
static bool ends_at_stale_entry(const Mistake *mistake G_GNUC_UNUSED, ExerciseId search,
                                const GPtrArray *evidence) {
    int faults = 0;
    FOR_EACH (Case, run, evidence) {
        if (order_is_wrong(search, run)) {
            Replayed replayed = replay(search, run);
            if (replayed.step < ints_count(run->trace->visits) || !replayed.lowered_was_visited) {
                return false;
            }
            faults++;
        }
    }
    return faults >= 5;
}

static bool was_visited(const GArray *visits, int before_step, int node) {
    for (int step = 0; step < before_step; step++) {
        if (ints_at(visits, step) == node) {
            return true;
        }
    }
    return false;
}

/* The lowest estimate among the neighbours of one visit that were not visited by then. */
static double best_way_on(const Case *run, int step) {
    const GArray *visits = run->trace->visits;
    double best = INFINITY;
    FOR_EACH_ARC (arc, run->problem->graph, ints_at(visits, step)) {
        if (!was_visited(visits, step + 1, arc->to)) {
            best = fmin(best, problem_estimate(run->problem, arc->to));
        }
    }
    return best;
}

/* One walk that never turns back, and gives up at the first dead end. */
static bool is_single_walk(ExerciseId search, const Case *run) {
    const Problem *problem = run->problem;
    const GArray *visits = run->trace->visits;
    int count = ints_count(visits);
    if (count == 0 || count > problem->graph->node_count) {
        return false;
    }
    for (int step = 1; step < count; step++) {
        int node = ints_at(visits, step);
        if (!graph_has_arc(problem->graph, ints_at(visits, step - 1), node) ||
            was_visited(visits, step, node) ||
            (search == SEARCH_GREEDY && node != problem->goal &&
             clearly_less(best_way_on(run, step - 1), problem_estimate(problem, node)))) {
            return false;
        }
    }
    double way_on = best_way_on(run, count - 1);
    double here = problem_estimate(problem, ints_at(visits, count - 1));
    return run->trace->path->len > 0 || isinf(way_on) ||
           (search == SEARCH_GREEDY && way_on >= here);
}

static bool always_walks(const Mistake *mistake G_GNUC_UNUSED, ExerciseId search,
                         const GPtrArray *evidence) {
    FOR_EACH (Case, run, evidence) {
        if (!is_single_walk(search, run)) {
            return false;
        }
    }
    return true;
}

/* Each visit extends a path from the start, and never to the start or round a self-loop. */
static bool tries_simple_paths(const Case *run) {
    const GArray *visits = run->trace->visits;
    g_autoptr(GArray) chain = ints_new();
    for (int step = 0; step < MIN(ints_count(visits), 600); step++) {
        int node = ints_at(visits, step);
        int depth = ints_count(chain);
        while (depth > 0 &&
               (ints_at(chain, depth - 1) == node ||
                !graph_has_arc(run->problem->graph, ints_at(chain, depth - 1), node))) {
            depth--;
        }
        if (step > 0 && (depth == 0 || node == run->problem->start)) {
            return false;
        }
        g_array_set_size(chain, (guint)depth);
        ints_add(chain, node);
    }
    return true;
}

static bool first_fault_is_repeat(ExerciseId search, const GPtrArray *evidence) {
    FOR_EACH (Case, run, evidence) {
        if (order_is_wrong(search, run) && replay(search, run).fault != ORDER_REPEATED) {
            return false;
        }
    }
    return true;
}

static bool unmarks(const Mistake *mistake G_GNUC_UNUSED, ExerciseId search,
                    const GPtrArray *evidence) {
    FOR_EACH (Case, run, evidence) {
        if (!tries_simple_paths(run)) {
            return false;
        }
    }
    return first_fault_is_repeat(search, evidence);
}

static bool reaches_a_cycle_from(const Graph *graph, int node, char *colours) {
    colours[node] = 1;
    FOR_EACH_ARC (arc, graph, node) {
        if (colours[arc->to] == 1 ||
            (colours[arc->to] == 0 && reaches_a_cycle_from(graph, arc->to, colours))) {
            return true;
        }
    }
    colours[node] = 2;
    return false;
}

/* With no marks at all, a cycle and no goal to stop at mean a search that never ends. Without a
 * cycle it ends, and soon if there are few routes. */
static bool never_marks(const Mistake *mistake, ExerciseId search, const GPtrArray *evidence) {
    enum { FEW_ARCS = 8 };
    int runaways = 0;
    FOR_EACH (Case, run, evidence) {
        const Graph *graph = run->problem->graph;
        g_autofree char *colours = g_malloc0((size_t)graph->node_count);
        bool has_cycle = reaches_a_cycle_from(graph, run->problem->start, colours);
        bool must_end = !has_cycle && graph->arc_count <= FEW_ARCS;
        if (case_returned(run) ? has_cycle && !run->problem->solvable
                               : must_end && run->trace->ending == END_ENDLESS) {
            return false;
        }
        runaways += !case_returned(run) && order_is_wrong(search, run);
    }
    return runaways > 0 && first_fault_is_repeat(search, evidence) &&
           fits_all(mistake, search, evidence);
}

static bool is_one_round_short(const Mistake *mistake G_GNUC_UNUSED, ExerciseId search,
                               const GPtrArray *evidence) {
    FOR_EACH (Case, run, evidence) {
        int rounds = run->problem->graph->node_count - 1;
        if (ints_count(run->trace->visits) > rounds ||
            (order_is_wrong(search, run) &&
             (run->verdict.order != ORDER_STOPPED_EARLY || run->verdict.order_step != rounds))) {
            return false;
        }
    }
    return true;
}

static bool outruns_frontier(const Mistake *mistake G_GNUC_UNUSED, ExerciseId search,
                             const GPtrArray *evidence) {
    FOR_EACH (Case, run, evidence) {
        if (order_is_wrong(search, run)) {
            Replayed replayed = replay(search, run);
            if (replayed.fault != ORDER_NOT_ON_FRONTIER || !replayed.frontier_empty) {
                return false;
            }
        }
    }
    return true;
}

static bool visits_are_pushes(const Mistake *mistake G_GNUC_UNUSED, ExerciseId search,
                              const GPtrArray *evidence) {
    int matched = 0;
    FOR_EACH (Case, run, evidence) {
        g_autoptr(GArray) pushes = variant_pushes(search, run->problem);
        const GArray *visits = run->trace->visits;
        if (pushes == NULL || !run->problem->consistent) {
            continue;
        }
        guint skipped = visits->len > 0 && ints_at(visits, 0) == run->problem->start;
        if (visits->len - skipped != pushes->len ||
            (pushes->len > 0 && memcmp(&g_array_index(visits, int, skipped), pushes->data,
                                       pushes->len * sizeof(int)) != 0)) {
            return false;
        }
        matched++;
    }
    return matched >= LEAST_EVIDENCE;
}

/* A key lowered in place can hide other nodes behind it, so not every fault is its own. */
static bool loses_lowered_keys(const Mistake *mistake G_GNUC_UNUSED, ExerciseId search,
                               const GPtrArray *evidence) {
    int faults = 0;
    int passed_over = 0;
    FOR_EACH (Case, run, evidence) {
        if (order_is_wrong(search, run)) {
            Replayed replayed = replay(search, run);
            if (!replayed.any_lowered ||
                (replayed.fault != ORDER_KEY_TOO_HIGH && replayed.fault != ORDER_GOAL_TOO_SOON)) {
                return false;
            }
            faults++;
            passed_over += replayed.passed_lowered;
        }
    }
    return faults >= 3 && passed_over * 5 >= faults * 4;
}

#define BOTH (SPOILS_PATHS | RUNS_AWAY)

// clang-format off
static const Mistake MISTAKES[] = {
    {"visits-not-reported", ALL, 0, reports_no_visit, {0}},
    {"does-nothing", ALL, SPOILS_PATHS, does_nothing, {0}},
    {"neighbours-never-queued", ALL, SPOILS_PATHS, never_leaves_start, {0}},
    {"stops-when-goal-is-discovered", BY_COST, SPOILS_PATHS, fits_all, {.stop = STOP_AT_SIGHT}},
    {"no-stop-at-goal", ALL, 0, fits_all, {.stop = STOP_WHEN_EMPTY}},
    {"one-round-short", ALL, SPOILS_PATHS, is_one_round_short, {0}},
    {"visits-unreachable-nodes", ALL, SPOILS_PATHS, outruns_frontier, {0}},

    {"start-not-marked", ALL, RUNS_AWAY, fits_all, {.repeat = REPEAT_START}},
    {"stale-entry-expanded", ALL & ~BIT(SEARCH_DFS_RECURSIVE), RUNS_AWAY, fits_on_plain_costs, {.repeat = REPEAT_STALE}},
    {"greedy-reopens", GREEDY, RUNS_AWAY, fits_all, {.repeat = REPEAT_CHEAPER}},
    {"unmarks-on-return", DFS, RUNS_AWAY, unmarks, {0}},
    {"no-visited-set", ALL, RUNS_AWAY, never_marks, {.key = KEY_ANY, .repeat = REPEAT_OFFERED}},

    {"never-backtracks", DFS, SPOILS_PATHS, always_walks, {0}},
    {"hill-climbing", GREEDY, SPOILS_PATHS, always_walks, {0}},
    {"stack-for-queue", BFS, SPOILS_PATHS, fits_all, {.key = KEY_FIRST_OFFER}},
    {"stack-for-queue", BFS, SPOILS_PATHS, fits_all, {.key = KEY_LATEST_OFFER}},
    {"bfs-uses-costs", BFS, SPOILS_PATHS, fits_all, {.key = KEY_G}},
    {"queue-for-stack", DFS, 0, fits_all, {.key = KEY_EDGES}},
    {"dfs-marks-on-push", DFS, 0, fits_all, {.key = KEY_FIRST_OFFER}},

    {"queued-node-never-improved", BY_COST, SPOILS_PATHS, fits_all, {.route = ROUTE_FIRST}},
    {"priority-not-lowered", BY_COST, SPOILS_PATHS, fits_all, {.route = ROUTE_CHEAPEST_KEY_FIRST}},
    {"cost-overwritten-without-comparing", BY_COST, BOTH, fits_all, {.route = ROUTE_LAST}},
    {"greedy-adds-cost", GREEDY, 0, fits_all, {.key = KEY_G_PLUS_H}},
    {"greedy-adds-cost", GREEDY, 0, fits_all, {.key = KEY_G_PLUS_H, .route = ROUTE_FIRST}},
    {"estimate-not-used", GREEDY | ASTAR, SPOILS_PATHS, fits_all, {.key = KEY_G}},
    {"estimate-not-used", GREEDY, 0, fits_all, {.key = KEY_EDGES}},
    {"dijkstra-uses-estimate", DIJKSTRA, SPOILS_PATHS, fits_all, {.key = KEY_G_PLUS_H}},
    {"cost-not-used", ASTAR, SPOILS_PATHS, fits_all, {.key = KEY_H}},
    {"estimate-overweighted", ASTAR, SPOILS_PATHS, fits_some_weight, {0}},
    {"estimate-added-into-cost", ASTAR, SPOILS_PATHS, fits_all, {.key = KEY_G, .estimate_in_g = true}},
    {"estimate-added-into-cost", ASTAR, SPOILS_PATHS, fits_all, {.estimate_in_g = true}},
    {"estimate-of-wrong-node", GREEDY | ASTAR, SPOILS_PATHS, fits_all, {.estimate_of_parent = true}},
    {"costs-ignored", BY_COST, SPOILS_PATHS, fits_all, {.unit_costs = true}},
    {"priority-is-edge-cost", BY_COST, SPOILS_PATHS, fits_all, {.key_of_last_edge = true}},
    {"highest-key-first", BY_HEAP, SPOILS_PATHS, fits_all, {.highest_first = true}},
    {"ordered-by-node-number", BY_HEAP, SPOILS_PATHS, fits_all, {.key = KEY_NODE_NUMBER}},

    {"infinity-too-small", BY_COST, SPOILS_PATHS, fits_some_infinity, {0}},
    {"zero-cost-edge-ignored", ALL, SPOILS_PATHS, fits_all, {.arcs = ARCS_NOT_FREE}},
    {"parallel-edge-lost", BY_COST, SPOILS_PATHS, fits_all, {.arcs = ARCS_FIRST_OF_PARALLEL}},
    {"parallel-edge-lost", BY_COST, SPOILS_PATHS, fits_all, {.arcs = ARCS_LAST_OF_PARALLEL}},
    {"neighbour-skipped", ALL, SPOILS_PATHS, fits_all, {.arcs = ARCS_BUT_FIRST}},
    {"neighbour-skipped", ALL, SPOILS_PATHS, fits_all, {.arcs = ARCS_BUT_LAST}},
    {"directed-edge-taken-both-ways", ALL, SPOILS_PATHS | INVENTS_EDGES, fits_all, {.arcs = ARCS_BOTH_WAYS}},
    {"visit-called-on-push", ALL & ~DFS, 0, visits_are_pushes, {0}},

    {"stops-at-a-stale-entry", BY_COST, SPOILS_PATHS, ends_at_stale_entry, {0}},
    {"costs-in-float", BY_HEAP, SPOILS_PATHS, confuses_close_keys, {0}},
    {"costs-in-int", BY_COST, BOTH, fits_in_int, {.whole_costs = true}},
    {"priority-truncated", BY_HEAP, SPOILS_PATHS, confuses_near_keys, {0}},
    {"priority-not-lowered", BY_COST, SPOILS_PATHS, loses_lowered_keys, {0}},
};
// clang-format on

void diagnose_order(ExerciseId search, const GPtrArray *evidence, Diagnosis *diagnosis) {
    bool any_wrong = false;
    FOR_EACH (Case, run, evidence) {
        any_wrong = any_wrong || order_is_wrong(search, run);
    }
    if (!any_wrong || evidence->len < LEAST_EVIDENCE) {
        return;
    }
    for (const Mistake *mistake = MISTAKES; mistake < MISTAKES + G_N_ELEMENTS(MISTAKES);
         mistake++) {
        if ((mistake->searches & BIT(search)) != 0 && mistake->test(mistake, search, evidence)) {
            diagnosis->order = mistake->id;
            diagnosis->effects = mistake->effects;
            return;
        }
    }
}
