/* pathgrade grade, end to end. */
#include "base/each.h"
#include "support/support.h"

#include <sys/stat.h>
#include <unistd.h>

static char *example(void) {
    char *folder = new_folder();
    assert_int_equal(COMMAND((Launch){0}, "tests/example.sh", folder).status, 0);
    return folder;
}

static int line_of(const char *source, const char *part) {
    int line = 1;
    assert_contains(source, part);
    for (const char *at = source; at < strstr(source, part); at++) {
        line += *at == '\n';
    }
    return line;
}

static void assert_status(Run run, const char *exercise, const char *status) {
    require(g_str_equal(string_at(exercise_in(run, exercise), "status"), status), "%s",
            json_text(exercise_in(run, exercise)));
}

TEST(the_reference_scores_everything) {
    Run run = GRADE("reference");
    assert_int_equal(run.status, 0);
    assert_int_equal(int_at(run.json, "format"), 1);
    assert_int_equal(int_at(run.json, "score"), 100);
    assert_int_equal(int_at(run.json, "max_score"), 100);
    assert_true(json_is_false(json_object_get(run.json, "provisional")));
    assert_contains(string_at(json_object_get(run.json, "environment"), "valgrind"), "3.");
    assert_lacks(run.out, "\"warnings\": \"");
}

TEST(the_stubs_score_nothing) {
    Run run = GRADE("exercises");
    json_t *exercises = json_object_get(run.json, "exercises");
    assert_int_equal(run.status, 1);
    assert_int_equal(int_at(run.json, "score"), 0);
    assert_int_equal(json_array_size(exercises), 11);
    for (size_t i = 0; i < json_array_size(exercises); i++) {
        assert_string_equal(string_at(json_array_get(exercises, i), "status"), "not-started");
    }
}

TEST(doing_nothing_earns_nothing) {
    char *course = copy_of_course();
    /* With points this fine, one lucky scenario would show. */
    edit_file(course, "exercises/course.yaml",
              "completeness: 4, optimality: 3, order: 3, memory: 2",
              "completeness: 400, optimality: 300, order: 300, memory: 200");
    char *folder = new_folder();
    write_file(
        folder, "bfs.c",
        "#include \"search.h\"\nPath bfs(const Graph *g, Node s, Node t) { return NO_PATH; }");
    Run run = GRADE(folder, "--course", course);
    assert_int_equal(int_at(run.json, "score"), 0);
    finding_in(exercise_in(run, "bfs"), "does-nothing");
    assert_status(run, "astar", "missing");
}

TEST(the_example_is_told_what_to_fix) {
    char *folder = example();
    char *json = text("%s/report.json", folder);
    Run run = PATHGRADE("grade", folder, "--format", text("json=%s", json));
    assert_int_equal(run.status, 1);
    const char *parts[] = {"[stops-when-goal-is-discovered]",
                           "the frontier then held",
                           "is the first wrong one",
                           "allocated at bfs.c:",
                           "The answer is A",
                           "Next: mend bfs.c"};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        assert_contains(run.out, parts[i]);
    }
    assert_lacks(run.out, "\033");

    json_t *astar = exercise_in(COMMAND((Launch){0}, "cat", json), "astar");
    assert_int_equal(points_lost(astar, "completeness") + points_lost(astar, "memory"), 0);
    assert_true(points_lost(astar, "optimality") > 0 && points_lost(astar, "order") > 0);
}

TEST(a_leak_on_one_exit_costs_memory_alone) {
    char *folder = new_folder();
    apply_patch("tests/corpus/wrong/memory-leak/astar.patch", folder);
    json_t *astar = exercise_in(GRADE(folder, "--only", "astar"), "astar");
    json_t *leak = finding_in(astar, "memory-leak");
    assert_int_equal(int_at(astar, "max_score") - int_at(astar, "score"), 2);
    assert_int_equal(points_lost(astar, "memory"), 2);
    assert_string_equal(string_at(leak, "file"), "astar.c");
    assert_contains(string_at(leak, "message"), "definitely lost");
    assert_int_equal(int_at(leak, "line"),
                     line_of(read_file(text("%s/astar.c", folder)), "calloc("));
}

