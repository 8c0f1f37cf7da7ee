/* What all kinds of scenario share: their keys, `budget` and `expect`. */
#include "course/scenario_file.h"

#include "base/file.h"
#include "base/text.h"
#include "course/scenario_formats.h"
#include "kinds/maps.h"

#include <string.h>

enum { SCENARIO_FORMAT = 3 };

#define COMMON_KEYS                                                                                \
    "format", "about", "hidden", "teaching", "exercises", "budget", "expect", "start", "goal",     \
        "after"

static const char *const GRID_KEYS[] = {"grid", "moves", "heuristic", COMMON_KEYS, NULL};
static const char *const GRAPH_KEYS[] = {"edges",     "nodes",     "directed",
                                         "estimates", COMMON_KEYS, NULL};
static const char *const MAZE_KEYS[] = {"maze",      "wall",      "open", "moves",
                                        "heuristic", COMMON_KEYS, NULL};
static const char *const ROAD_KEYS[] = {"map", COMMON_KEYS, NULL};
static const char *const MAP_KEYS[] = {"map",       "queries",   "sample", "moves",
                                       "heuristic", COMMON_KEYS, NULL};
static const char *const ANY_KEYS[] = {"grid",      "edges",   "map",    "moves",     "nodes",
                                       "heuristic", "queries", "sample", "directed",  "estimates",
                                       "maze",      "wall",    "open",   COMMON_KEYS, NULL};

const Yaml *scenario_file_pointer(const Yaml *root) {
    return yaml_get(root, "map") != NULL ? yaml_get(root, "map") : yaml_get(root, "maze");
}

static bool read_problems(Scenario *scenario, const YamlFile *file, GError **error) {
    const Yaml *root = file->root;
    if (yaml_get(root, "grid") != NULL) {
        return yaml_check_keys(root, "a grid scenario", GRID_KEYS, error) &&
               scenario_read_grid(scenario, file, error);
    }
    if (yaml_get(root, "maze") != NULL) {
        return yaml_check_keys(root, "a maze scenario", MAZE_KEYS, error) &&
               scenario_read_maze(scenario, root, error);
    }
    if (scenario_is_road_graph(root)) {
        return yaml_check_keys(root, "a road graph's scenario", ROAD_KEYS, error) &&
               scenario_read_road_graph(scenario, root, error);
    }
    if (yaml_get(root, "map") != NULL) {
        return yaml_check_keys(root, "a map scenario", MAP_KEYS, error) &&
               scenario_read_map(scenario, root, error);
    }
    if (yaml_get(root, "edges") != NULL || yaml_get(root, "nodes") != NULL) {
        return yaml_check_keys(root, "a graph scenario", GRAPH_KEYS, error) &&
               scenario_read_graph(scenario, root, error);
    }
    return yaml_fail(root, error,
                     "a scenario needs a \"grid\", \"edges\", a \"map\" or a \"maze\"");
}

/* A grid or a graph on which the search is called first, to show what it carries over. */
static bool read_earlier(Scenario *scenario, const YamlFile *file, GError **error) {
    const Yaml *after = yaml_get(file->root, "after");
    if (after == NULL) {
        return true;
    }
    if (scenario_file_pointer(after) != NULL || yaml_get(after, "after") != NULL) {
        return yaml_fail(after, error, "\"after\" holds one grid or graph, written out");
    }

    YamlFile part = *file;
    part.root = (Yaml *)after;
    g_autoptr(Scenario) first = scenario_new(scenario->name);
    first->for_traversals = scenario->for_traversals;
    if (!read_problems(first, &part, error)) {
        return false;
    }

    g_ptr_array_add(scenario->earlier, problem_ref(g_ptr_array_index(first->problems, 0)));
    return true;
}

static bool read_searches(Scenario *scenario, const Yaml *list, const GPtrArray *searches,
                          const char *const *names, GError **error) {
    if (list != NULL && (list->kind != YAML_LIST || list->count == 0)) {
        return yaml_fail(list, error, "exercises must list searches, such as [%s]", names[0]);
    }

    scenario->for_traversals = list != NULL;
    FOR_EACH_YAML (item, list) {
        int index = 0;
        if (!yaml_choice(item, "a search", names, &index, error)) {
            return false;
        }

        const Exercise *search = g_ptr_array_index(searches, index);
        g_ptr_array_add(scenario->exercises, (char *)search->name);
        scenario->for_traversals &= !search->has_goal;
    }
    return true;
}

