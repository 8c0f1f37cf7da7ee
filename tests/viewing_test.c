/* compare, show, watch, and what goes into a page. tests/browser/ drives the pages themselves. */
#include "base/text.h"
#include "support/support.h"

#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define COMPARE(...) PATHGRADE("compare", "--format", "json", __VA_ARGS__)

static json_t *row_in(Run run, const char *table, const char *key, const char *name) {
    json_t *rows = json_object_get(run.json, table);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        if (g_str_equal(string_at(json_array_get(rows, i), key), name)) {
            return json_array_get(rows, i);
        }
    }
    require(false, "no %s in:\n%s%s", name, run.out, run.err);
}

static json_t *search_row(Run run, const char *name) {
    return row_in(run, "searches", "search", name);
}

static json_t *heuristic_row(Run run, const char *name) {
    return row_in(run, "heuristics", "heuristic", name);
}

static bool holds(json_t *row, const char *key) {
    require(json_is_boolean(json_object_get(row, key)), "no %s in %s", key, json_text(row));
    return json_is_true(json_object_get(row, key));
}

static double cost_of(json_t *row) {
    return json_number_value(json_object_get(row, "cost"));
}

TEST(compare_gives_the_textbook_figures) {
    Run run = COMPARE("romania");
    assert_true(cost_of(search_row(run, "astar")) == 418);
    assert_true(cost_of(search_row(run, "greedy")) == 450);
    assert_true(holds(search_row(run, "dijkstra"), "optimal"));
    assert_false(holds(search_row(run, "greedy"), "optimal"));
    assert_int_equal(int_at(search_row(run, "astar"), "visits"), 6);
    assert_int_equal(int_at(search_row(run, "astar"), "peak_frontier"), 6);
    assert_int_equal(int_at(heuristic_row(run, "zero"), "visits"), 13);
    assert_contains(PATHGRADE("compare", "no-path").out, "There is no path");
}

TEST(compare_flags_a_heuristic_only_where_it_overestimates) {
    Run diagonal = COMPARE("diagonal-moves");
    assert_true(holds(heuristic_row(diagonal, "manhattan"), "overestimates"));
    assert_false(holds(heuristic_row(diagonal, "octile"), "overestimates"));
    assert_false(holds(heuristic_row(diagonal, "euclidean"), "overestimates"));
    assert_false(holds(heuristic_row(COMPARE("open-field"), "manhattan"), "overestimates"));
}

TEST(compare_drives_a_submission_with_its_own_heuristics) {
    char *folder = copy_of("reference");
    write_file(folder, "heuristics.c",
               "#include <stdlib.h>\n"
               "double heuristic_manhattan(int x, int y) { return 9.0 * (abs(x) + abs(y)); }\n"
               "double heuristic_euclidean(int x, int y) { return 0; }\n"
               "double heuristic_chebyshev(int x, int y) { abort(); }\n"
               "double heuristic_octile(int x, int y) { return 0.0 / 0.0; }\n");
    write_file(folder, "bfs.c", "does not compile");
    write_file(folder, "dfs.c", read_file("exercises/dfs.c"));
    Run run = COMPARE("weighted-terrain", folder);
    assert_true(holds(heuristic_row(run, "manhattan"), "overestimates"));
    assert_false(holds(heuristic_row(run, "manhattan"), "optimal"));
    assert_int_equal(int_at(heuristic_row(run, "euclidean"), "visits"),
                     int_at(heuristic_row(run, "zero"), "visits"));
    assert_string_equal(string_at(heuristic_row(run, "chebyshev"), "failure"), "no-estimate");
    assert_string_equal(string_at(heuristic_row(run, "octile"), "failure"), "no-estimate");
    assert_string_equal(string_at(search_row(run, "bfs"), "failure"), "compile-error");
    assert_string_equal(string_at(search_row(run, "dfs"), "failure"), "not-started");
    assert_true(holds(search_row(run, "astar"), "optimal"));
}

TEST(what_is_shown_does_not_mislead) {
    char *folder = copy_of("reference");
    edit_file(folder, "dijkstra.c", "graph_visit(graph, node);", "");
    apply_patch("tests/corpus/wrong/path-without-start/astar.patch", folder);
    Run run = PATHGRADE("compare", "romania", folder);
    assert_contains(run.out, "wrong: visits-not-reported");
    assert_contains(run.out, "none valid");
    assert_contains(PATHGRADE("show", "romania", folder, "--search", "dijkstra").out,
                    "graph_visit");
    assert_contains(PATHGRADE("compare", "huge-costs").out, "40000000002");
}