TEST(mistakes_that_need_a_rare_case_lose_points) {
    const char *edits[][3] = {
        {"dijkstra", "cost < g[edge.to]",
         "edge.to != start && (cost < g[edge.to] || g[edge.to] == 0)"},
        {"bfs", "queue_push(frontier, neighbour);",
         "static int waiting; if (node == start) waiting = 0;"
         "if (++waiting < 5000 || graph_degree(graph, start) < 8) queue_push(frontier, "
         "neighbour);"},
        {"dfs_recursive", "visited[node] = true;",
         "static char *top; char here; if (&here > top) top = &here;"
         "if (top - &here > 700000) return false; visited[node] = true;"},
        {"stack", "stack->count--;",
         "stack->count--; if (stack->count == 0) stack->capacity /= 2;"},
        {"astar", "cost + graph_estimate(", "cost + 1.001 * graph_estimate("},
        {"pqueue", "<= entries[slot].priority", "<= entries[slot].priority + 0.001"},
    };
    char *folder = copy_of("reference");
    for (size_t i = 0; i < G_N_ELEMENTS(edits); i++) {
        edit_file(folder, text("%s.c", edits[i][0]), edits[i][1], edits[i][2]);
    }
    Run run = GRADE(folder);
    for (size_t i = 0; i < G_N_ELEMENTS(edits); i++) {
        assert_status(run, edits[i][0], "failed");
    }
}

TEST(a_value_that_a_suite_finds_unset_is_traced_to_its_allocation) {
    char *folder = copy_of("reference");
    edit_file(folder, "queue.c", "queue->front = NULL;", "");
    json_t *finding =
        finding_in(exercise_in(GRADE(folder, "--only=queue"), "queue"), "uninitialised-read");
    assert_int_equal(int_at(finding, "line"),
                     line_of(read_file("reference/queue.c"), "malloc(sizeof *queue)"));
}

TEST(a_leak_that_piles_up_still_costs_memory_alone) {
    char *folder = copy_of("reference");
    edit_file(folder, "bfs.c", "found[start] = true;",
              "found[start] = true; for (int i = 0; i < 50; i++) { void *lost = malloc(40000); }");
    /* The cases together leak far more than this, and no one of them does. */
    char *course = copy_of_course();
    edit_file(course, "exercises/course.yaml", "memory_mb: 256", "memory_mb: 16");

    json_t *bfs = exercise_in(GRADE(folder, "--course", course, "--only=bfs"), "bfs");
    finding_in(bfs, "memory-leak");
    assert_int_equal(points_lost(bfs, "memory"), 2);
    assert_int_equal(int_at(bfs, "score"), 10);
}

TEST(a_compiler_that_fails_without_a_line_gives_no_score) {
    char *folder = new_folder();
    char *compiler = write_file(folder, "cc",
                                "#!/bin/sh\ncase \"$*\" in *' bfs.c') echo 'vfork: Resource "
                                "temporarily unavailable' >&2; exit 1 ;; esac\nexec gcc \"$@\"\n");
    COMMAND((Launch){0}, "chmod", "755", folder, compiler);

    Run run = PATHGRADE_WITH(((Launch){.setting = text("PATHGRADE_CC=%s", compiler)}), "grade",
                             "reference", "--only=bfs", "--no-memcheck", "--format=json");
    assert_int_equal(run.status, 3);
    assert_contains(string_at(exercise_in(run, "bfs"), "error"),
                    "Resource temporarily unavailable");
}

