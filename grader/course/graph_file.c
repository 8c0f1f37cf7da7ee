/* A scenario given as a list of edges. */
#include "base/text.h"
#include "course/scenario_formats.h"

#include <string.h>

enum { LONGEST_NODE_NAME = 60 };

typedef struct {
    GPtrArray *names;
    GHashTable *numbers; /* name to number + 1 */
    GArray *links;
} Builder;

static int number_of(const Builder *builder, const char *name) {
    return GPOINTER_TO_INT(g_hash_table_lookup(builder->numbers, name)) - 1;
}

static bool add_node(Builder *builder, const Yaml *item, int *node, GError **error) {
    const char *name = NULL;
    if (!yaml_text(item, "a node's name", &name, error)) {
        return false;
    }

    *node = number_of(builder, name);
    if (*node >= 0) {
        return true;
    }

    g_autofree char *safe = text_safe_line(name);
    if (!g_str_equal(safe, name) || g_utf8_strlen(name, -1) > LONGEST_NODE_NAME) {
        return yaml_fail(item, error, "a node's name must be plain text of up to %d characters",
                         LONGEST_NODE_NAME);
    }
    if (g_unichar_isspace(g_utf8_get_char(name)) ||
        g_unichar_isspace(g_utf8_get_char(g_utf8_prev_char(name + strlen(name))))) {
        return yaml_fail(item, error,
                         "the name \"%s\" begins or ends with a space, perhaps a no-break one",
                         name);
    }
    if (builder->names->len == GRAPH_MOST_NODES) {
        return yaml_fail(item, error, "the graph has more than %d nodes", GRAPH_MOST_NODES);
    }

    *node = (int)builder->names->len;
    g_hash_table_insert(builder->numbers, safe, GINT_TO_POINTER(*node + 1));
    g_ptr_array_add(builder->names, g_steal_pointer(&safe));
    return true;
}

static bool find_node(const Builder *builder, const Yaml *item, const char *what, int *node,
                      GError **error) {
    const char *name = NULL;
    if (item == NULL || !yaml_text(item, what, &name, error)) {
        return false;
    }

    *node = number_of(builder, name);
    if (*node >= 0) {
        return true;
    }
    g_ptr_array_add(builder->names, NULL);

    g_autofree char *suggestion = text_suggestion(name, (const char *const *)builder->names->pdata);
    return yaml_fail(item, error, "%s \"%.60s\" is in no edge and not under \"nodes\". %s", what,
                     name, suggestion);
}

static bool read_cost(const Yaml *node, const char *what, double *cost, GError **error) {
    return yaml_number(node, what, cost, error) &&
           (fabs(*cost) <= GRAPH_MOST_COST ||
            yaml_fail(node, error, "%s must be at most 1e11", what));
}

/* Finding the least costs takes a round over every edge for each node. */
static bool check_negative_costs(const Graph *graph, const Yaml *edges, GError **error) {
    enum { MOST_NODES = 2000, MOST_ARCS = 20000 };

    if (graph->node_count > MOST_NODES || graph->arc_count > MOST_ARCS) {
        return yaml_fail(edges, error,
                         "a graph with a negative cost may have 2,000 nodes and 20,000 edges");
    }
    return !graph_has_negative_cycle(graph) ||
           yaml_fail(
               edges, error,
               "a cost cannot be negative where that makes a cycle negative, as it does here. An "
               "edge that goes both ways is such a cycle, so write \"directed: true\"");
}

static bool add_edge(Builder *builder, const Yaml *edge, bool directed, GError **error) {
    if (edge->kind != YAML_LIST || edge->count < 2 || edge->count > 3) {
        return yaml_fail(edge, error, "an edge must be [from, to] or [from, to, cost]%s",
                         edge->count == 4 ? ", and a cost takes a decimal point, not a comma" : "");
    }

    int from = 0;
    int to = 0;
    double cost = 1;
    if (!add_node(builder, edge->first, &from, error) ||
        !add_node(builder, edge->first->next, &to, error) ||
        !read_cost(edge->first->next->next, "a cost", &cost, error)) {
        return false;
    }

    links_add(builder->links, from, to, cost);
    if (!directed && from != to) {
        links_add(builder->links, to, from, cost);
    }
    return true;
}

/* [S, A 7] is a valid edge, to a node "A 7". That is refused if A is a node too, and so is
 * [S A, 7], unless the name is listed under "nodes". */
