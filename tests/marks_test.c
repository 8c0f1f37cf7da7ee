/* Marks under a rubric: other algorithms, prices, hidden scenarios and growth.
 * make test-seeds runs these again with clang. */
#include "support/class.h"

static const char *const SEARCHES[] = {"bfs", "dfs", "dijkstra", "greedy", "astar"};

static double percent_of(json_t *exercise) {
    return 100.0 * int_at(exercise, "score") / int_at(exercise, "max_score");
}

static char *with_prices(const char *prices) {
    char *course = copy_of_course();
    edit_file(course, "exercises/course.yaml", "\nlimits:", text("rubric: %s\nlimits:", prices));
    return course;
}

/* One search, handed in under the name of each of the others. */
static void assert_copies_earn_little(const char *search, const char *source) {
    char *folder = new_folder();
    for (size_t i = 0; i < G_N_ELEMENTS(SEARCHES); i++) {
        if (!g_str_equal(SEARCHES[i], search)) {
            write_file(folder, text("%s.c", SEARCHES[i]),
                       replaced(source, text("Path %s(", search), text("Path %s(", SEARCHES[i])));
        }
    }

    Run run = GRADE(folder, "--no-memcheck");
    for (size_t i = 0; i < G_N_ELEMENTS(SEARCHES); i++) {
        json_t *graded = exercise_in(run, SEARCHES[i]);
        require(percent_of(graded) <= 40, "%s as %s: %s\n%s", search, SEARCHES[i],
                json_text(json_object_get(graded, "findings")), source);
        assert_losses_add_up(graded);
    }
}

TEST(another_algorithm_earns_forty_percent_at_most) {
    for (size_t i = 0; i < G_N_ELEMENTS(SEARCHES); i++) {
        assert_copies_earn_little(SEARCHES[i], read_file(text("reference/%s.c", SEARCHES[i])));
    }
}

TEST(a_second_mistake_does_not_hide_another_algorithm) {
    const char *patches[] = {"start-not-marked/bfs",
                             "no-stop-at-goal/bfs",
                             "dfs-marks-on-push/dfs",
                             "neighbour-skipped/dfs",
                             "stops-when-goal-is-discovered/dijkstra",
                             "visit-called-on-push/dijkstra",
                             "greedy-reopens/greedy",
                             "path-without-goal/greedy",
                             "costs-in-int/astar",
                             "queued-node-never-improved/astar"};

    for (size_t i = 0; i < G_N_ELEMENTS(patches); i++) {
        char *folder = new_folder();
        char *search = apply_patch(text("tests/corpus/wrong/%s.patch", patches[i]), folder);
        assert_copies_earn_little(search, read_file(text("%s/%s.c", folder, search)));
    }
}

TEST(code_that_searches_nothing_earns_nothing) {
    char *folder = new_folder();
    for (size_t i = 0; i < G_N_ELEMENTS(SEARCHES); i++) {
        write_file(folder, text("%s.c", SEARCHES[i]),
                   text("#include \"search.h\"\n#include <stdlib.h>\n"
                        "Path %s(const Graph *graph, Node start, Node goal) {\n"
                        "    graph_visit(graph, start);\n"
                        "    if (start != goal) { return NO_PATH; }\n"
                        "    Path path = {malloc(sizeof(Node)), 1};\n"
                        "    path.nodes[0] = start;\n"
                        "    return path;\n}\n",
                        SEARCHES[i]));
    }

    Run run = GRADE(folder);
    assert_string_equal(string_at(exercise_in(run, "bfs"), "status"), "failed");
    assert_int_equal(int_at(run.json, "score"), 0);
}

TEST(every_report_gives_the_same_loss) {
    char *class = new_folder();
    char *folder = text("%s/ann", class);
    char *out = text("%s/results", new_folder());
    write_file(folder, "astar.c", "");
    apply_patch("tests/corpus/wrong/estimate-not-used/astar.patch", folder);
    PATHGRADE("batch", class, "--out", out);

    const char *loss = "-10 the estimate is not used";
    assert_contains(read_file(text("%s/ann/report.txt", out)), loss);
    assert_contains(read_file(text("%s/ann/report.html", out)), loss);
    assert_contains(PATHGRADE("grade", folder, "--only=astar", "--format=gradescope").out, loss);
    assert_contains(flattened(read_file(text("%s/summary.txt", out))), "-10 in all");
}

TEST(new_prices_mark_a_class_again_without_running_code) {
    char *class = new_folder();
    const char *patches[] = {"memory-leak/bfs", "no-stop-at-goal/dijkstra",
                             "pqueue-loses-order/pqueue", "state-survives-between-calls/bfs"};
    for (size_t i = 0; i < G_N_ELEMENTS(patches); i++) {
        char *folder = text("%s/s%zu", class, i);
        write_file(folder, "answers.yaml", "1: B\n");
        apply_patch(text("tests/corpus/wrong/%s.patch", patches[i]), folder);
    }
    char *course = with_prices("{}");
    char *again = text("%s/results", new_folder());
    char *fresh = text("%s/results", new_folder());
    PATHGRADE("batch", class, "--course", course, "--out", again);
    assert_string_equal(grades_cell(again, "s0", "bfs"), "10");

    edit_file(course, "exercises/course.yaml", "rubric: {}",
              "rubric: {memory-leak: 50%, no-stop-at-goal: 0}");
    char *said = flattened(PATHGRADE("batch", class, "--course", course, "--out", again).out);
    assert_contains(said, "4 marked again");
    assert_contains(said, "s0: 11 -> 7");
    assert_string_equal(grades_cell(again, "s1", "dijkstra"), "14");

    PATHGRADE("batch", class, "--course", course, "--out", fresh);
    Run compared = COMMAND((Launch){0}, "diff", "-r", "-I", "time_seconds", "-x", "summary.*", "-x",
                           "state.json", "-x", "history.txt", again, fresh);
    require(compared.status == 0, "%s", compared.out);
}

