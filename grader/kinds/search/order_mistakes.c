#include "kinds/search/mistakes.h"

#include "base/each.h"
#include "kinds/search/order.h"

#include <math.h>
#include <string.h>

static OrderCheck check_of(const Exercise *search, const Case *run) {
    return order_check(&search->rule, problem_of(run), run->trace->visits,
                       run->trace->answer->len > 0);
}

bool order_is_wrong(const Exercise *search, const Case *run) {
    if (case_returned(run)) {
        return verdict_of(run)->order != ORDER_LEGAL && verdict_of(run)->order < ORDER_NOT_PINNED;
    }
    return check_of(search, run).step < ints_count(run->trace->visits);
}

static bool any_arc(const Case *run, bool (*holds)(double cost)) {
    const Graph *graph = problem_of(run)->graph;
    for (int i = 0; i < graph->arc_count; i++) {
        if (holds(graph->arcs[i].cost) ||
            holds(problem_estimate(problem_of(run), graph->arcs[i].to))) {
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

static bool every_case(Candidate candidate,
                       bool (*holds)(const Exercise *search, const Case *run)) {
    FOR_EACH (Case, run, candidate.cases) {
        if (!holds(candidate.search, run)) {
            return false;
        }
    }
    return true;
}

static bool fits_all(Candidate candidate) {
    Unknowns unknowns = variant_unknowns(candidate.variant);
    FOR_EACH (Case, run, candidate.cases) {
        if (!variant_fits(candidate.variant, &unknowns, candidate.search, run)) {
            return false;
        }
    }
    return true;
}

/* Rounding can make a route look cheaper, and so mimic the mistake on fractions and huge costs. */
static bool fits_on_plain_costs(Candidate candidate) {
    bool shown = false;
    FOR_EACH (Case, run, candidate.cases) {
        shown = shown || (!any_arc(run, is_huge) && !any_arc(run, is_fractional) &&
                          order_is_wrong(candidate.search, run));
    }
    return shown && fits_all(candidate);
}

static bool fits_in_int(Candidate candidate) {
    bool shown = false;
    FOR_EACH (Case, run, candidate.cases) {
        shown = shown || (!any_arc(run, is_huge) && order_is_wrong(candidate.search, run));
    }
    return shown && fits_all(candidate);
}

/* Ties that are not transitive can add up in a heap, so a few faults may pass 1. */
static bool confuses_near_keys(Candidate candidate) {
    int faults = 0;
    int near = 0;
    FOR_EACH (Case, run, candidate.cases) {
        if (!order_is_wrong(candidate.search, run)) {
            continue;
        }

        /* An int cannot hold a huge key, which spoils the order, but loses no node. */
        if (any_arc(run, is_huge) && verdict_of(run)->order != ORDER_STOPPED_EARLY) {
            continue;
        }

        double excess = check_of(candidate.search, run).excess;
        if (excess == 0 || !any_arc(run, is_fractional)) {
            return false;
        }
        faults++;
        near += excess < 1;
    }

    return faults >= 3 && is_share_of(near, faults, 90);
}

/* Only costs that a float rounds go wrong, and only by as much as it rounds them. */
static bool confuses_close_keys(Candidate candidate) {
    int near_misses = 0;
    FOR_EACH (Case, run, candidate.cases) {
        if (!order_is_wrong(candidate.search, run)) {
            continue;
        }

        OrderCheck check = check_of(candidate.search, run);
        bool near = check.excess > 0 && check.excess < 1e-6 * check.least_key;
        if ((!any_arc(run, is_huge) && !any_arc(run, is_fractional)) ||
            (!near && check.fault != ORDER_REPEATED)) {
            return false;
        }
        near_misses += near;
    }

    return near_misses > 0;
}

static bool reports_no_visit(Candidate candidate) {
    bool finds_paths = false;
    FOR_EACH (Case, run, candidate.cases) {
        if (run->trace->visits->len > 0) {
            return false;
        }
        finds_paths |= run->trace->answer->len > 0 || run->trace->path_state != PATH_READ;
    }
    return finds_paths;
}

static bool does_nothing(const Exercise *search G_GNUC_UNUSED, const Case *run) {
    return run->trace->visits->len == 0 && run->trace->answer->len == 0;
}

/* With no path it reports next to nothing, which tells it from a search that never turns back. */
static bool reports_its_path(const Exercise *search G_GNUC_UNUSED, const Case *run) {
    const GArray *visits = run->trace->visits;
    const GArray *path = run->trace->answer;
    if (path->len == 0) {
        return visits->len <= 1;
    }

    return visits->len > 0 && (visits->len == path->len || visits->len + 1 == path->len) &&
           memcmp(visits->data, path->data, visits->len * sizeof(int)) == 0;
}

/* A search that never gets past the start reports the whole of every path that it finds, too. */
static bool reports_only_paths(Candidate candidate) {
    bool finds_a_long_path = false;
    FOR_EACH (Case, run, candidate.cases) {
        finds_a_long_path |= run->trace->answer->len > 2;
    }
    return finds_a_long_path && every_case(candidate, reports_its_path);
}

/* A visit that is reported on the way back out puts the start last, or leaves it out. */
static bool reports_start_last(Candidate candidate) {
    int shown = 0;

    FOR_EACH (Case, run, candidate.cases) {
        const GArray *visits = run->trace->visits;
        int count = ints_count(visits);
        if (count > 1 && ints_at(visits, 0) == problem_of(run)->start) {
            return false;
        }
        shown += count > 1 && ints_at(visits, count - 1) == problem_of(run)->start;
    }
    return shown >= LEAST_EVIDENCE;
}

static bool never_leaves_start(const Exercise *search G_GNUC_UNUSED, const Case *run) {
    const GArray *visits = run->trace->visits;
    return visits->len == 1 && ints_at(visits, 0) == problem_of(run)->start &&
           run->trace->answer->len == 0 && case_returned(run);
}

/* Every visit is legal, and the search ends early only once some node has two entries. */
static bool ends_at_stale_entry(Candidate candidate) {
    int faults = 0;
    FOR_EACH (Case, run, candidate.cases) {
        if (order_is_wrong(candidate.search, run)) {
            OrderCheck check = check_of(candidate.search, run);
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
    FOR_EACH_ARC (arc, problem_of(run)->graph, ints_at(visits, step)) {
        if (!was_visited(visits, step + 1, arc->to)) {
            best = fmin(best, problem_estimate(problem_of(run), arc->to));
        }
    }
    return best;
}

/* One walk that never turns back, and gives up at the first dead end. */
static bool is_single_walk(const Exercise *search, const Case *run) {
    const Problem *problem = problem_of(run);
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
    return run->trace->answer->len > 0 || isinf(way_on) ||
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
                !graph_has_arc(problem_of(run)->graph, ints_at(chain, depth - 1), node))) {
            depth--;
        }

        if (step > 0 && (depth == 0 || node == problem_of(run)->start)) {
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

/* Old entries on a stack can repeat a node too, but only once for each edge into it. */
static bool repeats_beyond_its_edges(const Case *run) {
    const Graph *graph = problem_of(run)->graph;
    g_autofree int *entries = g_new0(int, (gsize)graph->node_count);

    entries[problem_of(run)->start] = 1;
    for (int i = 0; i < graph->arc_count; i++) {
        entries[graph->arcs[i].to]++;
    }
    for (int step = 0; step < ints_count(run->trace->visits); step++) {
        if (entries[ints_at(run->trace->visits, step)]-- == 0) {
            return true;
        }
    }
    return false;
}

static bool unmarks(Candidate candidate) {
    bool shown = false;
    FOR_EACH (Case, run, candidate.cases) {
        shown = shown || repeats_beyond_its_edges(run);
    }
    return shown && every_case(candidate, tries_simple_paths) &&
           every_case(candidate, errs_only_by_repeating);
}

bool repeats_without_need(const GPtrArray *cases) {
    enum { MOST_STEPS = 100, PLAIN_COST = 100 };

    FOR_EACH (Case, run, cases) {
        const GArray *visits = run->trace->visits;
        for (int step = 1;
             step < MIN(ints_count(visits), MOST_STEPS) && run->type->is_ordinary(run); step++) {
            if (!was_visited(visits, step, ints_at(visits, step))) {
                continue;
            }

            FOR_EACH_ARC (arc, problem_of(run)->graph, ints_at(visits, step - 1)) {
                if (arc->cost < PLAIN_COST && !was_visited(visits, step, arc->to)) {
                    return true;
                }
            }
        }
    }
    return false;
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
static bool never_marks(Candidate candidate) {
    enum { FEW_ARCS = 8 };
    int runaways = 0;
    FOR_EACH (Case, run, candidate.cases) {
        const Graph *graph = problem_of(run)->graph;
        g_autofree char *colours = g_malloc0((size_t)graph->node_count);
        bool has_cycle = reaches_a_cycle_from(graph, problem_of(run)->start, colours);
        bool must_end = !has_cycle && graph->arc_count <= FEW_ARCS;
        if (case_returned(run) ? has_cycle && !problem_of(run)->solvable
                               : must_end && run->trace->ending == END_ENDLESS) {
            return false;
        }
        runaways += !case_returned(run) && order_is_wrong(candidate.search, run);
    }

    return runaways > 0 && every_case(candidate, errs_only_by_repeating) && fits_all(candidate);
}

/* A key lowered in place can hide other nodes behind it, so not every fault is its own. */
static bool loses_lowered_keys(Candidate candidate) {
    int faults = 0;
    int passed_over = 0;
    FOR_EACH (Case, run, candidate.cases) {
        if (order_is_wrong(candidate.search, run)) {
            OrderCheck check = check_of(candidate.search, run);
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
#define RIVAL (IS_RIVAL | SPOILS_PATHS)

// clang-format off
const Mistake MISTAKES[] = {
    {"visits-not-reported", ALL, 0, .fits = reports_no_visit},
    {"does-nothing", ALL, SPOILS_PATHS, .fits_each = does_nothing},
    {"neighbours-never-queued", ALL, SPOILS_PATHS, .fits_each = never_leaves_start},
    {"path-reported-as-visits", ALL, 0, .fits = reports_only_paths},

    {"visit-called-too-late", DEPTH, 0, .fits = reports_start_last},
    {"stops-when-goal-is-discovered", BY_COST, SPOILS_PATHS, .variant = {.stop = STOP_AT_SIGHT}},
    {"no-stop-at-goal", ALL, 0, .variant = {.stop = STOP_WHEN_EMPTY}},
    {"no-stop-at-goal", ALL, 0, .variant = {.stop = STOP_WHEN_EMPTY, .slips = SKIPS_GOAL}},
    {"one-round-short", ALL, SPOILS_PATHS, .variant = {.slips = ONE_ROUND_SHORT}},
    {"visits-unreachable-nodes", ALL, SPOILS_PATHS, .variant = {.slips = OUTRUNS_FRONTIER}},

    {"start-not-marked", ALL, RUNS_AWAY, .variant = {.slips = REPEATS_START}},
    {"start-visited-twice", ALL, 0, .variant = {.slips = REPEATS_START_AT_ONCE}},
    {"costs-in-float", BY_KEY, SPOILS_PATHS, {.slips = CLOSE_KEYS_TIE}, .fits = confuses_close_keys},
    {"stale-entry-expanded", ALL & ~RECURSIVE, RUNS_AWAY, {.slips = REPEATS_STALE}, .fits = fits_on_plain_costs},
    {"stale-entry-expanded", STACK, 0, .variant = {.slips = REPEATS_STALE | REPEATS_IDLY}},
    {"greedy-reopens", H_ONLY, RUNS_AWAY, .variant = {.slips = REPEATS_CHEAPER}},
    {"unmarks-on-return", DEPTH, RUNS_AWAY | IS_LOOSE, .fits = unmarks},
    {"no-visited-set", ALL, RUNS_AWAY | IS_LOOSE, {KEY_ANY, .slips = REPEATS_OFFERED}, .fits = never_marks},
    {"never-backtracks", DEPTH, SPOILS_PATHS, {.slips = FORGETS_FRONTIER}, .fits_each = is_single_walk},
    {"hill-climbing", H_ONLY, SPOILS_PATHS, {.slips = FORGETS_FRONTIER}, .fits_each = is_single_walk},

    {"stack-for-queue", BREADTH, RIVAL, .variant = {.key = KEY_FIRST_OFFER}},
    {"stack-for-queue", BREADTH, RIVAL, .variant = {.key = KEY_LATEST_OFFER}},
    {"bfs-uses-costs", BREADTH, RIVAL, .variant = {.key = KEY_G}},
    {"queue-for-stack", DEPTH, IS_RIVAL, .variant = {.key = KEY_EDGES}},
    {"dfs-marks-on-push", DEPTH, 0, .variant = {.key = KEY_FIRST_OFFER}},
    {"queued-node-never-improved", BY_COST, SPOILS_PATHS, .variant = {.route = ROUTE_FIRST}},
    {"priority-not-lowered", BY_COST, SPOILS_PATHS, .variant = {.route = ROUTE_CHEAPEST_KEY_FIRST}},
    {"cost-overwritten-without-comparing", BY_COST, BOTH, .variant = {.route = ROUTE_LAST}},
    {"greedy-adds-cost", H_ONLY, IS_RIVAL, .variant = {.key = KEY_G_PLUS_H}},
    {"estimate-not-used", H_ONLY | G_AND_H, RIVAL, .variant = {.key = KEY_G}},
    {"estimate-not-used", H_ONLY, IS_RIVAL, .variant = {.key = KEY_EDGES}},
    {"dijkstra-uses-estimate", G_ONLY, RIVAL | USES_ESTIMATES, .variant = {.key = KEY_G_PLUS_H}},
    {"cost-not-used", G_AND_H, RIVAL, .variant = {.key = KEY_H}},
    {"costs-ignored", G_ONLY, RIVAL, .variant = {.key = KEY_EDGES}},
    {ANOTHER_ALGORITHM, G_AND_H, RIVAL, .variant = {.key = KEY_EDGES}},
    {ANOTHER_ALGORITHM, BY_KEY, RIVAL, .variant = {.key = KEY_LATEST_OFFER}},
    {ANOTHER_ALGORITHM, BY_KEY, RIVAL, .variant = {.key = KEY_FIRST_OFFER}},
    {ANOTHER_ALGORITHM, DEPTH, RIVAL, .variant = {.key = KEY_G}},
    {ANOTHER_ALGORITHM, BREADTH | DEPTH | G_ONLY, RIVAL | USES_ESTIMATES, .variant = {.key = KEY_H}},
    {ANOTHER_ALGORITHM, BREADTH | DEPTH, RIVAL | USES_ESTIMATES, .variant = {.key = KEY_G_PLUS_H}},

    {"estimate-overweighted", G_AND_H, SPOILS_PATHS, .variant = {.slips = WEIGHS_MORE}},
    {"estimate-underweighted", G_AND_H, SPOILS_PATHS, .variant = {.slips = WEIGHS_LESS}},
    {"estimate-added-into-cost", G_AND_H, SPOILS_PATHS, .variant = {KEY_G, .slips = ESTIMATE_IN_G}},
    {"estimate-added-into-cost", G_AND_H, SPOILS_PATHS, .variant = {.slips = ESTIMATE_IN_G}},
    {"estimate-of-wrong-node", H_ONLY | G_AND_H, SPOILS_PATHS, .variant = {.slips = ESTIMATE_OF_PARENT}},
    {"costs-ignored", G_AND_H, SPOILS_PATHS, .variant = {.slips = UNIT_COSTS}},
    {"priority-is-edge-cost", BY_COST, SPOILS_PATHS, .variant = {.slips = KEY_OF_LAST_EDGE}},
    {"priority-is-edge-cost", BY_COST, BOTH, .variant = {.slips = FORGETS_ROUTE}},
    {"highest-key-first", BY_KEY, SPOILS_PATHS, .variant = {.slips = HIGHEST_FIRST}},
    {"ordered-by-node-number", ALL, SPOILS_PATHS, .variant = {.key = KEY_NODE_NUMBER}},
    {"infinity-too-small", BY_COST, SPOILS_PATHS, .variant = {.slips = LIMITS_G}},
    {"infinity-too-small", H_ONLY | G_AND_H, SPOILS_PATHS, .variant = {.slips = LIMITS_KEY}},

    {"zero-cost-edge-ignored", ALL, SPOILS_PATHS, .variant = {.arcs = ARCS_NOT_FREE}},
    {"parallel-edge-lost", BY_COST, SPOILS_PATHS, .variant = {.arcs = ARCS_FIRST_OF_PARALLEL}},
    {"parallel-edge-lost", BY_COST, SPOILS_PATHS, .variant = {.arcs = ARCS_LAST_OF_PARALLEL}},
    {"neighbour-skipped", ALL, SPOILS_PATHS, .variant = {.arcs = ARCS_BUT_FIRST}},
    {"neighbour-skipped", ALL, SPOILS_PATHS, .variant = {.arcs = ARCS_BUT_LAST}},
    {"directed-edge-taken-both-ways", ALL, SPOILS_PATHS | INVENTS_EDGES, .variant = {.arcs = ARCS_BOTH_WAYS}},

    {"visit-called-on-push", ALL & ~DEPTH, 0, .variant = {.slips = REPORTS_PUSHES}},
    {"stops-at-a-stale-entry", BY_COST, SPOILS_PATHS, {.slips = ENDS_AT_STALE}, .fits = ends_at_stale_entry},
    {"costs-in-int", BY_COST, BOTH, {.slips = WHOLE_COSTS}, .fits = fits_in_int},
    {"priority-truncated", BY_KEY, SPOILS_PATHS, {.slips = NEAR_KEYS_TIE}, .fits = confuses_near_keys},
    {"priority-not-lowered", BY_COST, SPOILS_PATHS, .fits = loses_lowered_keys},
    {"reports-a-visit-again", ALL, 0, .variant = {.slips = REPEATS_IDLY | REPEATS_OFFERED}},
    {"no-visited-set", BREADTH | BY_KEY, RUNS_AWAY, {.slips = REPEATS_OFFERED}, .fits = never_marks},
    {0},
};
// clang-format on

bool mistake_fits_alone(const Mistake *mistake, const Exercise *search, const GPtrArray *cases) {
    Candidate candidate = {search, cases, mistake->variant};
    if (mistake->fits_each != NULL) {
        return every_case(candidate, mistake->fits_each);
    }
    return mistake->fits != NULL ? mistake->fits(candidate) : fits_all(candidate);
}

const char *rival_title(const Mistake *rival) {
    static const char *const titles[] = {[KEY_EDGES] = "breadth-first search",
                                         [KEY_LATEST_OFFER] = "depth-first search",
                                         [KEY_FIRST_OFFER] = "a search with a stack",
                                         [KEY_G] = "Dijkstra's algorithm",
                                         [KEY_H] = "greedy search",
                                         [KEY_G_PLUS_H] = "A*"};
    return titles[rival->variant.key];
}
