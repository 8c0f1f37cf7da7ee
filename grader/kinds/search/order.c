#include "kinds/search/order.h"

#include "base/each.h"
#include "base/heap.h"

enum { MOST_STEPS_PAST_RUNAWAY = 30, STEPS_AHEAD = 8 };

typedef struct {
    double g; /* edges, in breadth-first order */
    int chain;
    int spare_visits;
    bool offered;
    bool visited;
    bool lowered;
    bool reopened; /* It may be visited again, but need not: so it is not in the heap. */
} NodeState;

/* The textbook algorithm, made to follow the visits that it is given. */
typedef struct {
    const Rule *rule;
    const Problem *problem;
    NodeState *nodes;
    Heap *frontier;
    int time;
    int longest_chain;
    bool any_lowered;
    bool lowered_was_visited;
    GArray *offers; /* of Offer, when the run is replayed; else NULL */
} Search;

static double key_of(const Search *search, int node) {
    double h = rule_uses_estimates(search->rule) ? problem_estimate(search->problem, node) : 0;
    return rule_key(search->rule, search->nodes[node].g, h, search->time);
}

static Search search_begin(const Rule *rule, const Problem *problem) {
    int node_count = problem->graph->node_count;
    Search search = {.rule = rule,
                     .problem = problem,
                     .nodes = g_new0(NodeState, (gsize)node_count),
                     .frontier = heap_new(node_count)};

    search.nodes[problem->start].offered = true;
    heap_set(search.frontier, problem->start, key_of(&search, problem->start));
    return search;
}

static void search_clear(Search *search) {
    g_free(search->nodes);
    heap_free(search->frontier);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Search, search_clear)

/* Rounding can make g cheaper while f stays equal. A correct test for stale entries then lets both
 * of the node's entries through. */
static void allow_for_rounding(Search *search, int node, double g) {
    double new_key = rule_key(search->rule, g, problem_estimate(search->problem, node), 0);
    if (!clearly_less(new_key, key_of(search, node))) {
        search->nodes[node].spare_visits++;
    }
}

static void note_offer(const Search *search, int node) {
    if (search->offers != NULL) {
        Offer made = {node, search->nodes[node].g};
        g_array_append_val(search->offers, made);
    }
}

static void offer(Search *search, const NodeState *from, const Arc *arc) {
    NodeState *to = &search->nodes[arc->to];
    if (search->rule->ordering == ORDERING_ANY) {
        return;
    }
    if (search->rule->ordering == ORDERING_DEPTH_FIRST) {
        if (!to->visited) {
            to->chain = from->chain + 1;
            to->g = from->g + arc->cost;
            note_offer(search, arc->to);
            heap_set(search->frontier, arc->to, key_of(search, arc->to));
        }
        return;
    }

    double g = from->g + rule_step(search->rule, arc->cost);
    if (to->offered && (g >= to->g || (to->visited && !search->rule->reopens))) {
        return;
    }
    if (to->offered && search->rule->reopens) {
        allow_for_rounding(search, arc->to, g);
    }

    to->lowered = to->offered;
    search->any_lowered |= to->offered;
    to->offered = true;
    to->g = g;
    note_offer(search, arc->to);
    if (to->visited) {
        to->reopened = true;
    } else {
        heap_set(search->frontier, arc->to, key_of(search, arc->to));
    }
}

static void visit(Search *search, int node) {
    NodeState *state = &search->nodes[node];
    if (heap_holds(search->frontier, node)) {
        heap_remove(search->frontier, node);
    } else if (state->visited && !state->reopened) {
        state->spare_visits--;
    }

    state->visited = true;
    state->offered = true;
    state->reopened = false;
    search->lowered_was_visited |= state->lowered;
    search->time++;
    search->longest_chain = MAX(search->longest_chain, state->chain + 1);

    if (node == search->problem->goal) {
        return;
    }

    FOR_EACH_ARC (arc, search->problem->graph, node) {
        offer(search, state, arc);
    }
}