TEST(compare_takes_moving_ai_files_as_published) {
    char *folder = copy_of("tests/data");
    edit_file(folder, "pond.map", "\n", "\r\n");
    edit_file(folder, "pond.map.scen", "\t", " ");
    const char *names[] = {"pond.map", "pond.map.scen"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        Run run = COMPARE(text("%s/%s", folder, names[i]));
        assert_int_equal(int_at(run.json, "queries"), 3);
        assert_int_equal(int_at(search_row(run, "astar"), "optimal_paths"), 3);
        assert_true(G_APPROX_VALUE(cost_of(search_row(run, "astar")), 1 + 3 * G_SQRT2, 1e-9));
    }
    assert_int_equal(int_at(COMPARE("tests/data/pond.map", "--sample", "2").json, "queries"), 2);
    char *shouting = new_folder();
    write_file(shouting, "pond.map.SCEN", read_file("tests/data/pond.map.scen"));
    char *map = write_file(shouting, "POND.MAP", read_file("tests/data/pond.map"));
    assert_int_equal(int_at(COMPARE(map).json, "queries"), 3);
    assert_int_equal(int_at(COMPARE(text("%s/pond.map.SCEN", shouting)).json, "queries"), 3);
    edit_file(folder, "pond.map.scen", "2.83", "2.84");
    Run refused = COMPARE(text("%s/pond.map", folder));
    assert_int_equal(refused.status, 2);
    assert_contains(refused.err, "pond.map.scen:4: the length given is 2.84");
}

TEST(show_draws_a_run_as_it_stood) {
    char *path = write_file(new_folder(), "bend.yaml", "grid: |\n  S..\n  ##.\n  G..\n");
    assert_contains(PATHGRADE("show", path).out, "  S * *\n  # # *\n  G * *\n");
    assert_contains(PATHGRADE("show", path, "--search", "bfs", "--step", "3").out,
                    "  S - -\n  # # o\n  G . .\n");
    char *folder = new_folder();
    apply_patch("tests/corpus/wrong/stops-when-goal-is-discovered/astar.patch", folder);
    assert_contains(PATHGRADE("show", "romania", folder).out, "Pitesti had to be visited");
    assert_int_equal(PATHGRADE("show", "romania", folder, "--search", "bfs").status, 2);
}

TEST(a_page_holds_a_hidden_scenario_only_for_staff) {
    char *course = copy_of_course();
    char *folder = new_folder();
    write_file(course, "scenarios/xanadu.yaml",
               "{hidden: true, teaching: true, start: Kubla, goal: Alph,\n"
               " edges: [[Kubla, Alph, 9], [Kubla, Dome, 1], [Dome, Alph, 1]]}\n");
    apply_patch("tests/corpus/wrong/stops-when-goal-is-discovered/astar.patch", folder);
    Run run = PATHGRADE("grade", folder, "--course", course, "--format", "html");
    assert_contains(run.out, "0 of 1 hidden scenarios passed");
    assert_lacks(run.out, "Kubla");
    assert_lacks(run.out, "xanadu");
    assert_contains(
        PATHGRADE("grade", folder, "--course", course, "--format", "html", "--staff").out, "Kubla");
}

/* What was printed, up to the first `ending` after `wanted`. */
static char *await_output(int fd, const char *wanted, const char *ending) {
    g_autoptr(GString) screen = g_string_new(NULL);
    while (!g_str_has_suffix(screen->str, ending) || !contains(screen->str, wanted)) {
        char byte = 0;
        require(poll(&(struct pollfd){fd, POLLIN, 0}, 1, 120000) == 1 && read(fd, &byte, 1) == 1,
                "\"%s\" never came after:\n%s", wanted, screen->str);
        g_string_append_c(screen, byte);
    }
    return text("%s", screen->str);
}

static char *await_screen(int fd, const char *wanted) {
    return await_output(fd, wanted, "Ctrl-C stops.\n");
}

/* Returns a pipe from its output. `errors` may be NULL. */
static int start_watcher(void **state, const char **arguments, int *errors) {
    GPid watcher = 0;
    int out = -1;
    assert_true(g_spawn_async_with_pipes(NULL, (char **)arguments, NULL, G_SPAWN_DO_NOT_REAP_CHILD,
                                         NULL, NULL, &watcher, NULL, &out, errors, NULL));
    *state = GINT_TO_POINTER(watcher);
    return out;
}

static void await_file(const char *pattern) {
    gint64 deadline = g_get_monotonic_time() + 60L * G_USEC_PER_SEC;
    while (files_matching(pattern)->len == 0) {
        require(g_get_monotonic_time() < deadline, "%s never came", pattern);
        g_usleep(5000);
    }
}

static int stop_watcher(void **state) {
    pid_t watcher = GPOINTER_TO_INT(*state);
    return watcher > 0 && kill(watcher, SIGTERM) == 0 && waitpid(watcher, NULL, 0) == watcher ? 0
                                                                                              : 1;
}

