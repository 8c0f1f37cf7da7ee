#include "base/json.h"
#include "base/styled_text.h"
#include "kinds/search/comparison.h"

#include <jansson.h>
#include <string.h>

static char *optimal_text(const Comparison *comparison, const ComparisonRow *row) {
    if (comparison->scenario->problems->len > 1) {
        return g_strdup_printf("%d/%d", row->optimal, comparison->solvable);
    }
    if (comparison->solvable == 0) {
        return g_strdup("-");
    }
    return g_strdup(row->optimal > 0 ? "yes" : "no");
}

static char *total_text(double cost) {
    return g_strdup_printf(cost < 1e7 ? "%.8g" : "%.12g", cost);
}

/* A total that leaves some queries out would look cheap. */
static char *cost_text(const Comparison *comparison, const ComparisonRow *row) {
    if (row->found < comparison->solvable) {
        return row->found == 0 ? g_strdup("none valid") : g_strdup_printf("%d valid", row->found);
    }
    return row->found > 0 ? total_text(row->cost) : g_strdup("no path");
}

static int name_width(const Comparison *comparison) {
    size_t width = 13;
    FOR_EACH (ComparisonRow, row, comparison->rows) {
        width = MAX(width, strlen(row->search->name));
    }
    return (int)width;
}

static void add_row(StyledText *styled, const Comparison *comparison, const ComparisonRow *row) {
    const char *heuristic = row->heuristic != NULL ? row->heuristic : "";
    styled_print(styled, INK_PLAIN, "  %-*s %-10s", name_width(comparison), row->search->name,
                 heuristic);
    if (row->failure != NULL) {
        bool lacks_estimates = g_str_equal(row->failure, "no-estimate");
        styled_print(styled, INK_RED, " no result: %s%s\n", row->failure,
                     lacks_estimates ? " (the heuristic did not return a number)" : "");
        return;
    }

    if (!row->search->has_goal) {
        styled_print(styled, INK_PLAIN, "%13s%10s", "-", "-");
    } else {
        g_autofree char *cost = cost_text(comparison, row);
        g_autofree char *optimal = optimal_text(comparison, row);
        styled_print(styled, INK_PLAIN, "%13s", cost);
        styled_print(styled, row->optimal == comparison->solvable ? INK_GREEN : INK_YELLOW, "%10s",
                     optimal);
    }

    /* Without a rule of order there is no telling what waits. */
    g_autofree char *peak = row->search->rule.ordering == ORDERING_ANY
                                ? g_strdup("-")
                                : g_strdup_printf("%d", row->peak_frontier);
    styled_print(styled, INK_PLAIN, "%10ld%15s%10.2f", row->visits, peak, row->milliseconds);
    styled_print(styled, INK_YELLOW, "%s", row->overestimates ? "  overestimates" : "");

    if (row->fault != NULL) {
        styled_print(styled, INK_RED, "  wrong: %s", row->fault);
    }
    styled_print(styled, INK_PLAIN, "\n");
}

char *render_comparison(const Comparison *comparison, bool colour) {
    StyledText styled = {g_string_new(NULL), colour};
    guint count = comparison->scenario->problems->len;
    g_autofree char *who =
        text_safe_line(comparison->submission != NULL ? comparison->submission : "the reference");
    g_autofree char *least = total_text(comparison->least_cost);

    styled_print(&styled, INK_BOLD, "%s", comparison->scenario->name);
    styled_print(&styled, INK_PLAIN, ", run by %s. ", who);
    if (count > 1) {
        styled_print(&styled, INK_PLAIN, "Figures are totals over %u queries. ", count);
    }

    styled_print(&styled, INK_PLAIN,
                 comparison->solvable > 0 ? "The least cost is %s.\n\n" : "There is no path.\n\n",
                 least);
    styled_print(&styled, INK_FAINT, "  %-*s %-10s%13s%10s%10s%15s%10s\n", name_width(comparison),
                 "search", "heuristic", "cost", "optimal", "visits", "peak frontier", "time, ms");
    FOR_EACH (ComparisonRow, row, comparison->rows) {
        if (row->varies_heuristic && row->varied == 0) {
            styled_print(&styled, INK_PLAIN, "\n%s under each heuristic%s\n", row->search->title,
                         comparison->submission != NULL ? ", as the submission computes it" : "");
        }
        add_row(&styled, comparison, row);
    }
    return styled_finish(&styled);
}

static json_t *row_json(const Comparison *comparison, const ComparisonRow *row) {
    json_t *object = json_pack("{s:s, s:s?, s:s?}", "search", row->search->name, "heuristic",
                               row->heuristic, "failure", row->failure);
    if (row->failure == NULL) {
        json_object_update_new(
            object, json_pack("{s:o, s:b, s:i, s:i, s:I, s:i, s:f, s:b, s:s?}", "cost",
                              row->found > 0 ? json_real(row->cost) : json_null(), "optimal",
                              row->optimal == comparison->solvable, "paths", row->found,
                              "optimal_paths", row->optimal, "visits", (json_int_t)row->visits,
                              "peak_frontier", row->peak_frontier, "time_ms", row->milliseconds,
                              "overestimates", row->overestimates, "fault", row->fault));
    }

    return object;
}

char *render_comparison_json(const Comparison *comparison) {
    json_t *searches = json_array();
    json_t *heuristics = json_array();
    FOR_EACH (ComparisonRow, row, comparison->rows) {
        json_array_append_new(row->varies_heuristic ? heuristics : searches,
                              row_json(comparison, row));
    }

    g_autofree char *who =
        comparison->submission != NULL ? text_safe_line(comparison->submission) : NULL;
    json_t *report = json_pack(
        "{s:i, s:s, s:s?, s:i, s:i, s:o, s:o, s:o}", "format", 1, "scenario",
        comparison->scenario->name, "submission", who, "queries",
        comparison->scenario->problems->len, "solvable", comparison->solvable, "least_cost",
        comparison->solvable > 0 ? json_real(comparison->least_cost) : json_null(), "searches",
        searches, "heuristics", heuristics);
    return json_document(report, 14);
}
