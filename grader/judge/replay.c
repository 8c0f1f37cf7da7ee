#include "judge/replay.h"

#include "base/each.h"
#include "base/heap.h"

enum { MOST_STEPS_PAST_RUNAWAY = 30 };

typedef struct {
    double g; /* edges, for bfs */
    int chain;
    int spare_visits;
    bool offered;
    bool visited;
    bool lowered;
    bool reopened; /* A* may visit it again, but need not: so it is not in the heap. */
} NodeState;

typedef struct {
    ExerciseId search;
    const Problem *problem;
    NodeState *nodes;
    Heap *frontier;
    int time;
    int longest_chain;
    bool any_lowered;
    bool lowered_was_visited;
    GArray *offers; /* of Offer, when the run is filmed; else NULL */
} Replay;

static double key_of(const Replay *replay, int node) {
    switch (replay->search) {
    case SEARCH_BFS:
    case SEARCH_DIJKSTRA:
        return replay->nodes[node].g;
    case SEARCH_GREEDY:
        return problem_estimate(replay->problem, node);
    case SEARCH_ASTAR:
        return replay->nodes[node].g + problem_estimate(replay->problem, node);
    default:
        return -replay->time;
    }
}

static Replay replay_begin(ExerciseId search, const Problem *problem) {
    int node_count = problem->graph->node_count;
    Replay replay = {.search = search,
                     .problem = problem,
                     .nodes = g_new0(NodeState, (gsize)node_count),
                     .frontier = heap_new(node_count)};
    replay.nodes[problem->start].offered = true;
    heap_set(replay.frontier, problem->start, key_of(&replay, problem->start));
    return replay;
}

static void replay_clear(Replay *replay) {
    g_free(replay->nodes);
    heap_free(replay->frontier);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Replay, replay_clear)

/* Rounding can make g cheaper while f stays equal. A correct test for stale entries then lets both
 * of the node's entries through. */
static void allow_for_rounding(Replay *replay, int node, double g) {
    double estimate = problem_estimate(replay->problem, node);
    if (!clearly_less(g + estimate, replay->nodes[node].g + estimate)) {
        replay->nodes[node].spare_visits++;
    }
}

static void note_offer(const Replay *replay, int node) {
    if (replay->offers != NULL) {
        Offer made = {node, replay->nodes[node].g};
        g_array_append_val(replay->offers, made);
    }
}

static void offer(Replay *replay, const NodeState *from, const Arc *arc) {
    NodeState *to = &replay->nodes[arc->to];
    if (exercise_is_depth_first(replay->search)) {
        if (!to->visited) {
            to->chain = from->chain + 1;
            to->g = from->g + arc->cost;
            note_offer(replay, arc->to);
            heap_set(replay->frontier, arc->to, key_of(replay, arc->to));
        }
        return;
    }
    double g = from->g + (replay->search == SEARCH_BFS ? 1 : arc->cost);
    if (to->offered && (g >= to->g || (to->visited && replay->search != SEARCH_ASTAR))) {
        return;
    }
    if (to->offered && replay->search == SEARCH_ASTAR) {
        allow_for_rounding(replay, arc->to, g);
    }
    to->lowered = to->offered;
    replay->any_lowered |= to->offered;
    to->offered = true;
    to->g = g;
    note_offer(replay, arc->to);
    if (to->visited) {
        to->reopened = true;
    } else {
        heap_set(replay->frontier, arc->to, key_of(replay, arc->to));
    }
}

static void visit(Replay *replay, int node) {
    NodeState *state = &replay->nodes[node];
    if (heap_holds(replay->frontier, node)) {
        heap_remove(replay->frontier, node);
    } else if (state->visited && !state->reopened) {
        state->spare_visits--;
    }
    state->visited = true;
    state->offered = true;
    state->reopened = false;
    replay->lowered_was_visited |= state->lowered;
    replay->time++;
    replay->longest_chain = MAX(replay->longest_chain, state->chain + 1);
    if (node == replay->problem->goal) {
        return;
    }
    FOR_EACH_ARC (arc, replay->problem->graph, node) {
        offer(replay, state, arc);
    }
}

static OrderFault check_visit(const Replay *replay, int node) {
    const NodeState *state = &replay->nodes[node];
    const Heap *frontier = replay->frontier;
    if (replay->nodes[replay->problem->goal].visited) {
        return ORDER_PAST_GOAL;
    }
    if (state->visited && !state->reopened && state->spare_visits == 0) {
        return ORDER_REPEATED;
    }
    if (!state->visited && !heap_holds(frontier, node)) {
        return ORDER_NOT_ON_FRONTIER;
    }
    if (frontier->count == 0 || (replay->search == SEARCH_BFS && node == replay->problem->goal)) {
        return ORDER_LEGAL;
    }
    double key =
        state->visited ? key_of(replay, node) : frontier->entries[frontier->place[node] - 1].key;
    return clearly_less(frontier->entries[0].key, key) ? ORDER_KEY_TOO_HIGH : ORDER_LEGAL;
}

