#include "kinds/search/simplify.h"

/* A graph problem that can be edited. */
typedef struct {
    int node_count;
    int start;
    int goal;
    GArray *links;
    double *estimates;
} Draft;

static Draft draft_of(const Problem *problem) {
    const Graph *graph = problem->graph;
    Draft draft = {graph->node_count, problem->start, problem->goal, graph_links(graph),
                   g_new0(double, (gsize)graph->node_count)};
    for (int node = 0; node < graph->node_count; node++) {
        draft.estimates[node] = problem_estimate(problem, node);
    }
    return draft;
}

/* Lowers estimates until none drops by more than the cost of an arc. */
static void make_consistent(Draft *draft) {
    for (bool changed = true; changed;) {
        changed = false;
        for (guint i = 0; i < draft->links->len; i++) {
            Link link = g_array_index(draft->links, Link, i);
            if (clearly_less(link.cost + draft->estimates[link.to], draft->estimates[link.from])) {
                draft->estimates[link.from] = link.cost + draft->estimates[link.to];
                changed = true;
            }
        }
    }
}

/* Consumes the draft. */
static void publish(Draft draft, const Problem *original, GPtrArray *simpler) {
    double at_goal = draft.goal != NO_GOAL ? draft.estimates[draft.goal] : 0;
    for (int node = 0; node < draft.node_count; node++) {
        draft.estimates[node] = fmax(draft.estimates[node] - at_goal, 0);
    }

    if (original->consistent) {
        make_consistent(&draft);
    }

    bool any_estimate = false;
    for (int node = 0; node < draft.node_count; node++) {
        any_estimate |= draft.estimates[node] > 0;
    }

    g_autoptr(Graph) graph = graph_from_links(draft.node_count, draft.links, NULL);
    g_ptr_array_add(simpler, problem_on_graph(graph, draft.start, draft.goal,
                                              any_estimate ? draft.estimates : NULL));
    g_array_unref(draft.links);
    g_free(draft.estimates);
}

static int renumber(int node, int first, int count) {
    return node >= first ? node - count : node;
}

static void drop_nodes(Draft *draft, int first, int count) {
    guint kept = 0;
    for (guint i = 0; i < draft->links->len; i++) {
        Link link = g_array_index(draft->links, Link, i);
        if ((link.from < first || link.from >= first + count) &&
            (link.to < first || link.to >= first + count)) {
            g_array_index(draft->links, Link, kept++) = (Link){
                renumber(link.from, first, count), renumber(link.to, first, count), link.cost};
        }
    }

    g_array_set_size(draft->links, kept);
    draft->node_count -= count;
    for (int node = first; node < draft->node_count; node++) {
        draft->estimates[node] = draft->estimates[node + count];
    }

    draft->start = renumber(draft->start, first, count);
    draft->goal = renumber(draft->goal, first, count);
}

static bool is_end(const Problem *problem, int first, int count) {
    return (problem->start >= first && problem->start < first + count) ||
           (problem->goal >= first && problem->goal < first + count);
}

static void drop_chunks(const Problem *problem, GPtrArray *simpler) {
    int nodes = problem->graph->node_count;
    /* Each try is a copy of the graph, and the budget allows few runs of a large one. */
    int most_parts = nodes > 4000 ? 8 : 16;
    int least = nodes > SIMPLIFY_ONE_BY_ONE_NODES ? nodes / most_parts : 1;
    for (int count = MAX(nodes / 3, 1); count >= least; count /= 2) {
        for (int first = 0; first + count <= nodes; first += count) {
            if (!is_end(problem, first, count)) {
                Draft draft = draft_of(problem);
                drop_nodes(&draft, first, count);
                publish(draft, problem, simpler);
            }
        }
    }
}

/* Routes through the node become direct arcs, in the place of the arcs that led to it. Those that
 * add nothing are left out, or the arcs would multiply. */
static void bypass(const Problem *problem, int node, GPtrArray *simpler) {
    Draft draft = draft_of(problem);
    g_autoptr(GArray) old = draft.links;
    draft.links = links_new();
    for (guint i = 0; i < old->len; i++) {
        Link link = g_array_index(old, Link, i);
        g_array_append_val(draft.links, link);
        FOR_EACH_ARC (arc, problem->graph, node) {
            bool is_new =
                link.to == node && link.from != arc->to &&
                link.cost + arc->cost < graph_step_cost(problem->graph, link.from, arc->to);
            if (is_new && link.cost + arc->cost <= 1e11) {
                links_add(draft.links, link.from, arc->to, link.cost + arc->cost);
            }
        }
    }

    drop_nodes(&draft, node, 1);
    publish(draft, problem, simpler);
}

