/* A run, drawn in the terminal. */
#include "base/styled_text.h"
#include "kinds/search/case.h"
#include "kinds/search/describe.h"
#include "kinds/search/drawing.h"
#include "kinds/search/replays.h"

#include <string.h>

enum { MOST_COLUMNS = 100, MOST_NAMES_LISTED = 60 };

/* Where cells share a character, the later in this list shows. */
static const char GLYPHS[] = "#.W23456789-o*XGS";

/* A character for each node. `steps` is -1 for the bare map. */
static char *marks_after(const Replay *replay, int steps) {
    const Problem *problem = problem_of(replay->run);
    const Graph *graph = problem->graph;
    const Trace *trace = replay->run->trace;
    char *marks =
        graph->cells != NULL ? g_strdup(graph->cells) : g_strnfill((gsize)graph->node_count, '.');

    for (int step = 0, offer = 0; step < steps; step++) {
        marks[ints_at(trace->visits, step)] = '-';
        for (int end = offer + ints_at(replay->offer_counts, step); offer < end; offer++) {
            marks[g_array_index(replay->offers, Offer, offer).node] = 'o';
        }
    }

    for (int i = 0; steps == ints_count(replay->offer_counts) && i < ints_count(trace->answer);
         i++) {
        if (graph->cells != NULL && graph_has_node(graph, ints_at(trace->answer, i))) {
            marks[ints_at(trace->answer, i)] = '*';
        }
    }

    if (graph->cells != NULL) {
        if (problem->goal != NO_GOAL) {
            marks[problem->goal] = 'G';
        }
        marks[problem->start] = 'S';
        if (replay->wrong_step >= 0 && replay->wrong_step < steps) {
            marks[ints_at(trace->visits, replay->wrong_step)] = 'X';
        }
    }
    return marks;
}

static char glyph_of_block(const Graph *grid, const char *marks, int left, int top, int across,
                           int down) {
    const char *best = GLYPHS;
    int wall_lead = 0;
    for (int y = top; y < MIN(top + down, grid->height); y++) {
        for (int x = left; x < MIN(left + across, grid->width); x++) {
            const char *glyph = strchr(GLYPHS, marks[y * grid->width + x]);
            best = MAX(best, glyph);
            wall_lead += glyph == GLYPHS ? 1 : -1;
        }
    }
    return *(wall_lead > 0 && best < strchr(GLYPHS, '*') ? GLYPHS : best);
}

static Ink ink_of(char glyph) {
    static const char glyphs[] = ".-o*XGS";
    static const Ink inks[] = {INK_FAINT, INK_BLUE, INK_YELLOW, INK_GREEN,
                               INK_RED,   INK_BOLD, INK_BOLD};
    const char *found = strchr(glyphs, glyph);
    return found != NULL ? inks[found - glyphs] : INK_PLAIN;
}

static void draw_grid(StyledText *styled, const Replay *replay, int steps) {
    const Graph *grid = problem_of(replay->run)->graph;
    g_autofree char *marks = marks_after(replay, steps);
    int across = (grid->width + MOST_COLUMNS - 1) / MOST_COLUMNS;
    int down = across > 1 ? 2 * across : 1;
    const char *gap = 2 * grid->width <= MOST_COLUMNS ? " " : "";

    for (int y = 0; y < grid->height; y += down) {
        for (int x = 0; x < grid->width; x += across) {
            char glyph = glyph_of_block(grid, marks, x, y, across, down);
            styled_print(styled, INK_PLAIN, "%s", x == 0 ? "  " : gap);
            styled_print(styled, ink_of(glyph), "%c", glyph);
        }
        styled_print(styled, INK_PLAIN, "\n");
    }

    styled_print(styled, INK_PLAIN, "\n%s\n",
                 steps < 0 ? "S start, G goal, # wall, 2-9 cost to enter"
                           : "- visited, o frontier, * path, X the first illegal visit");
    if (across > 1) {
        styled_print(styled, INK_PLAIN, "Each character stands for %d by %d cells\n", across, down);
    }
}