TEST(each_file_stands_or_falls_alone) {
    char *folder = copy_of("reference");
    edit_file(folder, "pqueue.c", "return lowest;", "return lowest");
    edit_file(folder, "bfs.c", "Path bfs(", "int helper;\nint main(void) { return 1; }\nPath bfs(");
    edit_file(folder, "queue.c", "struct Queue {",
              "int helper;\nint main(void) { return 1; }\n"
              "int snprintf(char *s, size_t n, const char *f, ...) { abort(); }\nstruct Queue {");
    edit_file(folder, "stack.c", "#include <stdlib.h>", "");
    edit_file(folder, "dfs.c", "Path path = NO_PATH;", "Path path = bfs(graph, start, goal);");
    edit_file(folder, "greedy.c", "Path greedy(", "Path greedy_search(");
    edit_file(folder, "path.c", "return NO_PATH;", "return;");
    write_file(folder, "search.h", "#error the course's header wins");
    write_file(folder, "notes.c", "not C at all");
    Run run = GRADE(folder);
    assert_status(run, "pqueue", "not-compiled");
    assert_true(int_at(finding_in(exercise_in(run, "pqueue"), "compile-error"), "line") > 0);
    assert_contains(string_at(finding_in(exercise_in(run, "stack"), "compile-error"), "message"),
                    "implicit declaration");
    finding_in(exercise_in(run, "path"), "compile-error");
    assert_contains(string_at(finding_in(exercise_in(run, "dfs"), "link-error"), "message"), "bfs");
    finding_in(exercise_in(run, "greedy"), "missing-function");
    const char *untouched[] = {"astar", "dijkstra", "bfs", "queue"};
    for (size_t i = 0; i < G_N_ELEMENTS(untouched); i++) {
        assert_status(run, untouched[i], "passed");
    }
    assert_contains(json_text(json_object_get(run.json, "ignored")), "notes.c");
}

TEST(takes_files_as_people_save_them) {
    char *folder = text("%s/Zo\xc3\xab's work (final)", new_folder());
    const char *bfs = read_file("reference/bfs.c");
    write_file(folder, "BFS.C",
               text("\xef\xbb\xbf/* caf\xe9 */\r\n%s", replaced(bfs, "\n", "\r\n")));
    write_file(folder, "bfs.c", read_file("exercises/bfs.c"));
    write_file(folder, "answers.yaml", read_file("exercises/answers.yaml"));
    write_file(folder, "DFS-Recursive.c",
               text("#include \"mine.h\"\n%s", read_file("reference/dfs_recursive.c")));
    write_file(folder, "Mine.h", "#include \"Search.h\"\n");
    write_file(folder, "Search.h", "#error the course's header wins");
    write_file(folder, "Answers.yml", read_file("reference/answers.yaml"));
    COMMAND((Launch){0}, "iconv", "-t", "UTF-16", "-o", text("%s/dfs.c", folder),
            "reference/dfs.c");
    assert_int_equal(symlink(keep(g_canonicalize_filename("reference/astar.c", NULL), g_free),
                             text("%s/astar.c", folder)),
                     0);
    assert_int_equal(mkfifo(text("%s/greedy.c", folder), 0644), 0);
    write_file(folder, "path.c", keep(g_strnfill(2 << 20, ' '), g_free));
    Run run =
        PATHGRADE_WITH(((Launch){.setting = "LC_ALL=C"}), "grade", folder, "--format", "json");
    assert_status(run, "bfs", "passed");
    assert_status(run, "dfs_recursive", "passed");
    assert_int_equal(int_at(json_object_get(run.json, "quiz"), "score"), 10);
    assert_contains(string_at(finding_in(exercise_in(run, "dfs"), "source-is-utf-16"), "help"),
                    "UTF-8");
    assert_contains(string_at(finding_in(exercise_in(run, "astar"), "file-refused"), "message"),
                    "symbolic link");
    finding_in(exercise_in(run, "greedy"), "file-refused");
    assert_contains(string_at(finding_in(exercise_in(run, "path"), "file-refused"), "message"),
                    "limit");
}

static const char *run_of_reference(const char *search, const char *scenario) {
    char *program = text("%s/program", new_folder());
    Run built =
        PATHGRADE("debug", search, scenario, "--submission", "reference", "--output", program);
    assert_int_equal(built.status, 0);
    assert_contains(built.out, "gdb -ex");
    Run run =
        COMMAND((Launch){0}, "valgrind", "-q", "--leak-check=full", "--error-exitcode=9", program);
    assert_int_equal(run.status, 0);
    return run.out;
}