/* The node takes over as the start or the goal, and the old one goes. */
static void replace_end(const Problem *problem, int node, bool start, GPtrArray *simpler) {
    Draft draft = draft_of(problem);
    *(start ? &draft.start : &draft.goal) = node;
    drop_nodes(&draft, start ? problem->start : problem->goal, 1);
    publish(draft, problem, simpler);
}

static void drop_links(const Problem *problem, GPtrArray *simpler) {
    int arcs = problem->graph->arc_count;
    int least = problem->graph->node_count > SIMPLIFY_ONE_BY_ONE_NODES ? MAX(arcs / 16, 1) : 1;
    for (int count = MAX(arcs / 4, 1); count >= least; count /= 2) {
        for (int first = 0; first + count <= arcs; first += count) {
            Draft draft = draft_of(problem);
            g_array_remove_range(draft.links, (guint)first, (guint)count);
            publish(draft, problem, simpler);
        }
    }
}

/* How hard a number is to read: fractions are worst, then size, and 1 is plainer than 0. */
static double awkwardness(double value) {
    if (value != floor(value)) {
        return value + (value * 2 == floor(value * 2) ? 1e12 : 2e12);
    }
    return value == 0 ? 1.5 : value;
}

static int plainer_values(double value, bool zero_is_best, double plainer[8]) {
    const double choices[] = {zero_is_best ? 0 : 1,
                              2,
                              floor(value / 1e9) * 1e9,
                              floor(value / 2),
                              floor(value),
                              ceil(value),
                              0.5,
                              value - 1};
    int count = 0;

    for (size_t i = 0; i < G_N_ELEMENTS(choices); i++) {
        bool simpler = zero_is_best
                           ? choices[i] < value &&
                                 (choices[i] == 0 || awkwardness(choices[i]) < awkwardness(value))
                           : awkwardness(choices[i]) < awkwardness(value);
        if (simpler && choices[i] >= 0 && (i + 1 < G_N_ELEMENTS(choices) || value <= 10)) {
            plainer[count++] = choices[i];
        }
    }

    return count;
}

static void flatten(const Problem *problem, GPtrArray *simpler) {
    const Graph *graph = problem->graph;
    if (problem->estimates != NULL) {
        Draft draft = draft_of(problem);
        for (int node = 0; node < draft.node_count; node++) {
            draft.estimates[node] = 0;
        }
        publish(draft, problem, simpler);
    }

    Draft draft = draft_of(problem);
    bool changed = false;
    for (int i = 0; i < graph->arc_count; i++) {
        changed |= graph->arcs[i].cost != 1;
        g_array_index(draft.links, Link, i).cost = 1;
    }

    publish(draft, problem, simpler);
    if (!changed) {
        g_ptr_array_remove_index(simpler, simpler->len - 1);
    }
}

static void simplify_numbers(const Problem *problem, GPtrArray *simpler) {
    const Graph *graph = problem->graph;
    double plainer[8];
    for (int i = 0; i < graph->arc_count; i++) {
        for (int k = 0, count = plainer_values(graph->arcs[i].cost, false, plainer); k < count;
             k++) {
            Draft draft = draft_of(problem);
            g_array_index(draft.links, Link, i).cost = plainer[k];
            publish(draft, problem, simpler);
        }
    }

    for (int node = 0; node < graph->node_count; node++) {
        for (int k = 0, count = plainer_values(problem_estimate(problem, node), true, plainer);
             k < count; k++) {
            Draft draft = draft_of(problem);
            draft.estimates[node] = plainer[k];
            publish(draft, problem, simpler);
        }
    }
}

static void simplify_graph(const Problem *problem, SimplifyStage stage, GPtrArray *simpler) {
    const Graph *graph = problem->graph;
    bool is_small = graph->node_count <= SIMPLIFY_ONE_BY_ONE_NODES && graph->arc_count <= 500;
    if (stage == SIMPLIFY_ARCS && (is_small || graph->node_count > SIMPLIFY_ONE_BY_ONE_NODES)) {
        drop_links(problem, simpler);
    } else if (stage == SIMPLIFY_NUMBERS && is_small) {
        flatten(problem, simpler);
        simplify_numbers(problem, simpler);
    } else if (stage == SIMPLIFY_NODES) {
        drop_chunks(problem, simpler);
        for (int node = 0; is_small && node < graph->node_count; node++) {
            if (!is_end(problem, node, 1) && problem->start != problem->goal) {
                bypass(problem, node, simpler);
                replace_end(problem, node, true, simpler);
                if (problem->goal != NO_GOAL) {
                    replace_end(problem, node, false, simpler);
                }
            }
        }
    }
}

GPtrArray *simplify(const Problem *problem, SimplifyStage stage) {
    GPtrArray *simpler = problems_new();
    (problem->graph->cells != NULL ? simplify_grid : simplify_graph)(problem, stage, simpler);
    return simpler;
}
