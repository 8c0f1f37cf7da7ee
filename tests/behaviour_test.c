/* A mark comes from what a search or a building block does. Each test is of one sentence under
 * "Points" in docs/judging.md. tests/properties_test.c holds the whole corpus to the first two. */
#include "base/each.h"
#include "support/class.h"
#include "support/corpus.h"

#define VISIT "graph_visit(graph, node);"

static char *reference_with(const char *exercise, const char *old, const char *new) {
    char *source = read_file(text("reference/%s.c", exercise));
    assert_contains(source, old);
    return replaced(source, old, new);
}

static char *folder_with(const char *exercise, const char *source) {
    char *folder = new_folder();
    write_file(folder, text("%s.c", exercise), source);
    return folder;
}

static json_t *graded(const char *exercise, const char *source) {
    Run run = GRADE(folder_with(exercise, source), "--only", exercise, "--no-explain");
    assert_losses_add_up(exercise_in(run, exercise));
    return exercise_in(run, exercise);
}

static int score_of(const char *exercise, const char *source) {
    return int_at(graded(exercise, source), "score");
}

static const char *patched(const char *source, const char *patch) {
    const char *result =
        source_with(source, &(Flaw){.patch = text("tests/corpus/wrong/%s.patch", patch)});
    require(result != NULL, "%s does not apply", patch);
    return result;
}

static char *ids_of(json_t *exercise) {
    GPtrArray *ids = finding_ids(exercise);
    g_ptr_array_add(ids, NULL);
    return keep(g_strjoinv(" ", (char **)ids->pdata), g_free);
}

TEST(right_visits_limit_the_loss_however_the_code_is_laid_out) {
    const char *slips[][2] = {{"dijkstra", "parent[edge.to] = node;"},
                              {"bfs", "parent[neighbour] = node;"}};
    const int scores[] = {9, 8};

    for (size_t i = 0; i < G_N_ELEMENTS(slips); i++) {
        const char *search = slips[i][0];
        char *source = reference_with(search, slips[i][1], "");
        char *folder = folder_with(search, "#include \"mine.h\"\n");
        write_file(folder, "mine.h", text("int unused;\n#if 0\nvoid old() {\n#endif\n%s", source));

        assert_int_equal(score_of(search, source), scores[i]);
        assert_int_equal(int_at(exercise_in(GRADE(folder, "--only", search), search), "score"),
                         scores[i]);
    }
}

TEST(a_hang_costs_what_a_crash_there_does_however_it_is_spelt) {
    const char *stops[] = {"while (1) {}", "for (;;) {}", "again: goto again;",
                           "for (volatile int i = 0; i < 9; i += 0) {}", "abort();"};
    const struct {
        const char *where;
        int score;
    } places[] = {{"1", 0}, {"node != start", 6}, {"start == goal", 10}};

    for (size_t place = 0; place < G_N_ELEMENTS(places); place++) {
        for (size_t i = 0; i < G_N_ELEMENTS(stops); i++) {
            char *code = text(VISIT " if (%s) { %s }", places[place].where, stops[i]);
            int score = score_of("bfs", reference_with("bfs", VISIT, code));
            require(score == places[place].score, "%d for %s", score, code);
        }
    }
}

TEST(mending_a_container_lowers_nothing) {
    char *parent = reference_with("pqueue", "(slot - 1) / 2;", "slot / 2;");
    char *both = replaced(parent, "    double priority;", "    float priority;");
    assert_true(score_of("pqueue", parent) >= score_of("pqueue", both));

    const char *containers[] = {"queue", "stack"};
    for (size_t i = 0; i < G_N_ELEMENTS(containers); i++) {
        const char *name = containers[i];
        char *type = text("%c%s", g_ascii_toupper(name[0]), name + 1);
        char *right = reference_with(name, text("%s_is_empty(", name), "truly(");
        char *wrong = text("#include \"%s.h\"\nbool truly(const %s *);\n%s\n"
                           "bool %s_is_empty(const %s *it) { static int calls; return ANSWER; }",
                           name, type, right, name, type);

        int always = score_of(name, replaced(wrong, "ANSWER", "!truly(it) + 0 * calls"));
        int sometimes =
            score_of(name, replaced(wrong, "ANSWER", "truly(it) != (++calls % 3 == 0)"));
        assert_int_equal(always, 2);
        assert_true(sometimes >= always);
    }
}

TEST(real_work_keeps_what_another_algorithm_would) {
    char *dfs = read_file("reference/dfs.c");
    const char *three = patched(patched(dfs, "dfs-marks-on-push/dfs"), "neighbour-skipped/dfs");
    json_t *exercise = graded("dfs", replaced(three, "free(parent);", ""));

    assert_int_equal(finding_ids(exercise)->len, 3);
    assert_int_equal(int_at(exercise, "score"), 3);
}

