/* The command line, and the commands besides grade. */
#include "support/class.h"

TEST(bad_usage_exits_with_2_and_says_why) {
    const char *cases[][4] = {
        {"Did you mean \"grade\"?", "grdae"},
        {"Unknown option", "grade", "--frobnicate"},
        {"Did you mean \"astar\"?", "grade", "--only=astra"},
        {"Did you mean \"json\"?", "grade", "--format=jsno"},
        {"two formats would go to standard output", "grade", "--format=json", "--format=text"},
        {"a folder that exists", "grade", "--output=/no/such/folder/report"},
        {"Did you mean \"romania\"?", "grade", "--scenario=rumania"},
        {"--min-score takes", "grade", "--min-score=most"},
        {"No such file", "grade", "no-such-folder"},
        {"named as a student's work", "grade", "--output=tests/bfs.c"},
        {"is a file", "grade", "reference/bfs.c"},
        {"is not a course", "grade", "--course=tests"},
        {"nothing is left to grade", "grade", "--only=bfs", "--scenario=random-inconsistent"},
        {"usage: pathgrade hint", "hint"},
        {"has 3 hints", "hint", "bfs", "4"},
        {"Did you mean \"memory-leak\"?", "explain", "memory-leek"},
        {"holds many cases", "debug", "bfs", "random-grids"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Run run = PATHGRADE(cases[i][1], cases[i][2], cases[i][3]);
        assert_contains(run.err, cases[i][0]);
        assert_int_equal(run.status, 2);
    }
}

TEST(gives_help_and_its_version) {
    assert_contains(PATHGRADE("--help").out, "Exit status");
    assert_contains(PATHGRADE("grade", "--help").out, "--no-memcheck");
    assert_true(g_str_has_prefix(PATHGRADE("--version").out, "pathgrade "));
}

TEST(min_score_sets_the_gate) {
    char *folder = new_folder();
    write_file(folder, "answers.yaml", "1: B\n2: C\n3: A\n");
    assert_int_equal(PATHGRADE("grade", folder, "--min-score", "3").status, 0);
    assert_int_equal(PATHGRADE("grade", folder, "--min-score", "3.5").status, 1);
    assert_int_equal(PATHGRADE("grade", folder, "--only=quiz", "--min-score", "30%").status, 0);
    assert_int_equal(PATHGRADE("grade", folder, "--only=quiz", "--min-score", "31%").status, 1);
}

TEST(a_report_that_cannot_be_written_is_our_failure) {
    Run run = PATHGRADE("grade", "reference", "--only", "quiz", "--output", "/dev/full");
    assert_int_equal(run.status, 3);
    assert_contains(run.err, "No space left");
}

TEST(uses_the_nearest_course_and_the_folder_it_is_in) {
    char *course = copy_of_course();
    edit_file(course, "exercises/course.yaml", "Pathfinding in C", "Nearest");
    Run run =
        PATHGRADE_WITH(((Launch){.folder = text("%s/reference", course)}), "grade", "--only=quiz");
    assert_contains(run.out, "\"Nearest\"");
    assert_contains(run.out, "Score: 10/10");
    run = PATHGRADE_WITH(((Launch){.folder = course}), "grade", "--only=quiz");
    assert_contains(run.out, "Score: 0/10");
    run = PATHGRADE_WITH(((Launch){.folder = copy_of("reference")}), "grade", "--only=quiz");
    assert_contains(run.out, "\"Pathfinding in C\"");
}

TEST(colours_only_a_terminal_that_wants_it) {
    const char *command = text("'%s' grade reference --only heuristics", pathgrade_path());
    Run run = COMMAND((Launch){0}, "env", "-u", "NO_COLOR", "TERM=xterm", "script", "-qec", command,
                      "/dev/null");
    assert_contains(run.out, "\033[32mpassed");
    assert_contains(run.out, "grading [");
    run = COMMAND((Launch){0}, "env", "NO_COLOR=1", "TERM=xterm", "script", "-qec", command,
                  "/dev/null");
    assert_contains(run.out, "passed");
    assert_lacks(run.out, "\033");
}

TEST(saves_counterexamples_that_show_the_finding_again) {
    char *folder = new_folder();
    apply_patch("tests/corpus/wrong/dfs-marks-on-push/dfs.patch", folder);
    Run run =
        GRADE(folder, "--only=dfs", "--no-memcheck", "--counterexamples", text("%s/cases", folder));
    json_t *finding = finding_in(exercise_in(run, "dfs"), "dfs-marks-on-push");
    run = GRADE(folder, "--no-memcheck", "--scenario", string_at(finding, "counterexample_file"));
    finding_in(exercise_in(run, "dfs"), "dfs-marks-on-push");
}

TEST(hints_rise_in_strength) {
    Run first = PATHGRADE("hint", "astar");
    assert_contains(first.out, "Hint 1 of 3");
    assert_lacks(first.out, "Hint 2");
    assert_contains(PATHGRADE("hint", "astar.c", "3").out, "Hint 3 of 3");
}

TEST(explains_a_finding) {
    assert_contains(PATHGRADE("explain", "[stops-when-goal-is-discovered]").out, "cost is final");
    assert_contains(PATHGRADE("explain").out, "state-survives-between-calls");
}

TEST(the_quiz_saves_each_answer_and_loses_none) {
    char *folder = new_folder();
    Run run = PATHGRADE_WITH(((Launch){.input = "b\nmaybe\nC)\n\nd\nq\n"}), "quiz", folder);
    assert_contains(run.out, "3 of 10 answered");
    PATHGRADE_WITH(((Launch){.input = "\n\na\n"}), "quiz", folder);
    assert_contains(read_file(text("%s/answers.yaml", folder)), "1: B\n2: C\n3: A\n4: D\n5:\n");

    char *path = write_file(folder, "answers.yaml", "1: [B\n");
    assert_int_equal(PATHGRADE_WITH(((Launch){.input = "a\n"}), "quiz", folder).status, 2);
    assert_string_equal(read_file(path), "1: [B\n");
}

TEST(a_broken_answers_file_costs_only_the_quiz) {
    char *folder = copy_of("reference");
    write_file(folder, "answers.yaml", "1: B\n2: \"C\n");
    Run run = PATHGRADE("grade", folder, "--only", "stack,quiz");
    assert_contains(run.out, "answers.yaml:3");
    assert_contains(run.out, "Score: 4/14");
}

TEST(debug_builds_a_building_block_with_its_suite) {
    char *program = text("%s/program", new_folder());
    PATHGRADE("debug", "queue", "--submission", "reference", "--output", program);
    assert_contains(COMMAND((Launch){0}, program).out, "OK ] holds_one_node");
}

TEST(verify_passes_the_default_course) {
    Run run = PATHGRADE("verify");
    assert_int_equal(run.status, 0);
    assert_lacks(run.out, "warn");
}

TEST(verify_finds_what_is_wrong_with_a_course) {
    char *course = copy_of_course();
    const char *square = "{start: S, goal: G, edges: [[S, A], [S, B], [A, G], [B, G]], expect: "
                         "{order: {dijkstra: [S, A, B, G]}}}";
    edit_file(course, "exercises/course.yaml", "points: 10", "points: 11");
    write_file(course, "exercises/stack.c", read_file("reference/stack.c"));
    edit_file(course, "reference/greedy.c", "graph_visit(graph, node);", "");
    write_file(course, "scenarios/tied.yaml", square);
    write_file(course, "scenarios/untrue.yaml", replaced(square, "A, B, G", "A, G"));
    write_file(course, "scenarios/new.yaml.txt", square);
    write_file(course, "scenarios/slip.yaml", "{start: S, goal: G, edges: [[S, A], [a, G]]}");
    Run run = PATHGRADE("verify", course);
    const char *flat = replaced(run.out, "\n      ", " ");
    const char *parts[] = {"FAIL  the points add up to 101",
                           "FAIL  exercises/ scores 4",
                           "FAIL  reference/greedy.c",
                           "new.yaml.txt is not run",
                           "only in letter case",
                           "tied.yaml:1: the pinned order for dijkstra is unfair",
                           "untrue.yaml:1: no correct dijkstra can take step 3"};
    assert_int_equal(run.status, 2);
    assert_int_equal(PATHGRADE("grade", "reference", "--course", course).status, 2);
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        assert_contains(flat, parts[i]);
    }
}