static bool goal_is_visited(const Search *search) {
    return search->problem->goal != NO_GOAL && search->nodes[search->problem->goal].visited;
}

static OrderFault check_visit(const Search *search, int node) {
    const NodeState *state = &search->nodes[node];
    const Heap *frontier = search->frontier;
    if (search->rule->ordering == ORDERING_ANY) {
        return ORDER_LEGAL;
    }
    if (goal_is_visited(search)) {
        return ORDER_PAST_GOAL;
    }
    if (state->visited && !state->reopened && state->spare_visits == 0) {
        return ORDER_REPEATED;
    }
    if (!state->visited && !heap_holds(frontier, node)) {
        return ORDER_NOT_ON_FRONTIER;
    }

    bool may_stop_at_sight = search->rule->ordering == ORDERING_BREADTH_FIRST;
    if (frontier->count == 0 || (may_stop_at_sight && node == search->problem->goal)) {
        return ORDER_LEGAL;
    }

    double key =
        state->visited ? key_of(search, node) : frontier->entries[frontier->place[node] - 1].key;
    return clearly_less(frontier->entries[0].key, key) ? ORDER_KEY_TOO_HIGH : ORDER_LEGAL;
}

static OrderFault check_ending(const Search *search, bool returned_path) {
    int goal = search->problem->goal;
    if (search->rule->ordering == ORDERING_ANY || goal_is_visited(search) ||
        search->frontier->count == 0) {
        return ORDER_LEGAL;
    }
    if (goal == NO_GOAL || !returned_path || !heap_holds(search->frontier, goal)) {
        return ORDER_STOPPED_EARLY;
    }
    return check_visit(search, goal) == ORDER_LEGAL ? ORDER_LEGAL : ORDER_GOAL_TOO_SOON;
}

/* Takes the goal as soon as its key allows. `legal` may be NULL. */
static void finish_legally(Search *search, GArray *legal) {
    const Heap *frontier = search->frontier;
    int goal = search->problem->goal;
    while (!goal_is_visited(search) && frontier->count > 0) {
        bool takes_goal = goal != NO_GOAL && check_visit(search, goal) == ORDER_LEGAL;
        int node = takes_goal ? goal : frontier->entries[0].item;
        visit(search, node);
        if (legal != NULL) {
            ints_add(legal, node);
        }
    }
}

OrderCheck order_check(const Rule *rule, const Problem *problem, const GArray *visits,
                       bool returned_path) {
    g_auto(Search) search = search_begin(rule, problem);
    OrderCheck result = {.fault = ORDER_LEGAL};
    while (result.step < ints_count(visits) &&
           (result.fault = check_visit(&search, ints_at(visits, result.step))) == ORDER_LEGAL) {
        visit(&search, ints_at(visits, result.step++));
    }

    if (result.fault == ORDER_LEGAL) {
        result.fault = check_ending(&search, returned_path);
    }
    if (result.fault == ORDER_KEY_TOO_HIGH || result.fault == ORDER_GOAL_TOO_SOON) {
        int taken =
            result.fault == ORDER_KEY_TOO_HIGH ? ints_at(visits, result.step) : problem->goal;
        result.least_key = search.frontier->entries[0].key;
        result.excess = key_of(&search, taken) - result.least_key;
    }

    result.longest_chain = search.longest_chain;
    result.any_lowered = search.any_lowered;
    result.lowered_was_visited = search.lowered_was_visited;
    result.frontier_empty = search.frontier->count == 0;
    result.passed_lowered =
        !result.frontier_empty && search.nodes[search.frontier->entries[0].item].lowered;

    if (rule_uses_estimates(rule) && !problem->consistent) {
        finish_legally(&search, NULL);
    }

    result.goal_cost = problem->goal != NO_GOAL ? search.nodes[problem->goal].g : 0;
    return result;
}