static OrderFault check_ending(const Replay *replay, bool returned_path) {
    int goal = replay->problem->goal;
    if (replay->nodes[goal].visited || replay->frontier->count == 0) {
        return ORDER_LEGAL;
    }
    if (!returned_path || !heap_holds(replay->frontier, goal)) {
        return ORDER_STOPPED_EARLY;
    }
    return check_visit(replay, goal) == ORDER_LEGAL ? ORDER_LEGAL : ORDER_GOAL_TOO_SOON;
}

/* Takes the goal as soon as its key allows. `legal` may be NULL. */
static void finish_legally(Replay *replay, GArray *legal) {
    const Heap *frontier = replay->frontier;
    int goal = replay->problem->goal;
    while (!replay->nodes[goal].visited && frontier->count > 0) {
        int node = check_visit(replay, goal) == ORDER_LEGAL ? goal : frontier->entries[0].item;
        visit(replay, node);
        if (legal != NULL) {
            ints_add(legal, node);
        }
    }
}

Replayed replay_check(ExerciseId search, const Problem *problem, const GArray *visits,
                      bool returned_path) {
    g_auto(Replay) replay = replay_begin(search, problem);
    Replayed result = {.fault = ORDER_LEGAL, .peak_frontier = 1};
    while (result.step < ints_count(visits) &&
           (result.fault = check_visit(&replay, ints_at(visits, result.step))) == ORDER_LEGAL) {
        visit(&replay, ints_at(visits, result.step++));
        result.peak_frontier = MAX(result.peak_frontier, replay.frontier->count);
    }
    if (result.fault == ORDER_LEGAL) {
        result.fault = check_ending(&replay, returned_path);
    }
    if (result.fault == ORDER_KEY_TOO_HIGH || result.fault == ORDER_GOAL_TOO_SOON) {
        int taken =
            result.fault == ORDER_KEY_TOO_HIGH ? ints_at(visits, result.step) : problem->goal;
        result.least_key = replay.frontier->entries[0].key;
        result.excess = key_of(&replay, taken) - result.least_key;
    }
    result.longest_chain = replay.longest_chain;
    result.any_lowered = replay.any_lowered;
    result.lowered_was_visited = replay.lowered_was_visited;
    result.frontier_empty = replay.frontier->count == 0;
    result.passed_lowered =
        !result.frontier_empty && replay.nodes[replay.frontier->entries[0].item].lowered;
    if (search == SEARCH_ASTAR && !problem->consistent) {
        finish_legally(&replay, NULL);
    }
    result.goal_cost = replay.nodes[problem->goal].g;
    return result;
}

static int compare_entries(const void *left, const void *right) {
    const FrontierEntry *a = left;
    const FrontierEntry *b = right;
    return a->key != b->key ? (a->key > b->key) - (a->key < b->key) : a->node - b->node;
}

Correction replay_correct(ExerciseId search, const Problem *problem, const GArray *visits,
                          int legal_steps) {
    g_auto(Replay) replay = replay_begin(search, problem);
    Correction correction = {ints_new(), g_array_new(FALSE, FALSE, sizeof(FrontierEntry))};
    for (int step = 0; step < legal_steps; step++) {
        visit(&replay, ints_at(visits, step));
        ints_add(correction.legal, ints_at(visits, step));
    }
    for (int i = 0; i < replay.frontier->count; i++) {
        HeapEntry waiting = replay.frontier->entries[i];
        FrontierEntry entry = {waiting.item, waiting.key, replay.nodes[waiting.item].g};
        g_array_append_val(correction.frontier, entry);
    }
    g_array_sort(correction.frontier, compare_entries);
    finish_legally(&replay, correction.legal);
    return correction;
}

Film *replay_film(ExerciseId search, Case *run) {
    const GArray *visits = run->trace->visits;
    const Verdict *verdict = &run->verdict;
    g_auto(Replay) replay = replay_begin(search, run->problem);
    Film *film = g_new(Film, 1);
    *film = (Film){.search = search,
                   .run = case_ref(run),
                   .offer_counts = ints_new(),
                   .offers = g_array_new(FALSE, FALSE, sizeof(Offer)),
                   .peak_frontier = 1,
                   .wrong_step = -1,
                   .cost = case_path_cost(run)};
    replay.offers = film->offers;
    for (int step = 0, end = ints_count(visits); step < end; step++) {
        if (film->wrong_step < 0 && check_visit(&replay, ints_at(visits, step)) != ORDER_LEGAL) {
            film->wrong_step = step;
            end = case_returned(run) ? end : MIN(end, step + MOST_STEPS_PAST_RUNAWAY);
        }
        guint before = film->offers->len;
        visit(&replay, ints_at(visits, step));
        ints_add(film->offer_counts, (int)(film->offers->len - before));
        film->peak_frontier = MAX(film->peak_frontier, replay.frontier->count);
    }
    if (verdict->order != ORDER_LEGAL && verdict->order <= ORDER_NOT_PINNED) {
        film->wrong_step = verdict->order_step;
        film->correction = replay_correct(search, run->problem, visits, verdict->order_step);
    }
    return film;
}