TEST(a_question_is_never_cut_short_at_a_hash) {
    char *course = copy_of_course();
    write_file(course, "reference/answers.yaml", "1: A");
    write_file(course, "reference/reasons.yaml", "");
    write_file(course, "exercises/quiz.yaml",
               "questions:\n  - question: What does line #3 do?\n    options: {A: x, B: y}\n");
    assert_contains(GRADE("reference", "--course", course, "--only=quiz").err,
                    "quiz.yaml:2: YAML ends");
    edit_file(course, "exercises/quiz.yaml", "#3 do?", "3 do? # hard");
    assert_int_equal(GRADE(text("%s/reference", course), "--course", course, "--only=quiz").status,
                     0);
}

TEST(an_archive_is_graded_like_its_folder) {
    char *folder = new_folder();
    write_file(folder, "my work/exercises/BFS.c", read_file("reference/bfs.c"));
    write_file(folder, "my work/exercises/answers.yaml", read_file("reference/answers.yaml"));

    const char *names[] = {"hw.zip", "HW.tar.gz"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        const char *archive = pack(folder, text("%s/%s", new_folder(), names[i]));
        assert_int_equal(int_at(GRADE(archive, "--only=bfs,quiz", "--no-memcheck").json, "score"),
                         20);
    }

    Run run = GRADE(write_file(folder, "cut.zip", "PK\3\4"));
    assert_int_equal(run.status, 2);
    assert_contains(run.err, "cut.zip");
}

