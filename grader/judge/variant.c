#include "judge/variant.h"

#include "base/each.h"

/* A search that never ends is judged by its first visits. */
enum { MOST_VISITS_REPLAYED = 600 };

typedef struct {
    double low;
    double high;
} Range;

typedef struct {
    Range g;
    Range key;
    int source; /* the visit that made the latest accepted offer, from 1; 0 if there was none */
    int entries;
    bool waiting;
    bool visited;
    bool may_repeat;
} NodeState;

typedef struct {
    Variant rule;
    ExerciseId search;
    const Problem *problem;
    NodeState *nodes;
    int time;
    GArray *pushes;
} Replay;

static Range hull(Range a, Range b) {
    return (Range){fmin(a.low, b.low), fmax(a.high, b.high)};
}

static double key_for(const Replay *replay, int from, int node, double g, double cost) {
    const Variant *rule = &replay->rule;
    double h = problem_estimate(replay->problem, rule->estimate_of_parent ? from : node);
    double route = rule->key_of_last_edge ? cost : g;
    double keys[] = {[KEY_EDGES] = g,
                     [KEY_LATEST_OFFER] = -replay->time,
                     [KEY_FIRST_OFFER] = -replay->time,
                     [KEY_G] = route,
                     [KEY_H] = h,
                     [KEY_G_PLUS_H] = route + (1 + rule->extra_weight) * h,
                     [KEY_NODE_NUMBER] = node,
                     [KEY_ANY] = 0};
    return rule->highest_first ? -keys[rule->key] : keys[rule->key];
}

static Replay replay_begin(Variant rule, ExerciseId search, const Problem *problem) {
    static const KeyRule own_keys[SEARCH_COUNT] = {
        KEY_EDGES, KEY_LATEST_OFFER, KEY_LATEST_OFFER, KEY_G, KEY_H, KEY_G_PLUS_H};
    rule.key = rule.key == KEY_OWN ? own_keys[search] : rule.key;
    rule.unit_costs |= rule.key == KEY_EDGES;
    Replay replay = {rule, search,    problem, g_new0(NodeState, (gsize)problem->graph->node_count),
                     0,    ints_new()};
    replay.nodes[problem->start] = (NodeState){.waiting = true, .source = -1, .entries = 1};
    return replay;
}

static void replay_clear(Replay *replay) {
    g_free(replay->nodes);
    g_array_unref(replay->pushes);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Replay, replay_clear)

static double extend(const Replay *replay, double g, int to, double cost) {
    g += cost + (replay->rule.estimate_in_g ? problem_estimate(replay->problem, to) : 0);
    return replay->rule.whole_costs ? floor(g) : g;
}

static void offer_to_visited(Replay *replay, int node, Range g) {
    NodeState *to = &replay->nodes[node];
    RepeatRule repeat = replay->rule.repeat;
    bool reopens = replay->search == SEARCH_ASTAR || repeat == REPEAT_CHEAPER;
    if (reopens && g.low < to->g.high) {
        to->g = (Range){fmin(g.low, to->g.low), fmin(g.high, to->g.high)};
        to->may_repeat = true;
        to->entries++;
    }
    to->may_repeat |=
        repeat == REPEAT_OFFERED || (repeat == REPEAT_START && node == replay->problem->start);
}

static void offer_again(Replay *replay, NodeState *to, int node, Range g, Range key) {
    bool parallel = to->source == replay->time;
    RouteRule route = replay->rule.route;
    if (replay->rule.key == KEY_LATEST_OFFER) {
        to->key = key;
    } else if (replay->rule.key == KEY_FIRST_OFFER || replay->rule.key == KEY_H) {
        to->g = (Range){fmin(g.low, to->g.low), to->g.high};
    } else if (parallel && (route == ROUTE_FIRST || route == ROUTE_LAST)) {
        to->g = hull(to->g, g);
        to->key = hull(to->key, key);
    } else if (route == ROUTE_CHEAPEST_KEY_FIRST) {
        to->g = (Range){fmin(g.low, to->g.low), fmin(g.high, to->g.high)};
        to->key = parallel ? hull(to->key, key) : to->key;
    } else if (route == ROUTE_LAST || (route == ROUTE_CHEAPEST && g.low < to->g.high)) {
        /* The old entry may still be queued, and come out first. */
        to->g = g;
        to->key = (Range){fmin(key.low, to->key.low), key.high};
        to->source = replay->time;
        ints_add(replay->pushes, node);
    }
}

static void offer(Replay *replay, int from, int node, double cost) {
    const NodeState *source = &replay->nodes[from];
    NodeState *to = &replay->nodes[node];
    cost = replay->rule.unit_costs ? 1 : cost;
    Range g = {extend(replay, source->g.low, node, cost),
               extend(replay, source->g.high, node, cost)};
    Range key = {key_for(replay, from, node, g.low, cost),
                 key_for(replay, from, node, g.high, cost)};
    if (replay->rule.infinity > 0 && g.low >= replay->rule.infinity) {
        return;
    }
    if (to->visited) {
        offer_to_visited(replay, node, g);
        return;
    }
    to->entries++;
    if (to->waiting) {
        offer_again(replay, to, node, g, key);
        return;
    }
    *to = (NodeState){.g = g, .key = key, .source = replay->time, .entries = 1, .waiting = true};
    ints_add(replay->pushes, node);
}

