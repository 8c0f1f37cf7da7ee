#include "kinds/search/rules.h"

#include "base/text.h"

#include <math.h>

/* The key's terms, each followed by its value unless that is NAN. */
static char *key_terms(const Rule *rule, double g, double h, int digits) {
    const struct {
        char letter;
        double weight;
        double value;
    } terms[] = {{'g', rule->g_weight, g}, {'h', rule->h_weight, h}};

    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(terms); i++) {
        if (terms[i].weight == 0) {
            continue;
        }

        g_string_append(text, text->len > 0 ? " + " : "");
        if (terms[i].weight != 1) {
            g_string_append_printf(text, "%g * ", terms[i].weight);
        }
        g_string_append_c(text, terms[i].letter);
        if (!isnan(terms[i].value)) {
            g_string_append_printf(text, " %.*g", digits, terms[i].value);
        }
    }
    return g_string_free(text, FALSE);
}

/* Whether the key is just g, or just h. */
static bool key_is_one_letter(const Rule *rule) {
    return rule->g_weight + rule->h_weight == 1 && rule->g_weight * rule->h_weight == 0;
}

char *rule_key_text(const Rule *rule, double g, double h, int digits) {
    if (rule->ordering == ORDERING_BREADTH_FIRST) {
        return g_strdup_printf("%.0f edge%s away", g, text_plural((long)g));
    }

    g_autofree char *terms = key_terms(rule, g, h, digits);
    if (key_is_one_letter(rule)) {
        return g_steal_pointer(&terms);
    }
    return g_strdup_printf("%s = %.*g", terms, digits, rule_key(rule, g, h, 0));
}

static char *node_to_take(const Rule *rule) {
    if (rule->ordering != ORDERING_BY_KEY) {
        return g_strdup(rule->ordering == ORDERING_BREADTH_FIRST ? "that has waited longest"
                                                                 : "that was added last");
    }

    g_autofree char *terms = key_terms(rule, NAN, NAN, 0);
    return g_strconcat("with the lowest ", key_is_one_letter(rule) ? "" : "f = ", terms, NULL);
}

static const char *neighbours_to_add(const Rule *rule) {
    if (rule->ordering == ORDERING_DEPTH_FIRST) {
        return "that is not yet visited";
    }
    return rule_uses_costs(rule) ? "for which this route is cheaper" : "that was never seen";
}

GPtrArray *rule_pseudocode(const Exercise *search) {
    const Rule *rule = &search->rule;
    bool has_goal = search->has_goal;
    const char *stop = has_goal ? "; if it is the goal, stop" : "";
    GPtrArray *lines = texts_new();

    if (rule->ordering == ORDERING_ANY) {
        texts_add(lines, "take:visit nodes in any order");
        texts_add(lines, "end:%s", has_goal ? "return a path, or NO_PATH" : "return");
        return lines;
    }

    if (rule->ordering == ORDERING_DEPTH_FIRST && rule->recursion == RECURSION_REQUIRED) {
        texts_add(lines, "begin:explore(start), where explore(node) is:");
        texts_add(lines, "take:  visit the node%s", stop);
        texts_add(lines, "offer:  explore each neighbour %s", neighbours_to_add(rule));
    } else {
        g_autofree char *taken = node_to_take(rule);
        texts_add(lines, "begin:put the start on the frontier; while that is not empty:");
        texts_add(lines, "take:  take the node %s", taken);
        texts_add(lines, "take:  visit it%s", stop);
        texts_add(lines, "offer:  add each neighbour %s", neighbours_to_add(rule));
    }

    texts_add(lines, "end:%s",
              has_goal ? "follow the parents back from the goal, or return NO_PATH" : "return");
    return lines;
}