static int length_of_path(const char *output) {
    int steps = -1;
    for (const char *at = strstr(output, "path:"); at != NULL && *at != '\0'; at++) {
        steps += *at == ' ';
    }
    return steps;
}

TEST(the_teaching_scenarios_teach_what_they_say) {
    const char *video = run_of_reference("astar", "computerphile");
    assert_contains(video, "visit 5: E,");
    assert_contains(video, "path: S B H G E\n");
    assert_contains(run_of_reference("astar", "romania"),
                    "path: Arad Sibiu Rimnicu Pitesti Bucharest\n");
    assert_contains(run_of_reference("greedy", "romania"), "path: Arad Sibiu Fagaras Bucharest\n");
    assert_int_equal(length_of_path(run_of_reference("astar", "spiral-trap")), 24);
    assert_int_equal(length_of_path(run_of_reference("greedy", "spiral-trap")), 36);
}

/* A folder of links to the tools, with this script for valgrind if it is not NULL. */
static Launch with_valgrind(const char *script) {
    char *folder = new_folder();
    const char *tools[] = {"gcc", "ld", "objcopy", "addr2line"};
    for (size_t i = 0; i < G_N_ELEMENTS(tools); i++) {
        assert_int_equal(symlink(keep(g_find_program_in_path(tools[i]), g_free),
                                 text("%s/%s", folder, tools[i])),
                         0);
    }
    if (script != NULL) {
        assert_int_equal(chmod(write_file(folder, "valgrind", script), 0755), 0);
    }
    return (Launch){.setting = text("PATH=%s", folder)};
}

TEST(valgrind_starts_once) {
    /* A second start would find the first one's mark, and fail. */
    const char *script =
        text("#!/bin/sh\n[ ! -e \"$TMPDIR/mark\" ] || exit 1\n: >\"$TMPDIR/mark\"\n"
             "exec %s \"$@\"\n",
             (char *)keep(g_find_program_in_path("valgrind"), g_free));
    assert_int_equal(PATHGRADE_WITH(with_valgrind(script), "grade", "reference").status, 0);
}

TEST(without_valgrind_there_is_no_final_score) {
    Run run = PATHGRADE_WITH(with_valgrind(NULL), "grade", "reference");
    assert_int_equal(run.status, 3);
    assert_contains(run.err, "--no-memcheck");
    assert_contains(PATHGRADE_WITH(with_valgrind(NULL), "doctor").out, "FAIL  valgrind");

    run = PATHGRADE_WITH(with_valgrind(NULL), "grade", "reference", "--no-memcheck", "--format",
                         "json");
    assert_int_equal(run.status, 0);
    assert_int_equal(int_at(run.json, "max_score"), 82);
    assert_true(json_is_true(json_object_get(run.json, "provisional")));
    assert_contains(json_text(json_object_get(run.json, "left_out")), "memory");
}

TEST(our_own_failure_is_never_a_zero_nor_a_pass) {
    /* One valgrind dies. One runs the harness, and never watches it. One raises false alarms. */
    const char *scripts[] = {
        "#!/bin/sh\necho broken >&2\n",
        "#!/bin/sh\nwhile [ \"${1#--}\" != \"$1\" ]; do shift; done\nexec \"$1\"\n",
        text("#!/bin/bash\nexec %s \"${@/#--max-stackframe=*/--max-stackframe=200}\"\n",
             (char *)keep(g_find_program_in_path("valgrind"), g_free))};
    const char *causes[] = {"broken", "it logged nothing", "known to be right"};
    for (size_t i = 0; i < G_N_ELEMENTS(scripts); i++) {
        Run run = PATHGRADE_WITH(with_valgrind(scripts[i]), "grade", "reference", "--only", "bfs",
                                 "--format", "json");
        assert_int_equal(run.status, 3);
        assert_status(run, "bfs", "error");
        assert_contains(string_at(exercise_in(run, "bfs"), "error"), causes[i]);
        assert_true(json_is_null(json_object_get(run.json, "score")));
        assert_int_equal(points_lost(exercise_in(run, "bfs"), "order"), 0);
    }
    char *compiler = write_file(new_folder(), "cc",
                                "#!/bin/sh\n[ $# -eq 1 ] && exec gcc \"$1\"\n"
                                "echo 'bfs.c:1:1: error: worn out'; exit 1\n");
    assert_int_equal(chmod(compiler, 0755), 0);
    Run run = PATHGRADE_WITH(((Launch){.setting = text("PATHGRADE_CC=%s", compiler)}), "grade",
                             "reference", "--format", "json");
    assert_int_equal(run.status, 3);
    assert_status(run, "bfs", "error");
}

