#include "diagnose/variant.h"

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
    Variant mistake;
    const Rule *right;
    Rule keyed; /* the rule whose key the mistake follows */
    const Problem *problem;
    NodeState *nodes;
    int time;
    GArray *pushes;
} Model;

static Range hull(Range a, Range b) {
    return (Range){fmin(a.low, b.low), fmax(a.high, b.high)};
}

static double key_for(const Model *model, int from, int node, double g, double cost) {
    const Variant *mistake = &model->mistake;
    if (mistake->key == KEY_NODE_NUMBER) {
        return node;
    }

    double h = problem_estimate(model->problem, mistake->estimate_of_parent ? from : node);
    double route = mistake->key_of_last_edge ? cost : g;
    double key = mistake->key == KEY_ANY ? 0 : rule_key(&model->keyed, route, h, model->time);
    return mistake->highest_first ? -key : key;
}

static Rule rule_with_key(const Rule *right, KeyRule key) {
    switch (key) {
    case KEY_OWN:
        return *right;
    case KEY_EDGES:
        return (Rule){.ordering = ORDERING_BREADTH_FIRST};
    case KEY_LATEST_OFFER:
    case KEY_FIRST_OFFER:
        return (Rule){.ordering = ORDERING_DEPTH_FIRST};
    case KEY_H:
        return (Rule){ORDERING_BY_KEY, .h_weight = 1};
    case KEY_G_PLUS_H:
        return (Rule){ORDERING_BY_KEY, .g_weight = 1, .h_weight = 1};
    default:
        return (Rule){ORDERING_BY_KEY, .g_weight = 1};
    }
}

static Model model_begin(Variant mistake, const Exercise *search, const Problem *problem) {
    Model model = {.mistake = mistake,
                   .right = &search->rule,
                   .keyed = rule_with_key(&search->rule, mistake.key),
                   .problem = problem,
                   .nodes = g_new0(NodeState, (gsize)problem->graph->node_count),
                   .pushes = ints_new()};

    model.keyed.h_weight *= 1 + mistake.extra_weight;
    model.nodes[problem->start] = (NodeState){.waiting = true, .source = -1, .entries = 1};
    return model;
}

static void model_clear(Model *model) {
    g_free(model->nodes);
    g_array_unref(model->pushes);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Model, model_clear)

static double extend(const Model *model, double g, int to, double cost) {
    g += cost + (model->mistake.estimate_in_g ? problem_estimate(model->problem, to) : 0);
    return model->mistake.whole_costs ? floor(g) : g;
}

static void offer_to_visited(Model *model, int node, Range g) {
    NodeState *to = &model->nodes[node];
    RepeatRule repeat = model->mistake.repeat;
    bool reopens = model->right->reopens || repeat == REPEAT_CHEAPER;
    if (reopens && g.low < to->g.high) {
        to->g = (Range){fmin(g.low, to->g.low), fmin(g.high, to->g.high)};
        to->may_repeat = true;
        to->entries++;
    }

    to->may_repeat |=
        repeat == REPEAT_OFFERED || (repeat == REPEAT_START && node == model->problem->start);
}

static void offer_again(Model *model, NodeState *to, int node, Range g, Range key) {
    bool parallel = to->source == model->time;
    RouteRule route = model->mistake.route;
    bool depth_first = model->keyed.ordering == ORDERING_DEPTH_FIRST;
    bool key_ignores_route =
        model->keyed.ordering == ORDERING_BY_KEY && !rule_uses_costs(&model->keyed);

    if (depth_first && model->mistake.key != KEY_FIRST_OFFER) {
        to->key = key;
    } else if (depth_first || key_ignores_route) {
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
        to->source = model->time;
        ints_add(model->pushes, node);
    }
}