static void watch_shows_one_thing_and_loses_no_save(void **state) {
    char *project = new_folder();
    char *folder = text("%s/src", project);
    write_file(project, "docs/report.txt", "");
    write_file(folder, "queue.c", read_file("reference/queue.c"));
    write_file(folder, "stack.c", "does not compile");
    apply_patch("tests/corpus/wrong/memory-leak/bfs.patch", folder);
    char *scratch = new_folder();
    assert_int_equal(chmod(scratch, 0755), 0);
    const char *arguments[] = {
        "/usr/bin/env", text("TMPDIR=%s", scratch), pathgrade_path(), "watch", project, NULL};
    int out = start_watcher(state, arguments, NULL);
    char *first = await_screen(out, "compile-error");
    assert_lacks(first, "memory-leak");

    /* This one takes two seconds to time out, and both later saves fall within them. */
    write_file(folder, "astar.c",
               "#include \"search.h\"\n#include <unistd.h>\n"
               "Path astar(const Graph *g, Node s, Node e) { for (;;) pause(); }\n");
    await_file(text("%s/*/*/made/astar.so", scratch));
    write_file(folder, "astar.c", read_file("reference/astar.c"));
    apply_patch("tests/corpus/wrong/dfs-marks-on-push/dfs.patch", folder);
    await_screen(out, "dfs-marks-on-push");
    write_file(folder, "dfs.c", read_file("reference/dfs.c"));
    char *last = await_screen(out, "38/100 so far");
    assert_contains(last, "dfs: nothing to mend");
    assert_contains(last, "compile-error");
    write_file(folder, "stack.c", read_file("exercises/stack.c"));
    write_file(folder, "dfs.c", text("#include \"mine.h\"\n%s", read_file("reference/dfs.c")));
    write_file(folder, "mine.h", "");
    await_screen(out, "38/100 so far");
    write_file(folder, "mine.h", "#error broken\n");
    assert_contains(await_screen(out, "30/100 so far"), "#error broken");
    close(out);
}

static void watch_says_when_the_files_cannot_be_read(void **state) {
    char *project = new_folder();
    char *folder = text("%s/work", project);
    char *away = text("%s/away", project);
    write_file(folder, "queue.c", read_file("reference/queue.c"));

    const char *arguments[] = {pathgrade_path(), "watch", folder, "--no-memcheck", NULL};
    int errors = -1;
    int out = start_watcher(state, arguments, &errors);
    char *before = await_screen(out, "so far");

    assert_int_equal(rename(folder, away), 0);
    assert_contains(await_output(errors, "warning", "for the earlier files\n"), folder);

    assert_int_equal(rename(away, folder), 0);
    assert_string_equal(await_screen(out, "so far"), before);
    close(out);
    close(errors);
}

TEST(the_page_and_the_text_name_the_same_scenarios) {
    char *folder = new_folder();
    apply_patch("tests/corpus/wrong/stops-when-goal-is-discovered/astar.patch", folder);
    char *page = text("%s/report.html", folder);
    Run run = PATHGRADE("grade", folder, "--only=astar", "--no-memcheck", "--format",
                        text("html=%s", page));

    g_auto(GStrv) place = text_match("in scenario ([\\w-]+, and \\d+ more)", run.out);
    require(place != NULL, "%s", run.out);
    assert_contains(read_file(page), text(">in scenario %s (", place[1]));
}

static int visits_under_manhattan(const char *folder, const char *queries) {
    write_file(folder, "field.scen", queries);
    Run run = succeed(PATHGRADE("compare", text("%s/field.yaml", folder), folder, "--format=json"));
    return int_at(json_array_get(json_object_get(run.json, "heuristics"), 1), "visits");
}

/* One table of offsets serves all the queries, so each must read its own part of it. */
TEST(a_lopsided_heuristic_gives_queries_the_same_visits_together_as_alone) {
    char *folder = new_folder();
    write_file(folder, "astar.c", read_file("reference/astar.c"));
    write_file(folder, "heuristics.c",
               replaced(read_file("reference/heuristics.c"), "abs(dx) + abs(dy)",
                        "dx > 0 ? 3 * dx : dy < 0 ? -dy : 0"));
    write_file(folder, "field.map",
               "type octile\nheight 4\nwidth 8\nmap\n........\n..@@@...\n........\n........\n");
    write_file(folder, "field.yaml", "{map: field.map, queries: field.scen, moves: 4}");

    const char *queries[] = {"0 0 7 3", "7 0 0 2", "3 3 4 0", "6 1 1 1"};
    char *all = "";
    int visits = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(queries); i++) {
        char *line = text("0 field.map 8 4 %s 0\n", queries[i]);
        visits += visits_under_manhattan(folder, line);
        all = text("%s%s", all, line);
    }

    assert_int_equal(visits_under_manhattan(folder, all), visits);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lopsided_heuristic_gives_queries_the_same_visits_together_as_alone),
        cmocka_unit_test(the_page_and_the_text_name_the_same_scenarios),
        cmocka_unit_test(compare_gives_the_textbook_figures),
        cmocka_unit_test(compare_flags_a_heuristic_only_where_it_overestimates),
        cmocka_unit_test(compare_drives_a_submission_with_its_own_heuristics),
        cmocka_unit_test(what_is_shown_does_not_mislead),
        cmocka_unit_test(compare_takes_moving_ai_files_as_published),
        cmocka_unit_test(show_draws_a_run_as_it_stood),
        cmocka_unit_test(a_page_holds_a_hidden_scenario_only_for_staff),
        cmocka_unit_test_teardown(watch_shows_one_thing_and_loses_no_save, stop_watcher),
        cmocka_unit_test_teardown(watch_says_when_the_files_cannot_be_read, stop_watcher),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