int order_peak_frontier(const Rule *rule, const Problem *problem, const GArray *visits) {
    enum { UNSEEN, WAITING, VISITED };
    g_autofree char *states = g_malloc0((gsize)problem->graph->node_count);
    int waiting = 1;
    int peak = 1;
    states[problem->start] = WAITING;

    for (int step = 0; rule->ordering != ORDERING_ANY && step < ints_count(visits); step++) {
        /* On a large map, waiting for the arcs to come from memory would be most of the work. */
        int soon = ints_at(visits, MIN(step + STEPS_AHEAD, ints_count(visits) - 1));
        __builtin_prefetch(&problem->graph->arcs[problem->graph->first[soon]]);
        __builtin_prefetch(&problem->graph->arcs[problem->graph->first[soon + 1]]);

        int node = ints_at(visits, step);
        waiting -= states[node] == WAITING;
        states[node] = VISITED;
        if (node == problem->goal) {
            continue;
        }

        FOR_EACH_ARC (arc, problem->graph, node) {
            bool is_new = states[arc->to] == UNSEEN;
            states[arc->to] = (char)(states[arc->to] + is_new);
            waiting += is_new;
        }
        peak = MAX(peak, waiting);
    }
    return peak;
}

static int compare_entries(const void *left, const void *right) {
    const FrontierEntry *a = left;
    const FrontierEntry *b = right;
    return a->key != b->key ? (a->key > b->key) - (a->key < b->key) : a->node - b->node;
}

Correction order_correct(const Rule *rule, const Problem *problem, const GArray *visits,
                         int legal_steps) {
    g_auto(Search) search = search_begin(rule, problem);
    Correction correction = {ints_new(), g_array_new(FALSE, FALSE, sizeof(FrontierEntry))};
    for (int step = 0; step < legal_steps; step++) {
        visit(&search, ints_at(visits, step));
        ints_add(correction.legal, ints_at(visits, step));
    }

    for (int i = 0; i < search.frontier->count; i++) {
        HeapEntry waiting = search.frontier->entries[i];
        FrontierEntry entry = {waiting.item, waiting.key, search.nodes[waiting.item].g};
        g_array_append_val(correction.frontier, entry);
    }

    g_array_sort(correction.frontier, compare_entries);
    finish_legally(&search, correction.legal);
    return correction;
}

Correction order_correction_of(const Exercise *search, const Case *run) {
    const Verdict *verdict = verdict_of(run);
    if (!case_returned(run) || verdict->order == ORDER_LEGAL ||
        verdict->order >= ORDER_NOT_PINNED) {
        return (Correction){0};
    }
    return order_correct(&search->rule, problem_of(run), run->trace->visits, verdict->order_step);
}

Replay *order_replay(const Exercise *exercise, Case *run) {
    const GArray *visits = run->trace->visits;
    const Verdict *verdict = verdict_of(run);
    g_auto(Search) search = search_begin(&exercise->rule, problem_of(run));
    Replay *replay = g_new(Replay, 1);

    *replay =
        (Replay){.search = exercise,
                 .run = case_ref(run),
                 .offer_counts = ints_new(),
                 .offers = g_array_new(FALSE, FALSE, sizeof(Offer)),
                 .peak_frontier = order_peak_frontier(&exercise->rule, problem_of(run), visits),
                 .wrong_step = -1,
                 .cost = case_path_cost(run)};
    search.offers = replay->offers;

    for (int step = 0, end = ints_count(visits); step < end; step++) {
        if (replay->wrong_step < 0 && check_visit(&search, ints_at(visits, step)) != ORDER_LEGAL) {
            replay->wrong_step = step;
            end = case_returned(run) ? end : MIN(end, step + MOST_STEPS_PAST_RUNAWAY);
        }

        guint before = replay->offers->len;
        if (exercise->rule.ordering != ORDERING_ANY) {
            visit(&search, ints_at(visits, step));
        }
        ints_add(replay->offer_counts, (int)(replay->offers->len - before));
    }

    if (verdict->order != ORDER_LEGAL && verdict->order <= ORDER_NOT_PINNED) {
        replay->wrong_step = verdict->order_step;
        replay->correction =
            order_correct(&exercise->rule, problem_of(run), visits, verdict->order_step);
    }
    return replay;
}