static void offer(Model *model, int from, int node, double cost) {
    const NodeState *source = &model->nodes[from];
    NodeState *to = &model->nodes[node];
    cost = model->mistake.unit_costs ? 1 : rule_step(&model->keyed, cost);

    Range g = {extend(model, source->g.low, node, cost), extend(model, source->g.high, node, cost)};
    Range key = {key_for(model, from, node, g.low, cost), key_for(model, from, node, g.high, cost)};
    if (model->mistake.infinity > 0 && g.low >= model->mistake.infinity) {
        return;
    }
    if (to->visited) {
        offer_to_visited(model, node, g);
        return;
    }

    to->entries++;
    if (to->waiting) {
        offer_again(model, to, node, g, key);
        return;
    }

    *to = (NodeState){.g = g, .key = key, .source = model->time, .entries = 1, .waiting = true};
    ints_add(model->pushes, node);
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

static void visit(Model *model, int node) {
    const Graph *graph = model->problem->graph;
    NodeState *state = &model->nodes[node];
    state->waiting = state->may_repeat = false;
    state->visited = true;
    state->entries--;
    model->time++;

    FOR_EACH_ARC (arc, graph, node) {
        if (is_taken(model->mistake.arcs, arc, graph->arcs + graph->first[node],
                     graph->arcs + graph->first[node + 1])) {
            offer(model, node, arc->to, arc->cost);
        }
    }

    for (int other = 0; model->mistake.arcs == ARCS_BOTH_WAYS && other < graph->node_count;
         other++) {
        if (graph_has_arc(graph, other, node)) {
            offer(model, node, other, graph_step_cost(graph, other, node));
        }
    }
}

static bool may_visit(const Model *model, int node) {
    const Variant *mistake = &model->mistake;
    const NodeState *state = &model->nodes[node];
    if (state->visited) {
        return state->may_repeat || mistake->repeat == REPEAT_OFFERED ||
               (mistake->repeat >= REPEAT_STALE && state->entries > 0);
    }
    if (!state->waiting ||
        (node == model->problem->goal && model->right->ordering == ORDERING_BREADTH_FIRST)) {
        return state->waiting;
    }

    double key = state->key.low;
    for (int other = 0; other < model->problem->graph->node_count; other++) {
        if (model->nodes[other].waiting && clearly_less(model->nodes[other].key.high, key)) {
            return false;
        }
    }
    return true;
}

static bool any_waiting(const Model *model) {
    for (int node = 0; node < model->problem->graph->node_count; node++) {
        if (model->nodes[node].waiting) {
            return true;
        }
    }
    return false;
}

static bool fits_step(const Model *model, int node) {
    int goal = model->problem->goal;
    if (model->mistake.stop == STOP_WHEN_EMPTY || goal == NO_GOAL) {
        return may_visit(model, node);
    }

    const NodeState *target = &model->nodes[goal];
    if (model->mistake.stop == STOP_AT_SIGHT && target->waiting) {
        return node == goal;
    }
    return !target->visited && may_visit(model, node);
}

static bool fits_ending(const Model *model, bool returned_path) {
    int goal = model->problem->goal;
    if (!any_waiting(model) || model->mistake.stop == STOP_WHEN_EMPTY || goal == NO_GOAL) {
        return !any_waiting(model) || model->problem->start == goal;
    }
    return model->nodes[goal].visited || (returned_path && fits_step(model, goal));
}

bool variant_fits(const Variant *variant, const Exercise *search, const Case *run) {
    g_auto(Model) model = model_begin(*variant, search, run->problem);
    const GArray *visits = run->trace->visits;
    for (int step = 0; step < MIN(ints_count(visits), MOST_VISITS_REPLAYED); step++) {
        if (!fits_step(&model, ints_at(visits, step))) {
            return false;
        }
        visit(&model, ints_at(visits, step));
    }

    return !case_returned(run) || ints_count(visits) > MOST_VISITS_REPLAYED ||
           fits_ending(&model, run->trace->path->len > 0 || run->trace->path_state != PATH_READ);
}

/* The one legal next visit, -1 if there is none, or -2 for a tie. A queue takes the oldest. */
static int only_next(const Model *model) {
    int next = -1;
    for (int i = -1; i < ints_count(model->pushes); i++) {
        int node = i < 0 ? model->problem->start : ints_at(model->pushes, i);
        if (node == next || !model->nodes[node].waiting) {
            continue;
        }
        if (model->right->ordering == ORDERING_BREADTH_FIRST) {
            return node;
        }
        if (may_visit(model, node)) {
            if (next >= 0) {
                return -2;
            }
            next = node;
        }
    }

    return next;
}

GArray *variant_pushes(const Exercise *search, const Problem *problem) {
    g_auto(Model) model = model_begin((Variant){0}, search, problem);
    int next = 0;
    while ((next = only_next(&model)) >= 0 && next != problem->goal) {
        visit(&model, next);
    }
    return next == -2 ? NULL : g_array_ref(model.pushes);
}
