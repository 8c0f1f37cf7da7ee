/* The classic mistakes that show in the order of visits. The first that fits is named, so the
 * narrow ones come before those that many programs would fit. */
#include "diagnose/diagnosis.h"
#include "diagnose/variant.h"
#include "judge/order.h"

/* The shapes of rule in which a mistake can be made. */
enum {
    BREADTH = 1,
    STACK = 2, /* depth-first, where the code may keep a stack of its own */
    RECURSIVE = 4,
    G_ONLY = 8,
    H_ONLY = 16,
    G_AND_H = 32,
    DEPTH = STACK | RECURSIVE,
    BY_COST = G_ONLY | G_AND_H,
    BY_KEY = BY_COST | H_ONLY,
    ALL = BREADTH | DEPTH | BY_KEY
};

/* With fewer cases than this, too many rules fit by chance. */
enum { LEAST_EVIDENCE = 20 };

typedef struct {
    const Exercise *search;
    const GPtrArray *cases;
    Variant variant; /* the mistake's model */
} Evidence;

/* A mistake fits if its test of the whole evidence holds, or else its test of each case. */
typedef struct {
    const char *id;
    unsigned shapes;
    unsigned effects;
    bool (*fits)(Evidence evidence);
    Variant variant;
    bool (*fits_each)(const Exercise *search, const Case *run);
} Mistake;

static unsigned shape_of(const Rule *rule) {
    if (rule->ordering == ORDERING_BREADTH_FIRST) {
        return BREADTH;
    }
    if (rule->ordering == ORDERING_DEPTH_FIRST) {
        return rule->recursion == RECURSION_REQUIRED ? RECURSIVE : STACK;
    }
    if (!rule_uses_costs(rule)) {
        return H_ONLY;
    }
    return rule_uses_estimates(rule) ? G_AND_H : G_ONLY;
}

static OrderCheck check_of(const Exercise *search, const Case *run) {
    return order_check(&search->rule, run->problem, run->trace->visits, run->trace->path->len > 0);
}