static bool check_commas(const Builder *builder, const Yaml *edge, int listed, GError **error) {
    for (const Yaml *end = edge->count == 2 ? edge->first : NULL; end != NULL; end = end->next) {
        const char *space = strrchr(end->text, ' ');
        double cost = 0;
        if (space == NULL || number_of(builder, end->text) < listed ||
            !text_to_number(end->next != NULL ? end->next->text : space + 1, &cost)) {
            continue;
        }

        g_autofree char *before = g_strndup(end->text, (size_t)(space - end->text));
        if (number_of(builder, before) >= 0) {
            return yaml_fail(
                end, error,
                "is a comma missing in \"%s\"? If that is a node's name, list it under \"nodes\"",
                end->text);
        }
    }
    return true;
}

/* Listed nodes are numbered first, so that a saved counterexample keeps its numbers. */
static bool read_shape(Builder *builder, const Yaml *root, GError **error) {
    const Yaml *nodes = yaml_get(root, "nodes");
    const Yaml *edges = yaml_get(root, "edges");
    bool directed = false;
    if (!yaml_list(nodes, "nodes", error) || !yaml_list(edges, "edges", error) ||
        !yaml_flag(yaml_get(root, "directed"), "directed", &directed, error)) {
        return false;
    }
    if (edges != NULL && edges->count > GRAPH_MOST_EDGES) {
        return yaml_fail(edges, error, "the graph has more than %d edges", GRAPH_MOST_EDGES);
    }

    int node = 0;
    FOR_EACH_YAML (item, nodes) {
        if (!add_node(builder, item, &node, error)) {
            return false;
        }
    }

    int listed = (int)builder->names->len;
    const Yaml *first_edge = edges != NULL ? edges->first : NULL;
    for (const Yaml *item = first_edge; item != NULL; item = item->next) {
        if (!add_edge(builder, item, directed, error)) {
            return false;
        }
    }

    for (const Yaml *item = first_edge; item != NULL; item = item->next) {
        if (!check_commas(builder, item, listed, error)) {
            return false;
        }
    }
    return true;
}

static bool read_estimates(const Builder *builder, const Yaml *map, int goal, double *estimates,
                           GError **error) {
    if (map->kind != YAML_MAP) {
        return yaml_fail(map, error, "estimates must give each node a number, as in {S: 8, G: 0}");
    }

    for (guint node = 0; node < builder->names->len; node++) {
        estimates[node] = (int)node == goal ? 0 : NAN;
    }

    FOR_EACH_YAML (key, map) {
        int node = 0;
        if (!find_node(builder, key, "the estimated node", &node, error) ||
            !yaml_amount(key->value, "an estimate", &estimates[node], error) ||
            !read_cost(key->value, "an estimate", &estimates[node], error)) {
            return false;
        }
        if (node == goal && estimates[node] != 0) {
            return yaml_fail(key, error, "the goal's estimate must be 0");
        }
    }

    for (guint node = 0; node < builder->names->len; node++) {
        if (isnan(estimates[node])) {
            return yaml_fail(map, error, "node \"%s\" has no estimate",
                             (const char *)g_ptr_array_index(builder->names, node));
        }
    }
    return true;
}

bool scenario_read_graph(Scenario *scenario, const Yaml *root, GError **error) {
    g_autoptr(GPtrArray) names = texts_new();
    g_autoptr(GHashTable) numbers = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GArray) links = links_new();
    Builder builder = {names, numbers, links};
    int start = 0;
    int goal = NO_GOAL;
    bool needs_goal = !scenario->for_traversals || yaml_get(root, "goal") != NULL;

    if (!read_shape(&builder, root, error) ||
        !find_node(&builder, yaml_need(root, "start", error), "the start", &start, error) ||
        (needs_goal &&
         !find_node(&builder, yaml_need(root, "goal", error), "the goal", &goal, error))) {
        return false;
    }

    const Yaml *estimates_map = yaml_get(root, "estimates");
    g_autofree double *estimates = estimates_map != NULL ? g_new(double, names->len) : NULL;
    if (estimates != NULL && !read_estimates(&builder, estimates_map, goal, estimates, error)) {
        return false;
    }

    g_autoptr(Graph) graph = graph_from_links((int)names->len, links, names);
    if (graph->has_negative_cost && !check_negative_costs(graph, yaml_get(root, "edges"), error)) {
        return false;
    }

    g_ptr_array_add(scenario->problems, problem_on_graph(graph, start, goal, estimates));
    return true;
}