static bool is_taken(ArcRule rule, const Arc *arc, const Arc *first, const Arc *end) {
    switch (rule) {
    case ARCS_NOT_FREE:
        return arc->cost > 0;
    case ARCS_BUT_FIRST:
        return arc != first;
    case ARCS_BUT_LAST:
        return arc + 1 != end;
    case ARCS_FIRST_OF_PARALLEL:
    case ARCS_LAST_OF_PARALLEL:
        for (const Arc *other = first; other < end; other++) {
            if (other->to == arc->to &&
                (rule == ARCS_FIRST_OF_PARALLEL ? other < arc : other > arc)) {
                return false;
            }
        }
        return true;
    default:
        return true;
    }
}

static void visit(Replay *replay, int node) {
    const Graph *graph = replay->problem->graph;
    NodeState *state = &replay->nodes[node];
    state->waiting = state->may_repeat = false;
    state->visited = true;
    state->entries--;
    replay->time++;
    FOR_EACH_ARC (arc, graph, node) {
        if (is_taken(replay->rule.arcs, arc, graph->arcs + graph->first[node],
                     graph->arcs + graph->first[node + 1])) {
            offer(replay, node, arc->to, arc->cost);
        }
    }
    for (int other = 0; replay->rule.arcs == ARCS_BOTH_WAYS && other < graph->node_count; other++) {
        if (graph_has_arc(graph, other, node)) {
            offer(replay, node, other, graph_step_cost(graph, other, node));
        }
    }
}

static bool may_visit(const Replay *replay, int node) {
    const Variant *rule = &replay->rule;
    const NodeState *state = &replay->nodes[node];
    if (state->visited) {
        return state->may_repeat || rule->repeat == REPEAT_OFFERED ||
               (rule->repeat >= REPEAT_STALE && state->entries > 0);
    }
    if (!state->waiting || (node == replay->problem->goal && replay->search == SEARCH_BFS)) {
        return state->waiting;
    }
    double key = state->key.low;
    for (int other = 0; other < replay->problem->graph->node_count; other++) {
        if (replay->nodes[other].waiting && clearly_less(replay->nodes[other].key.high, key)) {
            return false;
        }
    }
    return true;
}

static bool any_waiting(const Replay *replay) {
    for (int node = 0; node < replay->problem->graph->node_count; node++) {
        if (replay->nodes[node].waiting) {
            return true;
        }
    }
    return false;
}

static bool fits_step(const Replay *replay, int node) {
    int goal = replay->problem->goal;
    const NodeState *target = &replay->nodes[goal];
    if (replay->rule.stop == STOP_WHEN_EMPTY) {
        return may_visit(replay, node);
    }
    if (replay->rule.stop == STOP_AT_SIGHT && target->waiting) {
        return node == goal;
    }
    return !target->visited && may_visit(replay, node);
}

static bool fits_ending(const Replay *replay, bool returned_path) {
    int goal = replay->problem->goal;
    if (!any_waiting(replay) || replay->rule.stop == STOP_WHEN_EMPTY) {
        return !any_waiting(replay) || replay->problem->start == goal;
    }
    return replay->nodes[goal].visited || (returned_path && fits_step(replay, goal));
}

bool variant_fits(const Variant *variant, ExerciseId search, const Case *run) {
    g_auto(Replay) replay = replay_begin(*variant, search, run->problem);
    const GArray *visits = run->trace->visits;
    for (int step = 0; step < MIN(ints_count(visits), MOST_VISITS_REPLAYED); step++) {
        if (!fits_step(&replay, ints_at(visits, step))) {
            return false;
        }
        visit(&replay, ints_at(visits, step));
    }
    return !case_returned(run) || ints_count(visits) > MOST_VISITS_REPLAYED ||
           fits_ending(&replay, run->trace->path->len > 0 || run->trace->path_state != PATH_READ);
}

/* The one legal next visit, -1 if there is none, or -2 for a tie. A queue takes the oldest. */
static int only_next(const Replay *replay) {
    int next = -1;
    for (int i = -1; i < ints_count(replay->pushes); i++) {
        int node = i < 0 ? replay->problem->start : ints_at(replay->pushes, i);
        if (node == next || !replay->nodes[node].waiting) {
            continue;
        }
        if (replay->search == SEARCH_BFS) {
            return node;
        }
        if (may_visit(replay, node)) {
            if (next >= 0) {
                return -2;
            }
            next = node;
        }
    }
    return next;
}

GArray *variant_pushes(ExerciseId search, const Problem *problem) {
    g_auto(Replay) replay = replay_begin((Variant){0}, search, problem);
    int next = 0;
    while ((next = only_next(&replay)) >= 0 && next != problem->goal) {
        visit(&replay, next);
    }
    return next == -2 ? NULL : g_array_ref(replay.pushes);
}
