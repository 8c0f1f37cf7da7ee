/* A scenario that points to a road graph in the format of the 9th DIMACS challenge. */
#include "base/text.h"
#include "course/scenario_formats.h"
#include "course/text_file.h"

enum { MOST_ARCS = 6000000 };

typedef struct {
    int node_count; /* 0 until the "p" line */
    int arc_count;
    GArray *links;
} Roads;

bool scenario_is_road_graph(const Yaml *root) {
    const Yaml *map = yaml_get(root, "map");
    g_auto(GStrv) match = map != NULL ? text_match("\\.gr$", map->text) : NULL;
    return match != NULL;
}

static bool read_sizes(Roads *roads, char **fields, GError **error) {
    if (roads->node_count > 0) {
        return fail_input(error, "this is a second \"p\" line");
    }

    return (g_strv_length(fields) == 4 && text_same_name(fields[1], "sp") &&
            read_whole(fields[2], 1, GRID_MOST_CELLS, &roads->node_count) &&
            read_whole(fields[3], 0, MOST_ARCS, &roads->arc_count)) ||
           fail_input(error, "write \"p sp NODES ARCS\", with at most %d nodes and %d arcs",
                      GRID_MOST_CELLS, MOST_ARCS);
}

static bool read_arc(const Roads *roads, char **fields, GError **error) {
    if (roads->node_count == 0) {
        return fail_input(error, "the line \"p sp NODES ARCS\" must come before the arcs");
    }
    if ((int)roads->links->len == roads->arc_count) {
        return fail_input(error, "the \"p\" line gives %d arcs, and this is one more",
                          roads->arc_count);
    }

    int from = 0;
    int to = 0;
    double cost = 0;
    if (g_strv_length(fields) != 4 || !read_whole(fields[1], 1, roads->node_count, &from) ||
        !read_whole(fields[2], 1, roads->node_count, &to) || !text_to_number(fields[3], &cost) ||
        cost < 0 || cost > GRAPH_MOST_COST) {
        return fail_input(
            error,
            "an arc is \"a FROM TO COST\", with nodes from 1 to %d and a cost from 0 to 1e11",
            roads->node_count);
    }

    links_add(roads->links, from - 1, to - 1, cost);
    return true;
}

static bool read_line(Roads *roads, const char *line, GError **error) {
    g_auto(GStrv) fields = split_fields(line);
    if (fields[0] == NULL || text_same_name(fields[0], "c")) {
        return true;
    }
    if (text_same_name(fields[0], "p")) {
        return read_sizes(roads, fields, error);
    }

    if (text_same_name(fields[0], "a")) {
        return read_arc(roads, fields, error);
    }
    return fail_input(error,
                      "a line begins with \"c\" for a comment, \"p\" or \"a\", and then a space");
}

static Graph *read_graph(const TextFile *file, GError **error) {
    g_autoptr(GArray) links = links_new();
    Roads roads = {.links = links};
    for (guint line = 0; line < file->lines->len; line++) {
        if (!read_line(&roads, g_ptr_array_index(file->lines, line), error)) {
            g_prefix_error(error, "%s:%u: ", file->path, line + 1);
            return NULL;
        }
    }

    if (roads.node_count == 0) {
        return fail_input(error, "%s:1: there is no line \"p sp NODES ARCS\"", file->path);
    }
    if ((int)links->len < roads.arc_count) {
        return fail_input(error, "%s:%u: the file ends after %u arcs, and its \"p\" line gives %d",
                          file->path, file->lines->len, links->len, roads.arc_count);
    }

    g_autoptr(GPtrArray) names = texts_new();
    for (int node = 1; node <= roads.node_count; node++) {
        g_ptr_array_add(names, g_strdup_printf("%d", node));
    }
    return graph_from_links(roads.node_count, links, names);
}

bool scenario_read_road_graph(Scenario *scenario, const Yaml *root, GError **error) {
    if (yaml_need(root, "start", error) == NULL ||
        (!scenario->for_traversals && yaml_need(root, "goal", error) == NULL)) {
        return false;
    }

    g_auto(TextFile) file = {0};
    g_autoptr(Graph) graph =
        text_file_read_beside(scenario, yaml_get(root, "map"), "map", &file, error)
            ? read_graph(&file, error)
            : NULL;

    /* The file counts its nodes from 1. */
    int start = 0;
    int goal = NO_GOAL + 1;
    if (graph == NULL ||
        !yaml_int(yaml_get(root, "start"), "start", 1, graph->node_count, &start, error) ||
        !yaml_int(yaml_get(root, "goal"), "goal", 1, graph->node_count, &goal, error)) {
        return false;
    }

    g_ptr_array_add(scenario->problems, problem_on_graph(graph, start - 1, goal - 1, NULL));
    return true;
}