TEST(a_bad_price_is_refused_with_its_line) {
    const char *cases[][2] = {{"{memory-leek: 1}", "no finding is called"},
                              {"{memory-leak: -1}", "no sign"},
                              {"{memory-leak: 0.5}", "whole points"},
                              {"{memory-leak: 120%}", "100%"}};

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Run run = PATHGRADE("grade", "reference", "--course", with_prices(cases[i][0]));
        assert_int_equal(run.status, 2);
        assert_contains(run.err, "course.yaml:9: ");
        assert_contains(run.err, cases[i][1]);
    }
}

TEST(a_hidden_failure_costs_a_point_and_shows_only_its_kind) {
    char *course = copy_of_course();
    write_file(course, "scenarios/secret.yaml",
               "hidden: true\nstart: Xanadu\ngoal: Ys\nedges: [[Xanadu, Ys, 77777]]\n");
    char *folder = new_folder();
    write_file(folder, "bfs.c",
               replaced(read_file("reference/bfs.c"), "if (!found[neighbour]",
                        "if (graph_edge(graph, node, i).cost != 77777 && !found[neighbour]"));

    Run run = GRADE(folder, "--course", course, "--only=bfs", "--no-memcheck");
    json_t *finding = finding_in(exercise_in(run, "bfs"), "hidden-scenario-failed");
    assert_true(int_at(finding, "points_lost") >= 1);
    assert_contains(string_at(finding, "message"), "path");
    assert_lacks(run.out, "Xanadu");
    assert_lacks(run.out, "secret");
}

TEST(growth_tells_a_heap_from_an_array) {
    char *course = copy_of_course();
    edit_file(course, "exercises/course.yaml", "{tests: 4, memory: 2}",
              "{tests: 2, efficiency: 2, memory: 2}");

    const char *folders[] = {"reference", "tests/corpus/students/unsorted-array-pqueue",
                             "tests/corpus/correct/unusual-c"};

    for (size_t i = 0; i < G_N_ELEMENTS(folders); i++) {
        json_t *pqueue = exercise_in(
            GRADE(folders[i], "--course", course, "--only=pqueue", "--no-memcheck"), "pqueue");
        assert_int_equal(points_lost(pqueue, "efficiency"), i == 0 ? 0 : 2);
        assert_int_equal(points_lost(pqueue, "tests"), 0);
    }
}

TEST(a_file_with_a_decorated_name_is_taken_if_only_one_can_be_meant) {
    const char *names[] = {"bfs (1).c", "bfs.c.txt", "bfs - Copy.c"};
    const char *source = read_file("reference/bfs.c");
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        char *folder = new_folder();
        write_file(folder, names[i], source);
        Run run = GRADE(folder, "--only=bfs", "--no-memcheck");
        assert_true(has_full_marks(exercise_in(run, "bfs")));
        assert_contains(json_text(json_object_get(run.json, "warnings")), names[i]);
    }

    char *folder = new_folder();
    write_file(folder, "stack.c", read_file("reference/stack.c"));
    write_file(folder, names[0], source);
    write_file(folder, names[2], text("%s/* newer */", source));
    char *report = json_text(exercise_in(GRADE(folder, "--only=bfs", "--no-memcheck"), "bfs"));
    assert_contains(report, names[0]);
    assert_contains(report, names[2]);
    assert_contains(report, "\"score\": 0");
}

TEST(a_function_from_another_file_is_called_that) {
    char *folder = new_folder();
    write_file(folder, "set.c", "int set_new(void) { return 0; }\n");
    write_file(folder, "bfs.c",
               text("int set_new(void);\n%s",
                    replaced(read_file("reference/bfs.c"), "graph_visit(graph, node);",
                             "graph_visit(graph, node + set_new());")));

    json_t *finding = finding_in(exercise_in(GRADE(folder, "--only=bfs", "--no-memcheck"), "bfs"),
                                 "defined-in-another-file");
    assert_contains(string_at(finding, "message"), "set.c");
}

TEST(a_pause_costs_no_time_and_no_points) {
    char *folder = new_folder();
    write_file(
        folder, "bfs.c",
        text("#include <unistd.h>\n%s", replaced(read_file("reference/bfs.c"), "graph_visit(",
                                                 "sleep(100); usleep(900000); graph_visit(")));
    assert_true(has_full_marks(exercise_in(GRADE(folder, "--only=bfs"), "bfs")));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(another_algorithm_earns_forty_percent_at_most),
        cmocka_unit_test(a_second_mistake_does_not_hide_another_algorithm),
        cmocka_unit_test(code_that_searches_nothing_earns_nothing),
        cmocka_unit_test(every_report_gives_the_same_loss),
        cmocka_unit_test(new_prices_mark_a_class_again_without_running_code),
        cmocka_unit_test(a_bad_price_is_refused_with_its_line),
        cmocka_unit_test(a_hidden_failure_costs_a_point_and_shows_only_its_kind),
        cmocka_unit_test(growth_tells_a_heap_from_an_array),
        cmocka_unit_test(a_file_with_a_decorated_name_is_taken_if_only_one_can_be_meant),
        cmocka_unit_test(a_function_from_another_file_is_called_that),
        cmocka_unit_test(a_pause_costs_no_time_and_no_points),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
