/* Grids barely test how costs are relaxed, so most families are directed graphs.
 *
 * Every draw is its own statement, and only whole numbers are drawn: the cases must not depend on
 * the compiler's order of evaluation, or on the processor. */
#include "course/families.h"

#include "base/each.h"

/* The most that search.h promises. */
enum { LARGEST_NODES = 10000 };

typedef double (*CostDraw)(GRand *random);

static int draw(GRand *random, int least, int most) {
    g_assert(most - least + 1 > 0);
    return least + (int)(g_rand_int(random) % (guint32)(most - least + 1));
}

static bool chance(GRand *random, int percent) {
    return draw(random, 0, 99) < percent;
}

static Problem *draw_grid(GRand *random, int moves, bool weighted, int wall_percent) {
    int width = draw(random, 2, 7);
    int height = draw(random, 2, 6);
    int count = width * height;
    g_autofree char *cells = g_malloc((size_t)count);

    for (int cell = 0; cell < count; cell++) {
        cells[cell] = chance(random, wall_percent) ? CELL_WALL : CELL_OPEN;
        if (weighted && cells[cell] == CELL_OPEN && chance(random, 50)) {
            cells[cell] = (char)draw(random, '2', '9');
        }
    }

    int start = draw(random, 0, count - 1);
    int goal = (start + draw(random, 1, count - 1)) % count;
    cells[start] = cells[goal] = CELL_OPEN;

    /* Manhattan distance overestimates once diagonal moves exist. */
    int heuristic = draw(random, moves == 4 ? HEURISTIC_MANHATTAN : HEURISTIC_EUCLIDEAN,
                         moves == 4 ? HEURISTIC_EUCLIDEAN : HEURISTIC_OCTILE);
    g_autoptr(Graph) grid = graph_from_cells(cells, width, height, moves);
    return problem_on_grid(grid, start, goal, (Heuristic)heuristic);
}

static double small_cost(GRand *random) {
    return draw(random, 1, 9);
}

static double spread_cost(GRand *random) {
    return chance(random, 60) ? draw(random, 1, 3) : draw(random, 4, 30);
}

static double zero_cost(GRand *random) {
    return chance(random, 40) ? 0 : draw(random, 1, 4);
}

static double fractional_cost(GRand *random) {
    return draw(random, 1, 20) / 10.0;
}

/* Sums pass 2^31, and differ by less than a float can tell. */
static double huge_cost(GRand *random) {
    double billions = draw(random, 0, 3) * 1e9;
    return billions + draw(random, 1, 9);
}

static double tiny_cost(GRand *random) {
    return draw(random, 1, 30) / 1e5;
}

static GArray *draw_links(GRand *random, int count, CostDraw cost, bool untidy) {
    GArray *links = links_new();
    int percent = MIN(60, draw(random, 150, 400) / count);
    for (int from = 0; from < count; from++) {
        int turn = draw(random, 0, count - 1);
        for (int i = 0; i < count; i++) {
            int to = (i + turn) % count;
            if ((from == to && !untidy) || !chance(random, percent)) {
                continue;
            }
            links_add(links, from, to, cost(random));
            if (untidy && chance(random, 20)) {
                links_add(links, from, to, cost(random));
            }
        }
    }

    return links;
}

/* Exact costs to the goal, on a copy with cheaper arcs, are consistent. Lowering some of them at
 * random keeps them admissible, and breaks that. */
static double *draw_estimates(GRand *random, int count, const GArray *links, int goal,
                              bool consistent) {
    g_autoptr(GArray) reversed = links_new();
    for (guint i = 0; i < links->len; i++) {
        Link link = g_array_index(links, Link, i);
        double cost = consistent ? link.cost * draw(random, 1, 4) / 4 : link.cost;
        links_add(reversed, link.to, link.from, link.cost == floor(link.cost) ? floor(cost) : cost);
    }

    g_autoptr(Graph) backwards = graph_from_links(count, reversed, NULL);
    double *estimates = graph_costs_from(backwards, goal);
    double highest = 0;
    for (int node = 0; node < count; node++) {
        highest = isinf(estimates[node]) ? highest : fmax(highest, estimates[node]);
    }

    for (int node = 0; node < count; node++) {
        estimates[node] = fmin(estimates[node], highest);
        if (!consistent && chance(random, 50)) {
            estimates[node] = floor(estimates[node] * draw(random, 0, 2) / 4);
        }
    }
    return estimates;
}