/* Visits that were logged before a crash or a limit count too. */
static bool order_is_wrong(const Exercise *search, const Case *run) {
    if (case_returned(run)) {
        return run->verdict.order != ORDER_LEGAL && run->verdict.order < ORDER_NOT_PINNED;
    }
    return check_of(search, run).step < ints_count(run->trace->visits);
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

static bool every_case(Evidence evidence, bool (*holds)(const Exercise *search, const Case *run)) {
    FOR_EACH (Case, run, evidence.cases) {
        if (!holds(evidence.search, run)) {
            return false;
        }
    }
    return true;
}

static bool fits_all(Evidence evidence) {
    FOR_EACH (Case, run, evidence.cases) {
        if (!variant_fits(&evidence.variant, evidence.search, run)) {
            return false;
        }
    }
    return true;
}

/* Rounding can make a route look cheaper, and so mimic the mistake on fractions and huge costs. */
static bool fits_on_plain_costs(Evidence evidence) {
    bool shown = false;
    FOR_EACH (Case, run, evidence.cases) {
        shown = shown || (!any_arc(run, is_huge) && !any_arc(run, is_fractional) &&
                          order_is_wrong(evidence.search, run));
    }
    return shown && fits_all(evidence);
}

/* What an int makes of a huge cost is undefined, so such cases say nothing. */
static bool fits_in_int(Evidence evidence) {
    int explained = 0;
    FOR_EACH (Case, run, evidence.cases) {
        if (any_arc(run, is_huge)) {
            continue;
        }
        bool wrong = order_is_wrong(evidence.search, run);
        if ((wrong && !any_arc(run, is_fractional)) ||
            !variant_fits(&evidence.variant, evidence.search, run)) {
            return false;
        }
        explained += wrong;
    }

    return explained > 0;
}

/* Ties that are not transitive can add up in a heap, so a few faults may pass 1. */
static bool confuses_near_keys(Evidence evidence) {
    int faults = 0;
    int near = 0;
    FOR_EACH (Case, run, evidence.cases) {
        if (any_arc(run, is_huge) || !order_is_wrong(evidence.search, run)) {
            continue;
        }
        double excess = check_of(evidence.search, run).excess;
        if (excess == 0 || !any_arc(run, is_fractional)) {
            return false;
        }
        faults++;
        near += excess < 1;
    }

    return faults >= 3 && is_share_of(near, faults, 90);
}

/* Only costs that a float rounds go wrong, and only by as much as it rounds them. */
static bool confuses_close_keys(Evidence evidence) {
    int near_misses = 0;
    FOR_EACH (Case, run, evidence.cases) {
        if (!order_is_wrong(evidence.search, run)) {
            continue;
        }

        OrderCheck check = check_of(evidence.search, run);
        bool near = check.excess > 0 && check.excess < 1e-6 * check.least_key;
        if ((!any_arc(run, is_huge) && !any_arc(run, is_fractional)) ||
            (!near && check.fault != ORDER_REPEATED)) {
            return false;
        }
        near_misses += near;
    }

    return near_misses > 0;
}

static bool fits_some_weight(Evidence evidence) {
    static const double weights[] = {1.1, 1.2, 1.25, 1.3, 1.5, 2, 2.5, 3, 4, 5, 10};
    for (size_t i = 0; i < G_N_ELEMENTS(weights); i++) {
        evidence.variant.extra_weight = weights[i] - 1;
        if (fits_all(evidence)) {
            return true;
        }
    }
    return false;
}

static bool fits_some_infinity(Evidence evidence) {
    static const double limits[] = {99,         100, 999,      1e3,       1e6, 1e9,
                                    0x3f3f3f3f, 2e9, G_MAXINT, G_MAXUINT, 1e10};
    for (size_t i = 0; i < G_N_ELEMENTS(limits); i++) {
        evidence.variant.infinity = limits[i];
        if (fits_all(evidence)) {
            return true;
        }
    }
    return false;
}

static bool reports_no_visit(Evidence evidence) {
    bool finds_paths = false;
    FOR_EACH (Case, run, evidence.cases) {
        if (run->trace->visits->len > 0) {
            return false;
        }
        finds_paths |= run->trace->path->len > 0;
    }
    return finds_paths;
}

static bool does_nothing(const Exercise *search G_GNUC_UNUSED, const Case *run) {
    return run->trace->visits->len == 0 && run->trace->path->len == 0;
}

static bool never_leaves_start(const Exercise *search G_GNUC_UNUSED, const Case *run) {
    const GArray *visits = run->trace->visits;
    return visits->len == 1 && ints_at(visits, 0) == run->problem->start &&
           run->trace->path->len == 0 && case_returned(run);
}

/* Every visit is legal, and the search ends early only once some node has two entries. */
static bool ends_at_stale_entry(Evidence evidence) {
    int faults = 0;
    FOR_EACH (Case, run, evidence.cases) {
        if (order_is_wrong(evidence.search, run)) {
            OrderCheck check = check_of(evidence.search, run);
            if (check.step < ints_count(run->trace->visits) || !check.lowered_was_visited) {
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
static bool is_single_walk(const Exercise *search, const Case *run) {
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
            (rule_uses_estimates(&search->rule) && node != problem->goal &&
             clearly_less(best_way_on(run, step - 1), problem_estimate(problem, node)))) {
            return false;
        }
    }

    double way_on = best_way_on(run, count - 1);
    double here = problem_estimate(problem, ints_at(visits, count - 1));
    return run->trace->path->len > 0 || isinf(way_on) ||
           (rule_uses_estimates(&search->rule) && way_on >= here);
}

/* Each visit extends a path from the start, and never to the start or round a self-loop. */
static bool tries_simple_paths(const Exercise *search G_GNUC_UNUSED, const Case *run) {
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

static bool errs_only_by_repeating(const Exercise *search, const Case *run) {
    return !order_is_wrong(search, run) || check_of(search, run).fault == ORDER_REPEATED;
}

static bool unmarks(Evidence evidence) {
    return every_case(evidence, tries_simple_paths) && every_case(evidence, errs_only_by_repeating);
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
static bool never_marks(Evidence evidence) {
    enum { FEW_ARCS = 8 };
    int runaways = 0;
    FOR_EACH (Case, run, evidence.cases) {
        const Graph *graph = run->problem->graph;
        g_autofree char *colours = g_malloc0((size_t)graph->node_count);
        bool has_cycle = reaches_a_cycle_from(graph, run->problem->start, colours);
        bool must_end = !has_cycle && graph->arc_count <= FEW_ARCS;
        if (case_returned(run) ? has_cycle && !run->problem->solvable
                               : must_end && run->trace->ending == END_ENDLESS) {
            return false;
        }
        runaways += !case_returned(run) && order_is_wrong(evidence.search, run);
    }

    return runaways > 0 && every_case(evidence, errs_only_by_repeating) && fits_all(evidence);
}

static bool is_one_round_short(const Exercise *search, const Case *run) {
    int rounds = run->problem->graph->node_count - 1;
    bool stops_there =
        run->verdict.order == ORDER_STOPPED_EARLY && run->verdict.order_step == rounds;
    return ints_count(run->trace->visits) <= rounds &&
           (stops_there || !order_is_wrong(search, run));
}

static bool outruns_frontier(const Exercise *search, const Case *run) {
    OrderCheck check = check_of(search, run);
    return !order_is_wrong(search, run) ||
           (check.fault == ORDER_NOT_ON_FRONTIER && check.frontier_empty);
}

static bool visits_are_pushes(Evidence evidence) {
    int matched = 0;
    FOR_EACH (Case, run, evidence.cases) {
        g_autoptr(GArray) pushes = variant_pushes(evidence.search, run->problem);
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
static bool loses_lowered_keys(Evidence evidence) {
    int faults = 0;
    int passed_over = 0;
    FOR_EACH (Case, run, evidence.cases) {
        if (order_is_wrong(evidence.search, run)) {
            OrderCheck check = check_of(evidence.search, run);
            if (!check.any_lowered ||
                (check.fault != ORDER_KEY_TOO_HIGH && check.fault != ORDER_GOAL_TOO_SOON)) {
                return false;
            }
            faults++;
            passed_over += check.passed_lowered;
        }
    }

    return faults >= 3 && is_share_of(passed_over, faults, 80);
}

#define BOTH (SPOILS_PATHS | RUNS_AWAY)

// clang-format off
static const Mistake MISTAKES[] = {
    {"visits-not-reported", ALL, 0, .fits = reports_no_visit},
    {"does-nothing", ALL, SPOILS_PATHS, .fits_each = does_nothing},
    {"neighbours-never-queued", ALL, SPOILS_PATHS, .fits_each = never_leaves_start},
    {"stops-when-goal-is-discovered", BY_COST, SPOILS_PATHS, fits_all, .variant = {.stop = STOP_AT_SIGHT}},
    {"no-stop-at-goal", ALL, 0, fits_all, .variant = {.stop = STOP_WHEN_EMPTY}},
    {"one-round-short", ALL, SPOILS_PATHS, .fits_each = is_one_round_short},
    {"visits-unreachable-nodes", ALL, SPOILS_PATHS, .fits_each = outruns_frontier},

    {"start-not-marked", ALL, RUNS_AWAY, fits_all, .variant = {.repeat = REPEAT_START}},
    {"stale-entry-expanded", ALL & ~RECURSIVE, RUNS_AWAY, fits_on_plain_costs, .variant = {.repeat = REPEAT_STALE}},
    {"greedy-reopens", H_ONLY, RUNS_AWAY, fits_all, .variant = {.repeat = REPEAT_CHEAPER}},
    {"unmarks-on-return", DEPTH, RUNS_AWAY, .fits = unmarks},
    {"no-visited-set", ALL, RUNS_AWAY, never_marks, .variant = {.key = KEY_ANY, .repeat = REPEAT_OFFERED}},

    {"never-backtracks", DEPTH, SPOILS_PATHS, .fits_each = is_single_walk},
    {"hill-climbing", H_ONLY, SPOILS_PATHS, .fits_each = is_single_walk},
    {"stack-for-queue", BREADTH, SPOILS_PATHS, fits_all, .variant = {.key = KEY_FIRST_OFFER}},
    {"stack-for-queue", BREADTH, SPOILS_PATHS, fits_all, .variant = {.key = KEY_LATEST_OFFER}},
    {"bfs-uses-costs", BREADTH, SPOILS_PATHS, fits_all, .variant = {.key = KEY_G}},
    {"queue-for-stack", DEPTH, 0, fits_all, .variant = {.key = KEY_EDGES}},
    {"dfs-marks-on-push", DEPTH, 0, fits_all, .variant = {.key = KEY_FIRST_OFFER}},

    {"queued-node-never-improved", BY_COST, SPOILS_PATHS, fits_all, .variant = {.route = ROUTE_FIRST}},
    {"priority-not-lowered", BY_COST, SPOILS_PATHS, fits_all, .variant = {.route = ROUTE_CHEAPEST_KEY_FIRST}},
    {"cost-overwritten-without-comparing", BY_COST, BOTH, fits_all, .variant = {.route = ROUTE_LAST}},
    {"greedy-adds-cost", H_ONLY, 0, fits_all, .variant = {.key = KEY_G_PLUS_H}},
    {"greedy-adds-cost", H_ONLY, 0, fits_all, .variant = {.key = KEY_G_PLUS_H, .route = ROUTE_FIRST}},
    {"estimate-not-used", H_ONLY | G_AND_H, SPOILS_PATHS, fits_all, .variant = {.key = KEY_G}},
    {"estimate-not-used", H_ONLY, 0, fits_all, .variant = {.key = KEY_EDGES}},
    {"dijkstra-uses-estimate", G_ONLY, SPOILS_PATHS | USES_ESTIMATES, fits_all, .variant = {.key = KEY_G_PLUS_H}},
    {"cost-not-used", G_AND_H, SPOILS_PATHS, fits_all, .variant = {.key = KEY_H}},
    {"estimate-overweighted", G_AND_H, SPOILS_PATHS, .fits = fits_some_weight},
    {"estimate-underweighted", G_AND_H, SPOILS_PATHS, fits_all, .variant = {.key = KEY_G_PLUS_H}},
    {"estimate-added-into-cost", G_AND_H, SPOILS_PATHS, fits_all, .variant = {.key = KEY_G, .estimate_in_g = true}},
    {"estimate-added-into-cost", G_AND_H, SPOILS_PATHS, fits_all, .variant = {.estimate_in_g = true}},
    {"estimate-of-wrong-node", H_ONLY | G_AND_H, SPOILS_PATHS, fits_all, .variant = {.estimate_of_parent = true}},
    {"costs-ignored", BY_COST, SPOILS_PATHS, fits_all, .variant = {.unit_costs = true}},
    {"priority-is-edge-cost", BY_COST, SPOILS_PATHS, fits_all, .variant = {.key_of_last_edge = true}},
    {"highest-key-first", BY_KEY, SPOILS_PATHS, fits_all, .variant = {.highest_first = true}},
    {"ordered-by-node-number", BY_KEY, SPOILS_PATHS, fits_all, .variant = {.key = KEY_NODE_NUMBER}},

    {"infinity-too-small", BY_COST, SPOILS_PATHS, .fits = fits_some_infinity},
    {"zero-cost-edge-ignored", ALL, SPOILS_PATHS, fits_all, .variant = {.arcs = ARCS_NOT_FREE}},
    {"parallel-edge-lost", BY_COST, SPOILS_PATHS, fits_all, .variant = {.arcs = ARCS_FIRST_OF_PARALLEL}},
    {"parallel-edge-lost", BY_COST, SPOILS_PATHS, fits_all, .variant = {.arcs = ARCS_LAST_OF_PARALLEL}},
    {"neighbour-skipped", ALL, SPOILS_PATHS, fits_all, .variant = {.arcs = ARCS_BUT_FIRST}},
    {"neighbour-skipped", ALL, SPOILS_PATHS, fits_all, .variant = {.arcs = ARCS_BUT_LAST}},
    {"directed-edge-taken-both-ways", ALL, SPOILS_PATHS | INVENTS_EDGES, fits_all, .variant = {.arcs = ARCS_BOTH_WAYS}},
    {"visit-called-on-push", ALL & ~DEPTH, 0, .fits = visits_are_pushes},

    {"stops-at-a-stale-entry", BY_COST, SPOILS_PATHS, .fits = ends_at_stale_entry},
    {"costs-in-float", BY_KEY, SPOILS_PATHS, .fits = confuses_close_keys},
    {"costs-in-int", BY_COST, BOTH, fits_in_int, .variant = {.whole_costs = true}},
    {"priority-truncated", BY_KEY, SPOILS_PATHS, .fits = confuses_near_keys},
    {"priority-not-lowered", BY_COST, SPOILS_PATHS, .fits = loses_lowered_keys},
};
// clang-format on

void diagnose_order(const Exercise *search, const GPtrArray *evidence, Diagnosis *diagnosis) {
    bool any_wrong = false;
    FOR_EACH (Case, run, evidence) {
        any_wrong = any_wrong || order_is_wrong(search, run);
    }

    if (!any_wrong || evidence->len < LEAST_EVIDENCE) {
        return;
    }

    for (const Mistake *mistake = MISTAKES; mistake < MISTAKES + G_N_ELEMENTS(MISTAKES);
         mistake++) {
        if (search->kind == KIND_TRAVERSAL && mistake->variant.stop != STOP_AT_GOAL) {
            continue;
        }

        Evidence held = {search, evidence, mistake->variant};
        if ((mistake->shapes & shape_of(&search->rule)) != 0 &&
            (mistake->fits != NULL ? mistake->fits(held) : every_case(held, mistake->fits_each))) {
            diagnosis->order = mistake->id;
            diagnosis->effects = mistake->effects;
            return;
        }
    }
}