static bool read_budget(Budget *budget, const Yaml *map, GError **error) {
    static const char *const keys[] = {"nodes", "bytes", NULL};
    return yaml_check_keys(map, "a budget", keys, error) &&
           yaml_int(yaml_get(map, "nodes"), "nodes", 1, G_MAXINT, &budget->nodes, error) &&
           yaml_int(yaml_get(map, "bytes"), "bytes", 1, G_MAXINT, &budget->bytes, error) &&
           (map->count > 0 || yaml_fail(map, error, "a budget needs \"nodes\" or \"bytes\""));
}

static bool read_budgets(Scenario *scenario, const Yaml *map, const char *const *names,
                         GError **error) {
    if (map != NULL && !yaml_check_keys(map, "budget", names, error)) {
        return false;
    }

    for (; *names != NULL; names++) {
        const Yaml *entry = yaml_get(map, *names);
        if (entry == NULL) {
            continue;
        }
        if (scenario->exercises->len > 0 && !texts_hold(scenario->exercises, *names)) {
            return yaml_fail(entry, error, "%s has a budget, so add it to \"exercises\"", *names);
        }

        Budget *budget = g_new0(Budget, 1);
        g_hash_table_insert(scenario->budgets, (char *)*names, budget);
        if (!read_budget(budget, entry, error)) {
            return false;
        }
    }
    return true;
}

/* Read before the keys are checked: a later format may have keys that this one lacks. */
static bool check_format(const Yaml *node, GError **error) {
    int format = 1;
    return yaml_int(node, "format", 1, G_MAXINT, &format, error) &&
           (format <= SCENARIO_FORMAT ||
            yaml_fail(node, error, "this scenario has format %d, which needs a newer pathgrade",
                      format));
}

/* Half a unit of the last digit typed: "13.66" stands for anything from 13.655 to 13.665. */
static double typed_precision(const char *text) {
    const char *point = strchr(text, '.');
    const char *exponent = strpbrk(text, "eE");
    double digits = point == NULL ? 0 : (double)strspn(point + 1, G_CSET_DIGITS);
    return pow(10, (exponent == NULL ? 0 : g_ascii_strtod(exponent + 1, NULL)) - digits) / 2;
}

static bool check_cost(const Problem *problem, const Yaml *node, GError **error) {
    double cost = 0;
    if (node == NULL || !yaml_number(node, "the expected cost", &cost, error)) {
        return node == NULL;
    }
    if (!problem->solvable) {
        return yaml_fail(node, error, "the expected cost is %s, but there is no path", node->text);
    }
    if (fabs(cost - problem->least_cost) > typed_precision(node->text) + 1e-12 * fabs(cost)) {
        return yaml_fail(node, error, "the expected cost is %s, but the least cost is %.12g",
                         node->text, problem->least_cost);
    }
    return true;
}

static bool check_no_path(const Problem *problem, const Yaml *node, GError **error) {
    static const char *const words[] = {"none", NULL};
    int word = 0;
    if (node == NULL || !yaml_choice(node, "the expected path", words, &word, error)) {
        return node == NULL;
    }

    return !problem->solvable ||
           yaml_fail(node, error, "no path is expected, but there is one of cost %.12g",
                     problem->least_cost);
}

static bool read_pinned_node(const Graph *graph, const Yaml *item, int *node, GError **error) {
    const char *name = NULL;
    guint index = 0;
    if (graph->cells != NULL) {
        return scenario_read_cell(item, "a visit", graph, node, error);
    }
    if (!yaml_text(item, "a visit", &name, error)) {
        return false;
    }

    bool found = g_ptr_array_find_with_equal_func(graph->names, name, g_str_equal, &index);
    *node = (int)index;
    return found || yaml_fail(item, error, "the graph has no node \"%.60s\"", name);
}