TEST(a_damaged_archive_in_a_folder_is_never_a_silent_zero) {
    char *folder = new_folder();
    write_file(folder, "cut.zip", "PK\3\4");
    Run run = GRADE(folder);
    assert_int_equal(run.status, 2);
    assert_contains(run.err, "cut.zip");

    const char *beside[] = {"exercises/queue.c", "reference/queue.c"};
    for (size_t i = 0; i < G_N_ELEMENTS(beside); i++) {
        write_file(folder, "queue.c", read_file(beside[i]));
        run = GRADE(folder, "--only=queue", "--no-memcheck");
        assert_contains(json_text(json_object_get(run.json, "warnings")), "cut.zip");
    }
}

TEST(without_valgrind_the_harness_still_shows_leaks_and_overruns) {
    char *folder = new_folder();
    apply_patch("tests/corpus/wrong/memory-leak/bfs.patch", folder);
    apply_patch("tests/corpus/wrong/heap-overrun/dfs.patch", folder);

    Run run = GRADE(folder, "--only=bfs,dfs", "--no-memcheck");
    assert_int_equal(int_at(finding_in(exercise_in(run, "bfs"), "memory-leak"), "points_lost"), 0);
    assert_true(int_at(finding_in(exercise_in(run, "dfs"), "heap-overrun"), "line") > 0);
    assert_contains(PATHGRADE("grade", folder, "--only=bfs", "--no-memcheck", "--format=tap").out,
                    "memory-leak");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_archive_is_graded_like_its_folder),
        cmocka_unit_test(a_damaged_archive_in_a_folder_is_never_a_silent_zero),
        cmocka_unit_test(without_valgrind_the_harness_still_shows_leaks_and_overruns),
        cmocka_unit_test(bad_usage_exits_with_2_and_says_why),
        cmocka_unit_test(gives_help_and_its_version),
        cmocka_unit_test(min_score_sets_the_gate),
        cmocka_unit_test(a_report_that_cannot_be_written_is_our_failure),
        cmocka_unit_test(uses_the_nearest_course_and_the_folder_it_is_in),
        cmocka_unit_test(colours_only_a_terminal_that_wants_it),
        cmocka_unit_test(saves_counterexamples_that_show_the_finding_again),
        cmocka_unit_test(hints_rise_in_strength),
        cmocka_unit_test(explains_a_finding),
        cmocka_unit_test(the_quiz_saves_each_answer_and_loses_none),
        cmocka_unit_test(a_broken_answers_file_costs_only_the_quiz),
        cmocka_unit_test(debug_builds_a_building_block_with_its_suite),
        cmocka_unit_test(verify_passes_the_default_course),
        cmocka_unit_test(verify_finds_what_is_wrong_with_a_course),
        cmocka_unit_test(a_question_is_never_cut_short_at_a_hash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