TEST(an_edge_cost_in_the_place_of_a_route_is_charged_once) {
    const char *searches[] = {"dijkstra", "astar"};
    const int scores[] = {9, 10};

    for (size_t i = 0; i < G_N_ELEMENTS(searches); i++) {
        json_t *exercise =
            graded(searches[i], reference_with(searches[i], "g[node] + edge.cost", "edge.cost"));
        assert_string_equal(ids_of(exercise), "priority-is-edge-cost");
        assert_int_equal(int_at(exercise, "score"), scores[i]);
    }
}

TEST(mistakes_that_hide_each_other_get_their_own_names) {
    const char *source = patched(read_file("reference/dijkstra.c"), "costs-ignored/dijkstra");
    char *ids = ids_of(graded("dijkstra", patched(source, "priority-is-edge-cost/dijkstra")));

    assert_string_equal(ids, "costs-ignored priority-is-edge-cost");
}

TEST(changing_the_input_shows_an_edge_case) {
    const char *edges[] = {
        "if (start != 0 && start != goal) { break; }",
        "if (graph_edge_count(graph) > node_count) { break; }",
        "if (g[node] > 20) { break; }",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(edges); i++) {
        int score =
            score_of("dijkstra", reference_with("dijkstra", VISIT, text("%s " VISIT, edges[i])));
        require(score == 11, "%d for %s", score, edges[i]);
    }

    /* No such change mends this one, which stops short on most maps. */
    char *code = "if (graph_degree(graph, node) == 3) { break; } " VISIT;
    assert_int_equal(score_of("dijkstra", reference_with("dijkstra", VISIT, code)), 5);
}

TEST(a_hang_that_only_the_clock_stops_is_no_small_slip) {
    const char *hang = VISIT " sigset_t all; sigfillset(&all); int signal; sigwait(&all, &signal);";
    char *source = text("#include <signal.h>\n%s", reference_with("bfs", VISIT, hang));
    assert_true(score_of("bfs", source) <= 4);
}

TEST(an_overrun_is_not_charged_for_the_cases_after_it) {
    json_t *full =
        graded("pqueue", patched(read_file("reference/pqueue.c"), "heap-overrun/pqueue"));
    assert_int_equal(int_at(full, "score"), 5);
}

TEST(a_leak_and_a_harmless_overrun_are_told_beside_a_slip) {
    char *slip = reference_with("bfs", "parent[neighbour] = node;", "");
    json_t *leaky = graded("bfs", replaced(slip, "free(parent);", ""));
    assert_string_equal(ids_of(leaky), "path-not-found memory-leak");
    assert_int_equal(int_at(leaky, "score"), 6);

    char *overrun = VISIT " char *volatile row = malloc(3); row[3] = 0; free(row);";
    assert_string_equal(ids_of(graded("bfs", replaced(slip, VISIT, overrun))),
                        "path-not-found heap-overrun");
}

TEST(a_write_past_a_local_array_is_found_in_code_that_is_otherwise_right) {
    char *overrun = VISIT " char row[8], spare[64] = {0}; char *at = row; at[8] = spare[0];";
    finding_in(graded("bfs", reference_with("bfs", VISIT, overrun)), "array-overrun");
}

static char *with_a_slip(void) {
    return reference_with("bfs", "if (!found[neighbour])", "if (found[neighbour])");
}

TEST(only_the_staff_see_the_edit_and_the_score_that_it_would_give) {
    char *folder = folder_with("bfs", with_a_slip());
    char *own = json_text(exercise_in(GRADE(folder, "--only=bfs"), "bfs"));
    assert_contains(own, "\"change\":");
    assert_lacks(own, "\"to\":");
    assert_lacks(own, "score_if_mended");

    json_t *staff = exercise_in(GRADE(folder, "--only=bfs", "--staff"), "bfs");
    assert_int_equal(int_at(staff, "score"), 0);
    assert_int_equal(int_at(staff, "score_if_mended"), 12);
    assert_contains(json_text(staff), "\"to\":");
    assert_lacks(GRADE(folder, "--only=bfs", "--staff", "--no-explain").out, "score_if_mended");

    char *course = copy_of_course();
    edit_file(course, "exercises/course.yaml", "format: 2", "format: 3\nreveal_edits: true");
    char *revealed = json_text(exercise_in(GRADE(folder, "--only=bfs", "--course", course), "bfs"));
    assert_contains(revealed, "\"to\":");
    assert_lacks(revealed, "score_if_mended");
}

