#include "kinds/search/variant_model.h"

#include "base/each.h"

static Range hull(Range a, Range b) {
    return (Range){fmin(a.low, b.low), fmax(a.high, b.high)};
}

static double key_for(const VariantModel *model, int node, double route, double h) {
    if (model->mistake.key == KEY_NODE_NUMBER) {
        return slips(model, HIGHEST_FIRST) ? -node : node;
    }
    if (model->mistake.key == KEY_ANY) {
        return 0;
    }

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

VariantModel model_begin(Variant mistake, const Exercise *search, const Problem *problem) {
    VariantModel model = {.mistake = mistake,
                          .right = &search->rule,
                          .keyed = rule_with_key(&search->rule, mistake.key),
                          .problem = problem,
                          .nodes = g_new0(ModelNode, (gsize)problem->graph->node_count),
                          .pushes = ints_new()};

    model.nodes[problem->start] = (ModelNode){.waiting = true, .source = -1, .entries = 1};
    return model;
}

void model_clear(VariantModel *model) {
    g_free(model->nodes);
    g_array_unref(model->pushes);
}

static double extend(const VariantModel *model, double g, int to, double cost) {
    g = slips(model, FORGETS_ROUTE) ? 0 : g;
    g += cost + (slips(model, ESTIMATE_IN_G) ? problem_estimate(model->problem, to) : 0);
    return slips(model, WHOLE_COSTS) ? floor(g) : g;
}

/* The code may have added the same fractions in another order, and found either route the cheaper.
 */
static bool ties_but_for_rounding(Range offered, Range known) {
    return offered.low != floor(offered.low) && !clearly_less(offered.low, known.high) &&
           !clearly_less(known.high, offered.low);
}

static void offer_to_visited(VariantModel *model, int node, Range g) {
    ModelNode *to = &model->nodes[node];
    bool has_no_closed_set = slips(model, REPEATS_STALE) && rule_uses_costs(&model->keyed);
    bool reopens = model->right->reopens || model->keyed.reopens || has_no_closed_set ||
                   slips(model, REPEATS_CHEAPER);

    if (reopens && (g.low < to->g.high || ties_but_for_rounding(g, to->g))) {
        /* Code that does not compare routes may have ignored this one. */
        bool compares = model->mistake.route == ROUTE_CHEAPEST;
        to->g = (Range){fmin(g.low, to->g.low), compares ? fmin(g.high, to->g.high) : to->g.high};
        to->may_repeat = true;
        to->entries++;
    }
    to->entries += slips(model, REPEATS_OFFERED);
    to->may_repeat |= slips(model, REPEATS_START) && node == model->problem->start;
}

static void offer_again(VariantModel *model, ModelNode *to, int node, Range g, Range key) {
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
        to->was_lowered |= g.low < to->g.high;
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
    } else if (route == ROUTE_CHEAPEST && ties_but_for_rounding(g, to->g) && g.low >= to->g.high) {
        to->key = hull(to->key, key);
    } else if (route == ROUTE_LAST || (route == ROUTE_CHEAPEST && g.low < to->g.high)) {
        /* The old entry may still be queued, and come out first. */
        bool may_be_kept = route == ROUTE_CHEAPEST && ties_but_for_rounding(g, to->g);
        to->key = may_be_kept ? hull(to->key, key) : (Range){fmin(key.low, to->key.low), key.high};
        to->g = g;
        to->source = model->time;
        to->was_lowered = true;
        ints_add(model->pushes, node);
    }
}

/* Code that has lost one of two parallel edges may still queue a node by that one's cost. */
static Range costs_for_key(const VariantModel *model, int from, int node, double cost) {
    Range costs = {cost, cost};
    ArcRule rule = model->mistake.arcs;
    if (rule == ARCS_FIRST_OF_PARALLEL || rule == ARCS_LAST_OF_PARALLEL) {
        FOR_EACH_ARC (arc, model->problem->graph, from) {
            costs = arc->to == node ? hull(costs, (Range){arc->cost, arc->cost}) : costs;
        }
    }
    return costs;
}

static void offer(VariantModel *model, int from, int node, double cost) {
    const ModelNode *source = &model->nodes[from];
    ModelNode *to = &model->nodes[node];
    double h = problem_estimate(model->problem, slips(model, ESTIMATE_OF_PARENT) ? from : node);
    double step = slips(model, UNIT_COSTS) ? 1 : rule_step(&model->keyed, cost);
    Range g = {extend(model, source->g.low, node, step), extend(model, source->g.high, node, step)};
    Range route = slips(model, KEY_OF_LAST_EDGE) ? costs_for_key(model, from, node, cost) : g;
    Range key = {key_for(model, node, route.low, h), key_for(model, node, route.high, h)};

    /* What an int makes of a huge number is undefined. */
    model->is_lost |= variant_overflows(model->mistake) && fmax(g.high, fabs(key.high)) >= G_MAXINT;

    if (to->visited) {
        offer_to_visited(model, node, g);
        return;
    }

    to->entries++;
    if (to->waiting) {
        offer_again(model, to, node, g, key);
        return;
    }

    *to = (ModelNode){.g = g,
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

void model_visit(VariantModel *model, int node) {
    const Graph *graph = model->problem->graph;
    ModelNode *state = &model->nodes[node];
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
