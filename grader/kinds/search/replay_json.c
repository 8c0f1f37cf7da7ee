/* A large replay is a million numbers, so they are printed directly and not built as a tree. */
#include "kinds/search/replay_json.h"

#include "base/each.h"
#include "base/json.h"
#include "kinds/search/case.h"
#include "kinds/search/describe.h"
#include "kinds/search/rules.h"

#include <jansson.h>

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

/* Takes the texts. */
static void append_texts(GString *out, const char *key, GPtrArray *texts) {
    g_string_append_printf(out, ",\"%s\":[", key);
    FOR_EACH (char, text, texts) {
        append_comma(out);
        json_append_text(out, text);
    }
    g_string_append_c(out, ']');
    g_ptr_array_unref(texts);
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

char *board_json(const Problem *problem) {
    const Graph *graph = problem->graph;
    GString *out = g_string_new(NULL);
    g_string_append_printf(out, "{\"start\":%d,\"goal\":%d,", problem->start, problem->goal);

    if (graph->cells == NULL) {
        append_graph(out, problem);
    } else {
        g_string_append_printf(
            out, "\"width\":%d,\"height\":%d,\"moves\":%d,\"heuristic\":\"%s\",\"cells\":\"%s\"}",
            graph->width, graph->height, graph->moves, HEURISTIC_NAMES[problem->heuristic],
            graph->cells);
    }
    return g_string_free(out, FALSE);
}

static void append_offers(GString *out, const Replay *replay) {
    const Problem *problem = problem_of(replay->run);
    const Offer *offers = (const void *)replay->offers->data;
    g_autoptr(GArray) distances = ints_new();
    for (int step = 0; step < ints_count(replay->offer_counts); step++) {
        for (int i = 0; i < ints_at(replay->offer_counts, step); i++) {
            ints_add(distances,
                     offers[distances->len].node - ints_at(replay->run->trace->visits, step));
        }
    }

    append_ints(out, "offers", distances, ints_count(distances));
    g_string_append(out, "\"g\":[");
    for (guint i = 0; i < replay->offers->len; i++) {
        append_comma(out);
        append_number(out, offers[i].g);
    }

    g_string_append(out, "],\"h\":[");
    for (guint i = 0; rule_uses_estimates(&replay->search->rule) && i < replay->offers->len; i++) {
        append_comma(out);
        append_number(out, problem_estimate(problem, offers[i].node));
    }

    g_string_append(out, "],\"startH\":");
    append_number(out, problem_estimate(problem, problem->start));
}

static void append_replay(GString *out, const char *key, const Replay *replay) {
    g_string_append_printf(out, ",\"%s\":%s", key, replay != NULL ? "{" : "null");
    if (replay == NULL) {
        return;
    }

    const Case *run = replay->run;
    g_autoptr(GArray) path = ints_new();
    for (int i = 0; i < ints_count(run->trace->answer); i++) {
        if (graph_has_node(problem_of(run)->graph, ints_at(run->trace->answer, i))) {
            ints_add(path, ints_at(run->trace->answer, i));
        }
    }

    append_ints(out, "visits", run->trace->visits, ints_count(replay->offer_counts));
    append_ints(out, "offerCounts", replay->offer_counts, ints_count(replay->offer_counts));
    append_ints(out, "path", path, ints_count(path));
    append_offers(out, replay);
    g_string_append_printf(out, ",\"returned\":%s,\"wrongStep\":%d,\"cost\":",
                           case_returned(run) ? "true" : "false", replay->wrong_step);
    append_number(out, replay->cost);
    append_texts(out, "faults", replay_faults(replay));
    append_texts(out, "remarks", replay_remarks(replay));

    const GArray *legal = replay->correction.legal;
    bool has_due =
        legal != NULL && replay->wrong_step >= 0 && replay->wrong_step < ints_count(legal);
    g_string_append_printf(out, ",\"dueNode\":%d",
                           has_due ? ints_at(legal, replay->wrong_step) : -1);
    if (run->moments != NULL) {
        g_autofree char *moments = json_dumps(run->moments, JSON_COMPACT);
        g_string_append_printf(out, ",\"moments\":%s", moments);
    }
    g_string_append(out, ",\"output\":");
    json_append_text(out, run->trace->output);
    g_string_append_c(out, '}');
}

static char *runs_json(const ReplayPair *pair) {
    const Scenario *scenario = pair->scenario;
    const char *place = scenario != NULL ? scenario->name : "smallest case";
    g_autofree char *title =
        pair->finding == NULL ? g_strdup(place) : g_strdup_printf("%s (%s)", pair->finding, place);

    GString *out = g_string_new("{\"title\":");
    json_append_text(out, title);
    g_string_append(out, ",\"finding\":");
    json_append_text(out, pair->finding != NULL ? pair->finding : "");
    g_string_append(out, ",\"about\":");
    json_append_text(out, scenario != NULL && scenario->about != NULL ? scenario->about : "");
    append_replay(out, "own", pair->own);
    append_replay(out, "reference", pair->reference);
    return g_string_free(g_string_append_c(out, '}'), FALSE);
}

char *search_json(const Exercise *search) {
    const Rule *rule = &search->rule;
    GString *out = g_string_new(NULL);
    g_string_append_printf(
        out, "{\"name\":\"%s\",\"key\":{\"g\":%.17g,\"h\":%.17g,\"time\":%.17g},\"gName\":\"%s\"",
        search->name, rule_key(rule, 1, 0, 0), rule_key(rule, 0, 1, 0), rule_key(rule, 0, 0, 1),
        rule->ordering == ORDERING_BREADTH_FIRST ? "edges" : "g");
    g_string_append_printf(out, ",\"isTraversal\":%s,\"hasFreeOrder\":%s",
                           !search->has_goal ? "true" : "false",
                           rule->ordering == ORDERING_ANY ? "true" : "false");
    append_texts(out, "pseudocode", rule_pseudocode(search));
    return g_string_free(g_string_append_c(out, '}'), FALSE);
}

void recordings_add_pair(GPtrArray *recordings, const ReplayPair *pair) {
    *recordings_add(recordings) = (Recording){.finding = pair->finding,
                                              .search = search_json(pair->search),
                                              .board = board_json(pair->problem),
                                              .runs = runs_json(pair),
                                              .has_own_run = pair->own != NULL,
                                              .has_reference_run = pair->reference != NULL};
}