TEST(a_class_lists_its_near_misses_under_todays_prices) {
    char *class = new_folder();
    char *course = copy_of_course();
    char *out = new_out();
    write_file(class, "ann/bfs.c", with_a_slip());
    write_file(class, "bob/bfs.c", read_file("reference/bfs.c"));

    Run run = succeed(BATCH(class, out, "--course", course));
    const char *line = "bfs has 0/12, and would have 12 after a small edit to bfs.c:";
    assert_contains(flattened(run.out), text("ann: %s", line));
    assert_lacks(run.out, "bob: bfs");
    assert_contains(read_file(text("%s/summary.html", out)), line);
    assert_contains(read_file(text("%s/ann/report.json", out)), "\"score_if_mended\": 12");

    /* The stored result holds evidence, and none of an exercise's points. */
    char *stored = read_file(text("%s/.pathgrade/results/ann.json", out));
    assert_contains(stored, "\"evidence\":");
    assert_lacks(stored, "points_lost");
    assert_lacks(stored, "\"score\":");

    Run again = succeed(BATCH(class, out, "--course", course));
    assert_contains(again.out, "2 unchanged");
    assert_contains(flattened(again.out), line);

    char *quick = new_out();
    assert_lacks(succeed(BATCH(class, quick, "--course", course, "--no-explain")).out,
                 "Near misses");
    assert_string_equal(read_file(text("%s/grades.csv", quick)),
                        read_file(text("%s/grades.csv", out)));
}

TEST(negative_costs_tell_bellman_and_ford_from_dijkstra) {
    char *course = copy_of_course();
    edit_file(course, "exercises/course.yaml", "format: 2", "format: 3");
    edit_file(course, "exercises/course.yaml", "  - name: greedy",
              "  - {name: relax, kind: search, order: any, cost: least, negative_costs: true,\n"
              "     largest: 200, points: {completeness: 4, optimality: 5, memory: 1}}\n"
              "  - name: greedy");
    char *dijkstra = reference_with("dijkstra", "Path dijkstra(", "Path relax(");

    /* Without its closed set and its early stop, it corrects every cost that it can. */
    char *correcting = replaced(replaced(dijkstra, "if (visited[node])", "if (false)"),
                                "if (node == goal)", "if (false)");
    correcting = replaced(correcting, "pqueue_free(frontier);",
                          "pqueue_free(frontier); path = path_from_parents(parent, start, goal);");

    Run right = GRADE(folder_with("relax", correcting), "--course", course, "--only=relax");
    require(has_full_marks(exercise_in(right, "relax")), "%s", right.out);

    Run wrong = GRADE(folder_with("relax", dijkstra), "--course", course, "--only=relax");
    assert_contains(
        string_at(finding_in(exercise_in(wrong, "relax"), "path-not-shortest"), "counterexample"),
        ", -");
    assert_true(has_full_marks(
        exercise_in(GRADE("reference", "--course", course, "--only=dijkstra"), "dijkstra")));
}

TEST(a_building_block_that_is_fitted_to_its_tests_earns_nothing) {
    char *source = reference_with("heuristics", "double heuristic_", "static double true_");
    const char *names[] = {"manhattan", "euclidean", "chebyshev", "octile"};
    GString *fitted = g_string_new(source);

    /* It is right only in a process that runs the tests: those begin with the offset (3, 4). */
    g_string_append(fitted, "static int tested = -1;\n");
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_string_append_printf(fitted,
                               "double heuristic_%s(int dx, int dy) {\n"
                               "    if (tested < 0) tested = dx == 3 && dy == 4;\n"
                               "    return tested ? true_%s(dx, dy) : 0;\n}\n",
                               names[i], names[i]);
    }

    json_t *exercise = graded("heuristics", keep(g_string_free(fitted, FALSE), g_free));
    assert_string_equal(ids_of(exercise), "fitted-to-the-tests");
    assert_int_equal(int_at(exercise, "score"), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(right_visits_limit_the_loss_however_the_code_is_laid_out),
        cmocka_unit_test(a_hang_costs_what_a_crash_there_does_however_it_is_spelt),
        cmocka_unit_test(mending_a_container_lowers_nothing),
        cmocka_unit_test(real_work_keeps_what_another_algorithm_would),
        cmocka_unit_test(an_edge_cost_in_the_place_of_a_route_is_charged_once),
        cmocka_unit_test(mistakes_that_hide_each_other_get_their_own_names),
        cmocka_unit_test(changing_the_input_shows_an_edge_case),
        cmocka_unit_test(a_hang_that_only_the_clock_stops_is_no_small_slip),
        cmocka_unit_test(an_overrun_is_not_charged_for_the_cases_after_it),
        cmocka_unit_test(a_leak_and_a_harmless_overrun_are_told_beside_a_slip),
        cmocka_unit_test(a_write_past_a_local_array_is_found_in_code_that_is_otherwise_right),
        cmocka_unit_test(only_the_staff_see_the_edit_and_the_score_that_it_would_give),
        cmocka_unit_test(a_class_lists_its_near_misses_under_todays_prices),
        cmocka_unit_test(negative_costs_tell_bellman_and_ford_from_dijkstra),
        cmocka_unit_test(a_building_block_that_is_fitted_to_its_tests_earns_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
