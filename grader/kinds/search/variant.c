#include "kinds/search/variant.h"

#include "base/each.h"
#include "kinds/search/case.h"

/* A search that never ends is judged by its first visits. */
enum { MOST_VISITS_REPLAYED = 600 };

/* The most visits that are tried in working out a search from its pushes. */
enum { MOST_TRIES = 300 };

/* Nobody writes a smaller number than this for infinity. */
enum { LEAST_INFINITY = 90 };

typedef struct {
    Range g;
    Range key; /* without the estimate, if its factor is unknown */
    double h;
    int source; /* the visit that made the latest accepted offer, from 1; 0 if there was none */
    int entries;
    bool waiting;
    bool visited;
    bool may_repeat;
    bool was_lowered;
} NodeState;

typedef struct {
    Variant mistake;
    const Rule *right;
    Rule keyed; /* the rule whose key the mistake follows */
    const Problem *problem;
    NodeState *nodes;
    int time;
    GArray *pushes;
    Unknowns *unknowns;
    bool is_lost; /* From here on, the mistake could lead to anything. */
} Model;

static bool slips(const Model *model, unsigned any) {
    return (model->mistake.slips & any) != 0;
}

Unknowns variant_unknowns(Variant variant) {
    Range factor =
        (variant.slips & WEIGHS_MORE) != 0 ? (Range){1.02, INFINITY} : (Range){0.02, 0.98};
    return (Unknowns){.factor = factor, .limit = {LEAST_INFINITY, INFINITY}};
}

bool variant_has_unknowns(Variant variant) {
    return (variant.slips & (LIMITS_G | LIMITS_KEY | WEIGHS_MORE | WEIGHS_LESS)) != 0;
}

bool variant_merge(Variant *variant, Variant other) {
    if ((variant->key != 0 && other.key != 0) || (variant->route != 0 && other.route != 0) ||
        (variant->arcs != 0 && other.arcs != 0) || (variant->stop != 0 && other.stop != 0)) {
        return false;
    }

    variant->key |= other.key;
    variant->route |= other.route;
    variant->arcs |= other.arcs;
    variant->stop |= other.stop;
    variant->slips |= other.slips;

    /* Then every key is 1, and any order at all would fit. */
    return variant->key != KEY_EDGES || (variant->slips & KEY_OF_LAST_EDGE) == 0;
}

static Range hull(Range a, Range b) {
    return (Range){fmin(a.low, b.low), fmax(a.high, b.high)};
}

static double key_for(const Model *model, int node, double g, double h, double cost) {
    if (model->mistake.key == KEY_NODE_NUMBER) {
        return slips(model, HIGHEST_FIRST) ? -node : node;
    }
    if (model->mistake.key == KEY_ANY) {
        return 0;
    }

    double route = slips(model, KEY_OF_LAST_EDGE) ? cost : g;
    double known_h = slips(model, WEIGHS_MORE | WEIGHS_LESS) ? 0 : h;
    double key = rule_key(&model->keyed, route, known_h, model->time);
    return slips(model, HIGHEST_FIRST) ? -key : key;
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
        return (Rule){ORDERING_BY_KEY, .g_weight = 1, .h_weight = 1, .reopens = true};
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

    model.nodes[problem->start] = (NodeState){.waiting = true, .source = -1, .entries = 1};
    return model;
}

static void model_clear(Model *model) {
    g_free(model->nodes);
    g_array_unref(model->pushes);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Model, model_clear)

static double extend(const Model *model, double g, int to, double cost) {
    g += cost + (slips(model, ESTIMATE_IN_G) ? problem_estimate(model->problem, to) : 0);
    return slips(model, WHOLE_COSTS) ? floor(g) : g;
}