static Problem *draw_graph(GRand *random, CostDraw cost, bool untidy, bool consistent) {
    int count = chance(random, 50) ? draw(random, 3, 6) : draw(random, 7, 14);
    g_autoptr(GArray) links = draw_links(random, count, cost, untidy);
    int start = draw(random, 0, count - 1);
    int goal = (start + draw(random, 1, count - 1)) % count;
    g_autofree double *estimates = draw_estimates(random, count, links, goal, consistent);
    g_autoptr(Graph) graph = graph_from_links(count, links, NULL);
    return problem_on_graph(graph, start, goal, estimates);
}

static Problem *draw_plain_grid(GRand *random) {
    return draw_grid(random, 4, false, 20);
}

static Problem *draw_terrain(GRand *random) {
    return draw_grid(random, chance(random, 75) ? 8 : 4, true, 12);
}

static Problem *draw_plain_graph(GRand *random) {
    return draw_graph(random, chance(random, 50) ? small_cost : spread_cost, false, true);
}

static Problem *draw_awkward_graph(GRand *random) {
    static const CostDraw costs[] = {zero_cost, fractional_cost, huge_cost, tiny_cost, spread_cost};
    return draw_graph(random, costs[draw(random, 0, G_N_ELEMENTS(costs) - 1)], true, true);
}

static Problem *draw_inconsistent_graph(GRand *random) {
    return draw_graph(random, spread_cost, false, false);
}

static Problem *draw_any(GRand *random) {
    if (chance(random, 30)) {
        return draw_grid(random, chance(random, 50) ? 8 : 4, true, 35);
    }
    return chance(random, 50) ? draw_plain_graph(random) : draw_awkward_graph(random);
}

/* Each node has a height, and an edge's cost is changed by the difference of its ends'. That adds
 * nothing to a cycle, so none is negative. */
static Problem *draw_negative_graph(GRand *random) {
    int count = draw(random, 4, 10);
    g_autoptr(GArray) links = draw_links(random, count, small_cost, false);
    g_autoptr(GArray) heights = ints_new();
    for (int node = 0; node < count; node++) {
        ints_add(heights, draw(random, 0, 30));
    }

    for (guint i = 0; i < links->len; i++) {
        Link *link = &g_array_index(links, Link, i);
        link->cost += ints_at(heights, link->to) - ints_at(heights, link->from);
    }

    int start = draw(random, 0, count - 1);
    int goal = (start + draw(random, 1, count - 1)) % count;
    g_autoptr(Graph) graph = graph_from_links(count, links, NULL);
    return graph->has_negative_cost ? problem_on_graph(graph, start, goal, NULL)
                                    : draw_negative_graph(random);
}

/* A bushy tree with the goal among its leaves: most nodes wait on the frontier at once. */
static Problem *draw_wide_graph(GRand *random) {
    enum { CHILDREN = 8 };
    g_autoptr(GArray) links = links_new();
    for (int node = 1; node < LARGEST_NODES; node++) {
        links_add(links, (node - 1) / CHILDREN, node, small_cost(random));
    }
    g_autoptr(Graph) graph = graph_from_links(LARGEST_NODES, links, NULL);
    return problem_on_graph(graph, 0, draw(random, LARGEST_NODES / 2, LARGEST_NODES - 1), NULL);
}

/* One chain through nearly every node. Each link also leads to the same four dead ends, so a dive
 * that pushes all neighbours holds more entries than there are nodes. */
