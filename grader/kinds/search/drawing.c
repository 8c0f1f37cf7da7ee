#include "kinds/search/drawing.h"

#include "base/each.h"
#include "kinds/search/case.h"

#include <string.h>

enum {
    MOST_COLUMNS = 30,
    MOST_ROWS = 20,
    MOST_ARCS_LISTED = 5,
    STEPS_BEFORE = 6,
    STEPS_SHOWN = 10
};

typedef struct {
    const Case *run;
    int wrong_node; /* or -1 */
    bool shows_run;
    bool shows_estimates;
} Picture;

char *nodes_as_text(const Graph *graph, const GArray *nodes, int first, int count) {
    GString *text = g_string_new(NULL);
    for (int i = MAX(first, 0); i < MIN(first + count, ints_count(nodes)); i++) {
        g_autofree char *name = graph_node_name(graph, ints_at(nodes, i));
        g_string_append_printf(text, "%s%s", i > first ? " " : "", name);
    }
    return g_string_free(text, FALSE);
}

static int wrong_node(const Failure *failure) {
    const Case *run = failure->run;
    const Verdict *verdict = verdict_of(run);
    if (failure->criterion != CRITERION_ORDER && verdict->path_step >= 0 && case_returned(run)) {
        return ints_at(run->trace->answer, verdict->path_step);
    }

    bool has_step =
        failure->correction.legal != NULL && verdict->order_step < ints_count(run->trace->visits);
    return has_step ? ints_at(run->trace->visits, verdict->order_step) : -1;
}

static char *marked_cells(const Picture *picture) {
    const Problem *problem = problem_of(picture->run);
    const GArray *path = picture->run->trace->answer;
    char *cells = g_strdup(problem->graph->cells);
    for (int i = 0; picture->shows_run && i < ints_count(path); i++) {
        int node = ints_at(path, i);
        if (graph_has_node(problem->graph, node) && cells[node] == CELL_OPEN) {
            cells[node] = '*';
        }
    }

    if (problem->goal != NO_GOAL) {
        cells[problem->goal] = 'G';
    }
    cells[problem->start] = 'S';
    return cells;
}

static void add_hidden_cost(GString *out, const Graph *grid, int cell) {
    if (g_ascii_isdigit(grid->cells[cell])) {
        g_string_append_printf(out, " (cost %c to enter)", grid->cells[cell]);
    }
}

/* A large grid is cut down to a window round the place that matters. */
static void draw_grid(GString *out, const Picture *picture) {
    const Problem *problem = problem_of(picture->run);
    const Graph *grid = problem->graph;
    g_autofree char *cells = marked_cells(picture);
    int centre = graph_has_node(grid, picture->wrong_node) ? picture->wrong_node : problem->start;
    int columns = MIN(grid->width, MOST_COLUMNS);
    int rows = MIN(grid->height, MOST_ROWS);
    int left = CLAMP(centre % grid->width - columns / 2, 0, grid->width - columns);
    int top = CLAMP(centre / grid->width - rows / 2, 0, grid->height - rows);

    g_string_append(out, "    ");
    for (int x = left; x < left + columns; x++) {
        g_string_append_printf(out, "%3d", x % 100);
    }

    for (int y = top; y < top + rows; y++) {
        g_string_append_printf(out, "\n%4d ", y);
        for (int cell = y * grid->width + left; cell < y * grid->width + left + columns; cell++) {
            g_string_append_printf(out, cell == picture->wrong_node ? "[%c]" : " %c ", cells[cell]);
        }
        g_string_truncate(out, out->len - (out->str[out->len - 1] == ' '));
    }

    g_string_append_printf(out, "\n\n%d-way moves", grid->moves);
    if (picture->shows_estimates) {
        g_string_append_printf(out, ", %s estimates", HEURISTIC_NAMES[problem->heuristic]);
    }

    g_string_append(out, problem->start == problem->goal ? ". S start and goal" : ". S start");
    add_hidden_cost(out, grid, problem->start);
    if (strchr(cells, 'G') != NULL) {
        g_string_append(out, ", G goal");
        add_hidden_cost(out, grid, problem->goal);
    }
    g_string_append(out, strchr(cells, CELL_WALL) != NULL ? ", # wall" : "");
    g_string_append(out, strchr(cells, '*') != NULL ? ", * your path" : "");
    g_string_append(out, strpbrk(cells, "23456789") != NULL ? ", 2-9 cost to enter" : "");
    g_string_append(out, graph_has_node(grid, picture->wrong_node) ? ", [ ] the wrong step" : "");

    if (columns < grid->width || rows < grid->height) {
        g_string_append_printf(out, "\nThis is part of a %d by %d grid", grid->width, grid->height);
    }
    g_string_append(out, "\n");
}

static char *label_of(const Problem *problem, int node) {
    g_autofree char *name = graph_node_name(problem->graph, node);
    return g_strconcat(name, node == problem->start ? " (start)" : "",
                       node == problem->goal ? " (goal)" : "", NULL);
}