static void offer_to_visited(Model *model, int node, Range g) {
    NodeState *to = &model->nodes[node];
    bool has_no_closed_set = slips(model, REPEATS_STALE) && rule_uses_costs(&model->keyed);
    bool reopens = model->right->reopens || model->keyed.reopens || has_no_closed_set ||
                   slips(model, REPEATS_CHEAPER);

    if (reopens && g.low < to->g.high) {
        /* Code that does not compare routes may have ignored this one. */
        bool compares = model->mistake.route == ROUTE_CHEAPEST;
        to->g = (Range){fmin(g.low, to->g.low), compares ? fmin(g.high, to->g.high) : to->g.high};
        to->may_repeat = true;
        to->entries++;
    }
    to->may_repeat |= slips(model, REPEATS_START) && node == model->problem->start;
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
        bool is_pushed_again = slips(model, REPEATS_CHEAPER) && g.low < to->g.high;
        to->key = is_pushed_again ? hull(to->key, key) : to->key;
        to->g = (Range){fmin(g.low, to->g.low), to->g.high};
    } else if (parallel && (route == ROUTE_FIRST || route == ROUTE_LAST)) {
        to->g = hull(to->g, g);
        to->key = hull(to->key, key);
        if (route == ROUTE_LAST) {
            to->was_lowered = true;
            ints_add(model->pushes, node);
        }
    } else if (route == ROUTE_CHEAPEST_KEY_FIRST) {
        to->g = (Range){fmin(g.low, to->g.low), fmin(g.high, to->g.high)};
        to->key = parallel ? hull(to->key, key) : to->key;
    } else if (route == ROUTE_LAST || (route == ROUTE_CHEAPEST && g.low < to->g.high)) {
        /* The old entry may still be queued, and come out first. */
        to->g = g;
        to->key = (Range){fmin(key.low, to->key.low), key.high};
        to->source = model->time;
        to->was_lowered = true;
        ints_add(model->pushes, node);
    }
}

