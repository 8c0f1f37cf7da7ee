/* What experiments on the code find, and shortcuts that must earn nothing. */
#include "support/support.h"

static json_t *graded(const char *name, const char *source) {
    char *folder = new_folder();
    write_file(folder, text("%s.c", name), source);
    return exercise_in(GRADE(folder, "--only", name), name);
}

static json_t *graded_with(const char *name, const char *old, const char *new) {
    return graded(name, replaced(read_file(text("reference/%s.c", name)), old, new));
}

TEST(a_slip_gets_its_line_and_its_variables_and_not_its_edit) {
    const char *source = replaced(read_file("reference/bfs.c"), "parent[neighbour] = node;",
                                  "parent[node] = neighbour;");
    json_t *finding = json_array_get(json_object_get(graded("bfs", source), "findings"), 0);
    g_auto(GStrv) lines = g_strsplit(source, "\n", -1);

    assert_contains(lines[int_at(json_object_get(finding, "change"), "line") - 1],
                    "parent[node] = neighbour;");
    assert_contains(json_text(json_object_get(finding, "variables")), "parent");
    assert_lacks(json_text(finding), "parent[neighbour]");
}

TEST(a_hang_costs_what_a_crash_on_the_same_cases_does) {
    const char *visit = "graph_visit(graph, node);";
    int crash =
        int_at(graded_with("bfs", visit, text("if (start == goal) abort(); %s", visit)), "score");

    assert_true(crash >= 7 && crash <= 11);
    assert_int_equal(
        int_at(graded_with("bfs", visit, text("while (start == goal) {} %s", visit)), "score"),
        crash);
}

TEST(a_search_that_reads_no_edge_earns_nothing) {
    json_t *bfs = graded(
        "bfs", "#include \"search.h\"\n#include <stdlib.h>\nPath bfs(const Graph *graph, Node "
               "start, Node goal) {\n"
               "Node *nodes = malloc(2 * sizeof(Node)); nodes[0] = start; nodes[1] = goal;\n"
               "graph_visit(graph, start); return (Path){nodes, start == goal ? 1 : 2}; }\n");
    finding_in(bfs, "reads-no-edge");
    assert_int_equal(int_at(bfs, "score"), 0);
}

TEST(a_write_past_an_array_of_variable_length_is_found) {
    json_t *bfs = graded_with(
        "bfs", "graph_visit(graph, node);",
        "int marks[node_count]; int *at = marks; at[node + 1] = 1; graph_visit(graph, node);");
    finding_in(bfs, "array-overrun");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_slip_gets_its_line_and_its_variables_and_not_its_edit),
        cmocka_unit_test(a_hang_costs_what_a_crash_on_the_same_cases_does),
        cmocka_unit_test(a_search_that_reads_no_edge_earns_nothing),
        cmocka_unit_test(a_write_past_an_array_of_variable_length_is_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