static Problem *draw_deep_graph(GRand *random) {
    enum { DEAD_ENDS = 4, GOAL = LARGEST_NODES - DEAD_ENDS - 1 };
    g_autoptr(GArray) links = links_new();
    for (int node = 0; node < GOAL; node++) {
        for (int i = 0; i < DEAD_ENDS; i++) {
            if (i == DEAD_ENDS / 2) {
                links_add(links, node, node + 1, small_cost(random));
            }
            links_add(links, node, GOAL + 1 + i, 1);
        }
    }

    g_autoptr(Graph) graph = graph_from_links(LARGEST_NODES, links, NULL);
    return problem_on_graph(graph, 0, GOAL, NULL);
}

/* Every node but the goal has an edge to every other. Each visit along the cheap chain offers all
 * later nodes a better route, so stale entries outnumber the nodes ten times. */
static Problem *draw_dense_graph(GRand *random) {
    enum { GOAL = 23 };
    g_autoptr(GArray) links = links_new();
    for (int from = 0; from < GOAL; from++) {
        for (int to = 0; to < GOAL; to++) {
            if (to != from) {
                links_add(links, from, to, to == from + 1 ? draw(random, 1, 2) : 3 * (GOAL - from));
            }
        }
    }

    g_autoptr(Graph) graph = graph_from_links(GOAL + 1, links, NULL);
    return problem_on_graph(graph, 0, GOAL, NULL);
}

enum { JUST_ONE = 1, NO_PATH = 2, ABOUT_ESTIMATES = 4, NEGATIVE = 8 };

typedef struct {
    const char *name;
    const char *about;
    Problem *(*draw)(GRand *random);
    unsigned traits;
} Family;

/* A family's place here is part of its seed: add new ones at the end. */
static const Family FAMILIES[] = {
    {"random-grids", "Small grids with walls.", draw_plain_grid, 0},
    {"random-terrain", "Small grids with costs and diagonal moves.", draw_terrain, 0},
    {"random-graphs", "Small directed graphs.", draw_plain_graph, 0},
    {"random-awkward-graphs", "Zero, fractional and huge costs, parallel edges and self-loops.",
     draw_awkward_graph, 0},
    {"random-inconsistent", "Estimates that are admissible but not consistent.",
     draw_inconsistent_graph, ABOUT_ESTIMATES},
    {"random-no-path", "Small grids and graphs whose goal cannot be reached.", draw_any, NO_PATH},
    {"random-wide-graph", "A frontier of thousands of nodes.", draw_wide_graph, JUST_ONE},
    {"random-deep-graph", "A path of thousands of nodes.", draw_deep_graph, JUST_ONE},
    {"random-dense-graph", "A frontier of far more entries than nodes, and no path.",
     draw_dense_graph, JUST_ONE | NO_PATH},
    {"random-negative-costs", "Negative costs, and no negative cycle.", draw_negative_graph,
     NEGATIVE},
};

void families_generate(GPtrArray *scenarios, int seed, int count, bool with_negative_costs) {
    for (guint32 i = 0; i < G_N_ELEMENTS(FAMILIES) && count > 0; i++) {
        const Family *family = &FAMILIES[i];
        if ((family->traits & NEGATIVE) != 0 && !with_negative_costs) {
            continue;
        }

        g_autoptr(GRand) random = g_rand_new_with_seed_array((guint32[]){(guint32)seed, i}, 2);
        Scenario *scenario = scenario_new(family->name);
        scenario->about = g_strdup(family->about);
        scenario->needs_estimates = (family->traits & ABOUT_ESTIMATES) != 0;

        int wanted = (family->traits & JUST_ONE) != 0   ? 1
                     : (family->traits & NEGATIVE) != 0 ? 2 * count
                                                        : count;
        bool solvable = (family->traits & NO_PATH) == 0;
        while ((int)scenario->problems->len < wanted) {
            g_autoptr(Problem) problem = family->draw(random);
            /* A goal beside the start ends most searches before they can go wrong. */
            bool dull = problem->fewest_edges == 1 && chance(random, 75);
            if (problem->solvable == solvable && !dull) {
                g_ptr_array_add(scenario->problems, g_steal_pointer(&problem));
            }
        }
        g_ptr_array_add(scenarios, scenario);
    }
}