static void offer(Model *model, int from, int node, double cost) {
    const NodeState *source = &model->nodes[from];
    NodeState *to = &model->nodes[node];
    double h = problem_estimate(model->problem, slips(model, ESTIMATE_OF_PARENT) ? from : node);
    cost = slips(model, UNIT_COSTS) ? 1 : rule_step(&model->keyed, cost);
    Range g = {extend(model, source->g.low, node, cost), extend(model, source->g.high, node, cost)};
    Range key = {key_for(model, node, g.low, h, cost), key_for(model, node, g.high, h, cost)};

    /* What an int makes of a huge number is undefined. */
    model->is_lost |=
        slips(model, WHOLE_COSTS | NEAR_KEYS_TIE) && fmax(g.high, fabs(key.high)) >= G_MAXINT;

    if (to->visited) {
        offer_to_visited(model, node, g);
        return;
    }

    to->entries++;
    if (to->waiting) {
        offer_again(model, to, node, g, key);
        return;
    }

    *to = (NodeState){.g = g,
                      .key = key,
                      .h = h * model->keyed.h_weight,
                      .source = model->time,
                      .entries = 1,
                      .waiting = true};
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
    if (state->visited && !state->may_repeat && slips(model, REPEATS_IDLY)) {
        state->entries--;
        return;
    }
    for (int other = 0; slips(model, FORGETS_FRONTIER) && other < graph->node_count; other++) {
        model->nodes[other].waiting = false;
    }

    state->waiting = state->may_repeat = false;
    state->visited = true;
    state->entries--;
    model->time++;
    if (node == model->problem->goal && slips(model, SKIPS_GOAL)) {
        return;
    }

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

/* The number that the code compares with its infinity. */
static double limited_value(const Model *model, const NodeState *state) {
    return slips(model, LIMITS_KEY) ? state->key.low : state->g.low;
}

/* Whether a waiting node may be one that the code's infinity shut out. */
static bool is_shut_out(const Model *model, const NodeState *state) {
    if (!slips(model, LIMITS_G | LIMITS_KEY) ||
        limited_value(model, state) <= model->unknowns->limit.low) {
        return false;
    }

    Range *limit = &model->unknowns->limit;
    limit->high = fmin(limit->high, limited_value(model, state));
    return true;
}

/* Narrows the factor to those under which `first` may come before `other`, if there are any. */
static bool some_factor_allows(const Model *model, const NodeState *first, const NodeState *other) {
    double rounding = slips(model, CLOSE_KEYS_TIE) ? 1e-5 : 1e-11;
    double room = other->key.high - first->key.low + rounding * (first->key.low + first->h) +
                  slips(model, NEAR_KEYS_TIE);
    double ahead = first->h - other->h;
    Range factor = model->unknowns->factor;

    if (ahead > 0) {
        factor.high = fmin(factor.high, room / ahead);
    } else if (ahead < 0) {
        factor.low = fmax(factor.low, room / ahead);
    }
    if (factor.low > factor.high || (ahead == 0 && room < 0)) {
        return false;
    }

    model->unknowns->factor = factor;
    return true;
}

static bool may_precede(const Model *model, const NodeState *first, const NodeState *other) {
    if (slips(model, WEIGHS_MORE | WEIGHS_LESS)) {
        return some_factor_allows(model, first, other);
    }

    double excess = first->key.low - other->key.high;
    return !clearly_less(other->key.high, first->key.low) ||
           (slips(model, NEAR_KEYS_TIE) && excess < 1) ||
           (slips(model, CLOSE_KEYS_TIE) && excess < 1e-6 * fabs(first->key.low));
}

static bool may_repeat(const Model *model, const NodeState *state) {
    bool is_rounded =
        slips(model, CLOSE_KEYS_TIE) && state->g.low != floor(fmin(state->g.low, 1e7));
    return state->may_repeat || is_rounded || slips(model, REPEATS_OFFERED) ||
           (slips(model, REPEATS_STALE | REPEATS_CHEAPER) && state->entries > 0) ||
           (slips(model, REPEATS_START_AT_ONCE) && model->time == 1);
}

static bool may_visit(const Model *model, int node) {
    const NodeState *state = &model->nodes[node];
    if (state->visited) {
        return may_repeat(model, state);
    }

    bool may_stop_at_sight = model->keyed.ordering == ORDERING_BREADTH_FIRST ||
                             model->right->ordering == ORDERING_BREADTH_FIRST;
    if (!state->waiting || (node == model->problem->goal && may_stop_at_sight)) {
        return state->waiting;
    }

    if (slips(model, LIMITS_G | LIMITS_KEY)) {
        Range *limit = &model->unknowns->limit;
        limit->low = fmax(limit->low, limited_value(model, state));
        if (limit->low >= limit->high) {
            return false;
        }
    }

    for (int number = 0; number < model->problem->graph->node_count; number++) {
        const NodeState *other = &model->nodes[number];
        if (other->waiting && !may_precede(model, state, other) && !is_shut_out(model, other)) {
            return false;
        }
    }
    return true;
}

static bool any_waiting(const Model *model) {
    for (int node = 0; node < model->problem->graph->node_count; node++) {
        if (model->nodes[node].waiting && !is_shut_out(model, &model->nodes[node])) {
            return true;
        }
    }
    return false;
}

static bool is_out_of_rounds(const Model *model) {
    return slips(model, ONE_ROUND_SHORT) && model->time >= model->problem->graph->node_count - 1;
}

static bool holds_stale_entry(const Model *model) {
    for (int node = 0; node < model->problem->graph->node_count; node++) {
        if (model->nodes[node].visited && model->nodes[node].entries > 0 &&
            model->nodes[node].was_lowered) {
            return true;
        }
    }
    return false;
}

/* Some climb only while a neighbour looks better than where they stand. */
static bool is_on_a_peak(const Model *model, int here) {
    FOR_EACH_ARC (arc, model->problem->graph, here) {
        if (model->nodes[arc->to].waiting &&
            problem_estimate(model->problem, arc->to) < problem_estimate(model->problem, here)) {
            return false;
        }
    }
    return rule_uses_estimates(model->right);
}

static bool has_reason_to_end(const Model *model, const GArray *visits) {
    return is_out_of_rounds(model) || (slips(model, ENDS_AT_STALE) && holds_stale_entry(model)) ||
           (slips(model, FORGETS_FRONTIER) && visits->len > 0 &&
            is_on_a_peak(model, ints_at(visits, ints_count(visits) - 1)));
}

static bool fits_step(const Model *model, int node) {
    int goal = model->problem->goal;
    if (model->mistake.stop == STOP_WHEN_EMPTY || goal == NO_GOAL) {
        return may_visit(model, node);
    }

    const NodeState *target = &model->nodes[goal];
    if (model->mistake.stop == STOP_AT_SIGHT && target->waiting &&
        (node == goal || !is_shut_out(model, target))) {
        return node == goal;
    }
    return !target->visited && may_visit(model, node);
}

static bool fits_ending(const Model *model, const Trace *trace) {
    int goal = model->problem->goal;
    bool returned_path = trace->answer->len > 0 || trace->path_state != PATH_READ;
    bool may_stop_at_goal = model->mistake.stop != STOP_WHEN_EMPTY && goal != NO_GOAL;

    if (may_stop_at_goal &&
        (model->nodes[goal].visited || (returned_path && fits_step(model, goal)))) {
        return true;
    }
    return model->problem->start == goal || has_reason_to_end(model, trace->visits) ||
           !any_waiting(model);
}

/* Whether the log, from `step` on and as far as it goes, holds these pushes. */
static bool log_holds(const GArray *log, int step, const GArray *pushes) {
    for (int i = 0; i < ints_count(pushes) && step + i < ints_count(log); i++) {
        if (ints_at(pushes, i) != ints_at(log, step + i)) {
            return false;
        }
    }
    return true;
}

/* Tries each legal visit whose pushes come next in the log. With too many ties to try, it fits. */
static int legal_pushes_from(const Model *model, const Case *run, int step, int *tries_left) {
    const GArray *log = run->trace->visits;
    int count = ints_count(log);
    int node_count = model->problem->graph->node_count;
    bool may_be_cut = !case_returned(run) || model->mistake.stop == STOP_AT_SIGHT;

    if (model->is_lost || *tries_left <= 0 || (step >= count && may_be_cut) ||
        (step == count && fits_ending(model, run->trace))) {
        return count + 1;
    }
    if (step > count || is_out_of_rounds(model)) {
        return MIN(step, count);
    }

    int most = step;
    for (int node = 0; node < node_count && most <= count; node++) {
        bool ends_search = node == model->problem->goal && model->mistake.stop != STOP_WHEN_EMPTY;
        if (ends_search || !model->nodes[node].waiting || !fits_step(model, node)) {
            continue;
        }

        g_auto(Model) trial = *model;
        trial.nodes = g_memdup2(model->nodes, sizeof(NodeState) * (gsize)node_count);
        trial.pushes = ints_new();
        visit(&trial, node);
        if (log_holds(log, step, trial.pushes)) {
            --*tries_left;
            int legal = legal_pushes_from(&trial, run, step + ints_count(trial.pushes), tries_left);
            most = MAX(most, legal);
        }
    }
    return most;
}

/* As variant_legal_steps, where the log holds the pushes and the visits must be worked out. */
static int legal_pushes(Model *model, const Case *run) {
    const GArray *log = run->trace->visits;
    int count = ints_count(log);

    /* Unknown numbers are learnt from visits, and a reopened node may come at any time. */
    if (variant_has_unknowns(model->mistake)) {
        return 0;
    }
    if (!problem_of(run)->consistent && rule_uses_estimates(&model->keyed)) {
        return count + 1;
    }

    int tries_left = MOST_TRIES;
    bool has_start = count > 0 && ints_at(log, 0) == problem_of(run)->start;
    return legal_pushes_from(model, run, has_start, &tries_left);
}

int variant_legal_steps(Variant variant, Unknowns *unknowns, const Exercise *search,
                        const Case *run) {
    g_auto(Model) model = model_begin(variant, search, problem_of(run));
    const GArray *visits = run->trace->visits;
    int count = ints_count(visits);
    model.unknowns = unknowns;
    if (slips(&model, REPORTS_PUSHES)) {
        return legal_pushes(&model, run);
    }

    /* Visits that expand nothing cannot keep a search going for ever. */
    if (slips(&model, REPEATS_IDLY) && run->trace->ending == END_ENDLESS) {
        return 0;
    }

    for (int step = 0; step < count; step++) {
        int node = ints_at(visits, step);
        bool jumps = !model.nodes[node].waiting && !model.nodes[node].visited;
        if (model.is_lost || step == MOST_VISITS_REPLAYED ||
            (jumps && slips(&model, OUTRUNS_FRONTIER) && !any_waiting(&model))) {
            return count + 1;
        }
        if (!fits_step(&model, node)) {
            return step;
        }
        visit(&model, node);
    }

    return count + (model.is_lost || !case_returned(run) || fits_ending(&model, run->trace));
}