static bool read_order(GArray *visits, const Graph *graph, const Yaml *list, GError **error) {
    enum { MOST_PINNED_VISITS = 1000 };
    if (list->kind != YAML_LIST || list->count > MOST_PINNED_VISITS) {
        return yaml_fail(list, error, "an order must be a list of up to %d visits",
                         MOST_PINNED_VISITS);
    }

    FOR_EACH_YAML (item, list) {
        int node = 0;
        if (!read_pinned_node(graph, item, &node, error)) {
            return false;
        }
        ints_add(visits, node);
    }
    return true;
}

static bool read_orders(Scenario *scenario, const Graph *graph, const Yaml *orders,
                        const char *const *names, GError **error) {
    if (orders != NULL && !yaml_check_keys(orders, "order", names, error)) {
        return false;
    }

    for (; *names != NULL; names++) {
        const Yaml *list = yaml_get(orders, *names);
        if (list == NULL) {
            continue;
        }

        GArray *visits = ints_new();
        g_hash_table_insert(scenario->pinned, (char *)*names, visits);
        scenario->pinned_line = list->line;
        if (!read_order(visits, graph, list, error)) {
            return false;
        }
    }
    return true;
}

static bool read_expect(Scenario *scenario, const Yaml *expect, const char *const *names,
                        GError **error) {
    static const char *const keys[] = {"cost", "path", "order", NULL};
    if (expect == NULL || !yaml_check_keys(expect, "expect", keys, error)) {
        return expect == NULL;
    }
    if (scenario->problems->len != 1) {
        return yaml_fail(expect, error, "expect cannot go with queries: each has its own length");
    }

    const Problem *problem = g_ptr_array_index(scenario->problems, 0);
    return check_cost(problem, yaml_get(expect, "cost"), error) &&
           check_no_path(problem, yaml_get(expect, "path"), error) &&
           read_orders(scenario, problem->graph, yaml_get(expect, "order"), names, error);
}

static char *name_from_path(const char *path) {
    g_autofree char *name = g_path_get_basename(path);
    char *dot = strrchr(name, '.');
    if (dot != NULL && dot != name) {
        *dot = '\0';
    }
    return text_safe_line(name);
}

Scenario *scenario_parse(const char *path, GBytes *source, const GPtrArray *known, GError **error) {
    g_autoptr(YamlFile) file = yaml_parse(path, source, error);
    if (file == NULL) {
        return NULL;
    }

    g_autofree char *name = name_from_path(path);
    g_autoptr(Scenario) scenario = scenario_new(name);
    scenario->file = g_strdup(path);

    const Yaml *root = file->root;
    const Yaml *about_node = yaml_get(root, "about");
    const char *about = "";
    g_autoptr(GPtrArray) searches = exercises_on_graphs(known);
    g_autofree const char **names = exercises_names(searches);

    if (!check_format(yaml_get(root, "format"), error) ||
        !yaml_check_keys(root, "a scenario", ANY_KEYS, error) ||
        (about_node != NULL && about_node->kind != YAML_TEXT &&
         !yaml_text(about_node, "about", &about, error)) ||
        !yaml_flag(yaml_get(root, "hidden"), "hidden", &scenario->hidden, error) ||
        !yaml_flag(yaml_get(root, "teaching"), "teaching", &scenario->teaching, error) ||
        !read_searches(scenario, yaml_get(root, "exercises"), searches, names, error) ||
        !read_budgets(scenario, yaml_get(root, "budget"), names, error) ||
        !read_problems(scenario, file, error) || !read_earlier(scenario, file, error) ||
        !read_expect(scenario, yaml_get(root, "expect"), names, error)) {
        return NULL;
    }

    scenario->about = g_strstrip(text_safe_line(about_node != NULL ? about_node->text : about));
    return g_steal_pointer(&scenario);
}

Scenario *scenario_load(const char *path, const GPtrArray *known, GError **error) {
    g_autofree char *name = path_for_display(path);
    g_autoptr(GBytes) source = file_read(name, YAML_MOST_BYTES, LINKS_FOLLOWED, error);
    return source == NULL ? NULL : scenario_parse(name, source, known, error);
}