TEST(a_course_without_its_key_leaves_the_quiz_unmarked) {
    char *course = copy_of_course();
    COMMAND((Launch){0}, "rm", "-r", text("%s/reference", course));
    Run run = GRADE("reference", "--course", course, "--only", "quiz", "--only", "astar");
    json_t *first =
        json_array_get(json_object_get(json_object_get(run.json, "quiz"), "questions"), 0);
    assert_int_equal(run.status, 0);
    assert_int_equal(int_at(run.json, "max_score"), 16);
    assert_string_equal(string_at(first, "answer"), "B");
    assert_true(json_is_null(json_object_get(first, "correct")));
}

TEST(an_instructor_edits_the_course_and_rebuilds_nothing) {
    char *course = copy_of_course();
    char *folder = example();
    edit_file(course, "exercises/course.yaml", "scoring: rubric", "scoring: all-or-nothing");
    edit_file(course, "exercises/course.yaml", "reveal: true", "reveal: false");
    edit_file(course, "exercises/tests/queue_test.c", "queue_free(first);",
              "assert_int_equal(6, 7);");
    write_file(folder, "course.yaml", "exercises: [{name: astar, points: {order: 1000}}]");
    Run run = GRADE(folder, "--course", course);
    assert_int_equal(points_lost(exercise_in(run, "astar"), "order"), 5);
    assert_contains(string_at(finding_in(exercise_in(run, "queue"), "test-failed"), "message"),
                    "6 != ");
    assert_lacks(run.out, "right_answer");
    assert_contains(GRADE(folder, "--course", course, "--only", "quiz", "--staff").out,
                    "right_answer");
}

TEST(hidden_scenarios_stay_hidden) {
    char *course = copy_of_course();
    write_file(course, "scenarios/secret-map.yaml",
               "{hidden: true, start: Xanadu, goal: Yonder, edges: [[Xanadu, Yonder, 4321]]}");
    char *folder = new_folder();
    /* It fails there alone, and tries to carry what it saw into a public case. */
    write_file(folder, "astar.c",
               replaced(read_file("reference/astar.c"), "double cost = g[node] + edge.cost;",
                        "static double seen; int printf(const char *, ...);"
                        "if (edge.cost == 4321) seen = edge.cost;"
                        "if (seen) { printf(\"%g\", seen); malloc(seen); exit(seen); }"
                        "double cost = g[node] + edge.cost;"));
    Run run = GRADE(folder, "--course", course, "--only", "astar");
    const char *both = text("%s%s", run.out, PATHGRADE("grade", folder, "--course", course).out);
    json_t *hidden = json_object_get(exercise_in(run, "astar"), "hidden");
    assert_int_equal(int_at(hidden, "count") - int_at(hidden, "passed"), 1);
    assert_int_equal(int_at(hidden, "points_lost"), 3);
    finding_in(exercise_in(run, "astar"), "hidden-scenario-failed");
    const char *secrets[] = {"secret-map", "Xanadu", "status 4321",
                             "| 4321",     "\"4321", "exit-called"};
    for (size_t i = 0; i < G_N_ELEMENTS(secrets); i++) {
        assert_lacks(both, secrets[i]);
    }
    assert_int_equal(PATHGRADE("debug", "astar", "secret-map", "--course", course).status, 2);
    Run staff = GRADE(folder, "--course", course, "--only", "astar", "--staff");
    json_t *finding = finding_in(exercise_in(staff, "astar"), "exit-called");
    assert_string_equal(string_at(finding, "scenario"), "secret-map");
    assert_string_equal(string_at(finding, "output"), "4321");
}

