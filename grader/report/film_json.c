/* A large replay is a million numbers, so they are printed directly and not built as a tree. */
#include "report/film_json.h"

#include "base/each.h"
#include "base/text.h"
#include "report/notes.h"

#include <jansson.h>
#include <stdlib.h>

void json_append_text(GString *out, const char *text) {
    g_autofree char *safe = text_safe(text, -1);
    json_auto_t *string = json_string(safe);
    char *quoted = json_dumps(string, JSON_ENCODE_ANY);
    for (const char *at = quoted; *at != '\0'; at++) {
        out = *at == '<' ? g_string_append(out, "\\u003c") : g_string_append_c(out, *at);
    }
    free(quoted);
}

static void append_comma(GString *out) {
    g_string_append(out, out->str[out->len - 1] != '[' ? "," : "");
}

static void append_number(GString *out, double value) {
    g_string_append_printf(out, isfinite(value) ? "%.12g" : "null",
                           fabs(value) < 1 ? value : round(value * 1000) / 1000);
}

static void append_ints(GString *out, const char *key, const GArray *ints, int count) {
    g_string_append_printf(out, "\"%s\":[", key);
    for (int i = 0; i < count; i++) {
        g_string_append_printf(out, i > 0 ? ",%d" : "%d", ints_at(ints, i));
    }
    g_string_append(out, "],");
}

static void append_graph(GString *out, const Problem *problem) {
    const Graph *graph = problem->graph;
    g_string_append(out, "\"names\":[");
    for (int node = 0; node < graph->node_count; node++) {
        g_autofree char *name = graph_node_name(graph, node);
        append_comma(out);
        json_append_text(out, name);
    }
    g_string_append(out, "],\"arcs\":[");
    for (int node = 0; node < graph->node_count; node++) {
        FOR_EACH_ARC (arc, graph, node) {
            append_comma(out);
            g_string_append_printf(out, "[%d,%d,%.12g]", node, arc->to, arc->cost);
        }
    }
    g_string_append(out, "],\"estimates\":[");
    for (int node = 0; node < graph->node_count; node++) {
        append_comma(out);
        append_number(out, problem_estimate(problem, node));
    }
    g_string_append(out, "]}");
}

static void append_board(GString *out, const Problem *problem) {
    const Graph *graph = problem->graph;
    append_comma(out);
    g_string_append_printf(out, "{\"start\":%d,\"goal\":%d,", problem->start, problem->goal);
    if (graph->cells == NULL) {
        append_graph(out, problem);
        return;
    }
    g_string_append_printf(
        out, "\"width\":%d,\"height\":%d,\"moves\":%d,\"heuristic\":\"%s\",\"cells\":\"%s\"}",
        graph->width, graph->height, graph->moves, HEURISTIC_NAMES[problem->heuristic],
        graph->cells);
}

static void append_offers(GString *out, const Film *film) {
    const Problem *problem = film->run->problem;
    const Offer *offers = (const void *)film->offers->data;
    g_autoptr(GArray) distances = ints_new();
    for (int step = 0; step < ints_count(film->offer_counts); step++) {
        for (int i = 0; i < ints_at(film->offer_counts, step); i++) {
            ints_add(distances,
                     offers[distances->len].node - ints_at(film->run->trace->visits, step));
        }
    }
    append_ints(out, "offers", distances, ints_count(distances));
    g_string_append(out, "\"g\":[");
    for (guint i = 0; i < film->offers->len; i++) {
        append_comma(out);
        append_number(out, offers[i].g);
    }
    g_string_append(out, "],\"h\":[");
    for (guint i = 0; exercise_takes_estimates(film->search) && i < film->offers->len; i++) {
        append_comma(out);
        append_number(out, problem_estimate(problem, offers[i].node));
    }
    g_string_append(out, "],\"startH\":");
    append_number(out, problem_estimate(problem, problem->start));
}

static void append_film(GString *out, const char *key, const Film *film) {
    g_string_append_printf(out, ",\"%s\":%s", key, film != NULL ? "{" : "null");
    if (film == NULL) {
        return;
    }
    const Case *run = film->run;
    g_autoptr(GArray) path = ints_new();
    for (int i = 0; i < ints_count(run->trace->path); i++) {
        if (graph_has_node(run->problem->graph, ints_at(run->trace->path, i))) {
            ints_add(path, ints_at(run->trace->path, i));
        }
    }
    append_ints(out, "visits", run->trace->visits, ints_count(film->offer_counts));
    append_ints(out, "offerCounts", film->offer_counts, ints_count(film->offer_counts));
    append_ints(out, "path", path, ints_count(path));
    append_offers(out, film);
    g_string_append_printf(out, ",\"returned\":%s,\"wrongStep\":%d,\"cost\":",
                           case_returned(run) ? "true" : "false", film->wrong_step);
    append_number(out, film->cost);
    g_string_append(out, ",\"faults\":[");
    g_autoptr(GPtrArray) faults = film_faults(film);
    FOR_EACH (char, fault, faults) {
        append_comma(out);
        json_append_text(out, fault);
    }
    g_string_append(out, "],\"output\":");
    json_append_text(out, run->trace->output);
    g_string_append_c(out, '}');
}

static void append_showing(GString *out, const Showing *showing, guint board) {
    const Scenario *scenario = showing->scenario;
    g_autofree char *title =
        showing->finding == NULL
            ? g_strdup(scenario->name)
            : g_strdup_printf("%s (%s)", showing->finding,
                              scenario != NULL ? scenario->name : "smallest case");
    append_comma(out);
    g_string_append_printf(
        out, "{\"search\":\"%s\",\"board\":%u,\"title\":", EXERCISE_NAMES[showing->search], board);
    json_append_text(out, title);
    g_string_append(out, ",\"about\":");
    json_append_text(out, scenario != NULL && scenario->about != NULL ? scenario->about : "");
    append_film(out, "own", showing->own);
    append_film(out, "reference", showing->reference);
    g_string_append_c(out, '}');
}

void json_append_showings(GString *out, const GPtrArray *showings) {
    g_autoptr(GPtrArray) boards = g_ptr_array_new();
    g_string_append(out, "\"showings\":[");
    FOR_EACH (Showing, showing, showings) {
        guint board = boards->len;
        if (!g_ptr_array_find(boards, showing->problem, &board)) {
            g_ptr_array_add(boards, showing->problem);
        }
        append_showing(out, showing, board);
    }
    g_string_append(out, "],\"boards\":[");
    FOR_EACH (Problem, problem, boards) {
        append_board(out, problem);
    }
    g_string_append_c(out, ']');
}