static void list_nodes(StyledText *styled, const char *label, const Graph *graph,
                       const GArray *nodes, int count) {
    g_autofree char *names = nodes_as_text(graph, nodes, 0, MIN(count, MOST_NAMES_LISTED));
    g_autofree char *line =
        g_strconcat(count == 0 ? "none" : names, count > MOST_NAMES_LISTED ? " ..." : "", NULL);
    text_append_wrapped(styled->out, label, line);
}

static void list_run(StyledText *styled, const Replay *replay, int steps) {
    const Graph *graph = problem_of(replay->run)->graph;
    const Trace *trace = replay->run->trace;
    g_autofree char *marks = marks_after(replay, steps);
    g_autoptr(GArray) waiting = ints_new();

    for (int node = 0; node < graph->node_count; node++) {
        if (marks[node] == 'o' || (steps == 0 && node == problem_of(replay->run)->start)) {
            ints_add(waiting, node);
        }
    }

    list_nodes(styled, "  visits    ", graph, trace->visits, steps);
    if (replay->search->rule.ordering != ORDERING_ANY) {
        list_nodes(styled, "  frontier  ", graph, waiting, ints_count(waiting));
    }
    if (steps == ints_count(replay->offer_counts) && replay->search->has_goal) {
        list_nodes(styled, "  path      ", graph, trace->answer, ints_count(trace->answer));
    }
}

static void add_problem(StyledText *styled, const Replay *replay) {
    const Scenario *scenario = search_case(replay->run)->scenario;
    const Problem *problem = problem_of(replay->run);
    const Graph *graph = problem->graph;
    styled_print(styled, INK_BOLD, "%s", scenario->name);
    if (graph->cells != NULL) {
        styled_print(styled, INK_PLAIN, ": %d by %d, %d-way moves, %s estimates", graph->width,
                     graph->height, graph->moves, HEURISTIC_NAMES[problem->heuristic]);
    }
    if (scenario->problems->len > 1 && problem->goal != NO_GOAL) {
        g_autofree char *from = graph_node_name(graph, problem->start);
        g_autofree char *to = graph_node_name(graph, problem->goal);
        styled_print(styled, INK_PLAIN, "; one of its queries, from %s to %s", from, to);
    }

    styled_print(styled, INK_PLAIN, "\n");
    if (scenario->about != NULL && scenario->about[0] != '\0') {
        text_append_wrapped(styled->out, "", scenario->about);
    }

    styled_print(styled, INK_PLAIN, "\n");
    if (graph->cells != NULL) {
        draw_grid(styled, replay, -1);
    } else {
        g_autofree char *edges = drawing_of_graph(replay->run);
        text_append_indented(styled->out, "  ", edges);
    }
}

char *render_replay(const Replay *replay, const char *who, int steps, bool colour) {
    StyledText styled = {g_string_new(NULL), colour};
    const Problem *problem = problem_of(replay->run);
    g_autofree char *name = text_safe_line(who);
    int count = ints_count(replay->offer_counts);

    steps = MIN(steps, count);
    add_problem(&styled, replay);
    styled_print(&styled, INK_PLAIN, "\n");
    styled_print(&styled, INK_BOLD, "%s", replay->search->name);
    styled_print(&styled, INK_PLAIN, ", run by %s, after %d of %d visits\n\n", name, steps,
                 ints_count(replay->run->trace->visits));
    (problem->graph->cells != NULL ? draw_grid : list_run)(&styled, replay, steps);

    if (!isnan(replay->cost)) {
        styled_print(&styled, INK_PLAIN, "\nThe path costs %.12g, and the least cost is %.12g.\n",
                     replay->cost, problem->least_cost);
    } else if (!problem->solvable && problem->goal != NO_GOAL) {
        styled_print(&styled, INK_PLAIN, "\nThere is no path.\n");
    }

    g_autoptr(GPtrArray) faults = replay_faults(replay);
    FOR_EACH (char, fault, faults) {
        text_append_wrapped(styled.out, "wrong: ", fault);
    }
    return styled_finish(&styled);
}