static void list_node(GString *out, const Picture *picture, int node, long label_width) {
    const Problem *problem = problem_of(picture->run);
    const Graph *graph = problem->graph;
    int degree = graph->first[node + 1] - graph->first[node];
    g_autofree char *label = label_of(problem, node);

    g_string_append_printf(out, "%s%*s", label, (int)(label_width - g_utf8_strlen(label, -1)), "");
    if (picture->shows_estimates) {
        g_string_append_printf(out, " h %-6.12g", problem_estimate(problem, node));
    }

    for (int i = 0; i < MIN(degree, MOST_ARCS_LISTED); i++) {
        Arc arc = graph->arcs[graph->first[node] + i];
        g_autofree char *to = graph_node_name(graph, arc.to);
        g_string_append_printf(out, "%s%s (cost %.12g)", i == 0 ? " -> " : ", ", to, arc.cost);
    }

    if (degree > MOST_ARCS_LISTED) {
        g_string_append_printf(out, ", and %d more", degree - MOST_ARCS_LISTED);
    }
    g_string_append(out, degree == 0 ? " no edges out\n" : "\n");
}

/* Where not all fit, the nodes without edges give way. */
static void list_graph(GString *out, const Picture *picture) {
    const Problem *problem = problem_of(picture->run);
    const Graph *graph = problem->graph;
    int listed[MOST_ROWS];
    int count = 0;
    long label_width = 14;

    for (int node = 0; node < graph->node_count && count < MOST_ROWS; node++) {
        if (graph->node_count <= MOST_ROWS || graph->first[node + 1] > graph->first[node] ||
            node == problem->start || node == problem->goal) {
            g_autofree char *label = label_of(problem, node);
            label_width = MAX(label_width, g_utf8_strlen(label, -1));
            listed[count++] = node;
        }
    }

    for (int i = 0; i < count; i++) {
        list_node(out, picture, listed[i], label_width);
    }

    if (count < graph->node_count) {
        g_string_append_printf(out, "and %d more nodes%s\n", graph->node_count - count,
                               count < MOST_ROWS ? " with no edges out" : "");
    }
}

/* Returns the column at which the node `marked` begins. */
static long list_nodes(GString *out, const char *label, const Graph *graph, const GArray *nodes,
                       int marked) {
    int first = MAX(marked - STEPS_BEFORE, 0);
    g_autofree char *before = nodes_as_text(graph, nodes, first, marked - first);
    g_autofree char *all = nodes_as_text(graph, nodes, first, STEPS_SHOWN);
    g_autofree char *lead = g_strdup_printf("%-15s%s", label, first > 0 ? "... " : "");
    g_string_append_printf(out, "%s%s%s\n", lead, nodes->len == 0 ? "none" : all,
                           first + STEPS_SHOWN < ints_count(nodes) ? " ..." : "");
    return (long)strlen(lead) + g_utf8_strlen(before, -1) + (marked > first);
}

static void list_runs(GString *out, const Failure *failure) {
    const Case *run = failure->run;
    const Graph *graph = problem_of(run)->graph;
    const GArray *legal = failure->correction.legal;
    int step = legal != NULL ? verdict_of(run)->order_step : 0;
    g_string_append_c(out, '\n');

    long column = list_nodes(out, "your visits", graph, run->trace->visits, step);
    if (legal != NULL) {
        g_string_append_printf(out, "%*s^ step %d is %s\n", (int)column, "", step + 1,
                               step < ints_count(run->trace->visits) ? "the first wrong one"
                                                                     : "missing");
        list_nodes(out, "a legal order", graph, legal, step);
    }
    if (case_returned(run) && run->trace->path_state == PATH_READ &&
        problem_of(run)->goal != NO_GOAL) {
        list_nodes(out, "your path", graph, run->trace->answer, MAX(verdict_of(run)->path_step, 0));
    }
}

char *drawing_of_failure(const Failure *failure, const Exercise *search) {
    const Case *run = failure->run;
    if (!failure->has_counterexample && wrong_node(failure) < 0 &&
        verdict_of(run)->order == ORDER_LEGAL) {
        return NULL;
    }

    GString *out = g_string_new(NULL);

    Picture picture = {run, wrong_node(failure),
                       failure->criterion != CRITERION_MEMORY && !trace_timed_out(run->trace),
                       rule_uses_estimates(&search->rule) || failure->about_estimates};
    if (problem_of(run)->graph->cells != NULL) {
        draw_grid(out, &picture);
    } else {
        list_graph(out, &picture);
    }
    if (picture.shows_run) {
        list_runs(out, failure);
    }
    return g_string_free(out, FALSE);
}

char *drawing_of_graph(const Case *run) {
    GString *out = g_string_new(NULL);
    list_graph(out, &(Picture){.run = run, .shows_estimates = problem_of(run)->estimates != NULL});
    return g_string_free(out, FALSE);
}

char *node_key_text(const Graph *graph) {
    enum { MOST_IN_KEY = 26 };
    if (graph->cells != NULL) {
        return g_strdup_printf("in your code, the cell (x,y) is node y * %d + x", graph->width);
    }

    GString *key = g_string_new("in your code, ");
    for (int node = 0; node < MIN(graph->node_count, MOST_IN_KEY); node++) {
        g_autofree char *name = graph_node_name(graph, node);
        g_string_append_printf(key, node == 0 ? "%s is node %d" : ", %s is %d", name, node);
    }
    g_string_append(key, graph->node_count > MOST_IN_KEY ? ", and so on" : "");
    return g_string_free(key, FALSE);
}