static void *keep_busy(void *stop) {
    while (!g_atomic_int_get((int *)stop)) {
    }
    return NULL;
}

TEST(two_runs_give_the_same_report_on_a_busy_machine) {
    char *folder = example();
    apply_patch("tests/corpus/wrong/use-after-free/dijkstra.patch", folder);
    apply_patch("tests/corpus/wrong/no-visited-set/dfs_recursive.patch", folder);
    write_file(folder, "greedy.c", read_file("tests/corpus/correct/static-scan/greedy.c"));
    Run quiet = GRADE(folder);
    int stop = 0;
    GThread *threads[8];
    for (size_t i = 0; i < G_N_ELEMENTS(threads); i++) {
        threads[i] = g_thread_new("busy", keep_busy, &stop);
    }
    Run busy = GRADE(folder);
    g_atomic_int_set(&stop, 1);
    for (size_t i = 0; i < G_N_ELEMENTS(threads); i++) {
        g_thread_join(threads[i]);
    }
    assert_status(busy, "greedy", "passed");
    json_object_del(quiet.json, "time_seconds");
    json_object_del(busy.json, "time_seconds");
    assert_string_equal(json_text(quiet.json), json_text(busy.json));
}

TEST(the_example_of_an_overrun_shows_it_alone) {
    char *folder = new_folder();
    apply_patch("tests/corpus/wrong/heap-overrun/dfs.patch", folder);
    json_t *findings = json_object_get(exercise_in(GRADE(folder), "dfs"), "findings");
    assert_true(json_array_size(findings) > 0);
    for (size_t i = 0; i < json_array_size(findings); i++) {
        char *example = write_file(folder, "case.yaml",
                                   string_at(json_array_get(findings, i), "counterexample"));
        finding_in(exercise_in(GRADE(folder, "--scenario", example), "dfs"), "heap-overrun");
    }
}

/* An argument chooses tests by a pattern. */
int main(int count, char **arguments) {
    cmocka_set_test_filter(count > 1 ? arguments[1] : NULL);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_reference_scores_everything),
        cmocka_unit_test(the_stubs_score_nothing),
        cmocka_unit_test(doing_nothing_earns_nothing),
        cmocka_unit_test(the_example_is_told_what_to_fix),
        cmocka_unit_test(a_leak_on_one_exit_costs_memory_alone),
        cmocka_unit_test(mistakes_that_need_a_rare_case_lose_points),
        cmocka_unit_test(a_value_that_a_suite_finds_unset_is_traced_to_its_allocation),
        cmocka_unit_test(a_leak_that_piles_up_still_costs_memory_alone),
        cmocka_unit_test(a_compiler_that_fails_without_a_line_gives_no_score),
        cmocka_unit_test(each_file_stands_or_falls_alone),
        cmocka_unit_test(takes_files_as_people_save_them),
        cmocka_unit_test(the_teaching_scenarios_teach_what_they_say),
        cmocka_unit_test(valgrind_starts_once),
        cmocka_unit_test(without_valgrind_there_is_no_final_score),
        cmocka_unit_test(our_own_failure_is_never_a_zero_nor_a_pass),
        cmocka_unit_test(a_course_without_its_key_leaves_the_quiz_unmarked),
        cmocka_unit_test(an_instructor_edits_the_course_and_rebuilds_nothing),
        cmocka_unit_test(hidden_scenarios_stay_hidden),
        cmocka_unit_test(two_runs_give_the_same_report_on_a_busy_machine),
        cmocka_unit_test(the_example_of_an_overrun_shows_it_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
