/* Courses whose exercises are the instructor's own. */
#include "base/each.h"
#include "course/course_folder.h"
#include "course/scenario_file.h"
#include "support/class.h"

#define EXAMPLE "docs/examples/further-search"

static const Course *example(void) {
    return keep(course_open(EXAMPLE, NULL), (GDestroyNotify)course_free);
}

TEST(gives_full_marks_to_every_style_of_the_example) {
    GPtrArray *folders = files_matching("tests/corpus/further/correct/*");
    assert_int_equal(folders->len, 3);
    FOR_EACH (char, folder, folders) {
        Run run = GRADE(folder, "--course", EXAMPLE);
        require(int_at(run.json, "score") == 80, "%s: %s", folder, run.out);
    }
}

static void assert_counterexamples_are_small(const char *folder, const Exercise *exercise,
                                             json_t *graded) {
    json_t *findings = json_object_get(graded, "findings");
    for (size_t i = 0; i < json_array_size(findings); i++) {
        json_t *finding = json_array_get(findings, i);
        char *path = write_file(new_folder(), "case.yaml", string_at(finding, "counterexample"));
        g_autoptr(Scenario) scenario = scenario_load(path, exercise->course->known, NULL);
        require(scenario != NULL, "%s does not load", read_file(path));
        const Problem *problem = g_ptr_array_index(scenario->problems, 0);
        require(problem->graph->node_count <= 6, "%s: %s", folder, read_file(path));

        Run again = GRADE(folder, "--course", EXAMPLE, "--only", exercise->name, "--scenario", path,
                          "--no-memcheck");
        finding_in(exercise_in(again, exercise->name), string_at(finding, "id"));
    }
}

TEST(takes_points_from_every_wrong_program_for_the_example) {
    const Course *course = example();
    GPtrArray *folders = files_matching("tests/corpus/further/wrong/*");
    assert_int_equal(folders->len, 3);
    FOR_EACH (char, folder, folders) {
        Run run = GRADE(folder, "--course", EXAMPLE);
        FOR_EACH (Exercise, exercise, course->exercises) {
            json_t *graded = exercise_in(run, exercise->name);
            require(int_at(graded, "score") < int_at(graded, "max_score"), "%s/%s.c passes", folder,
                    exercise->name);
            if (exercise_has_criterion(exercise, CRITERION_ORDER)) {
                assert_counterexamples_are_small(folder, exercise, graded);
            }
        }

        /* Nothing of a hidden test may show. */
        FOR_EACH (Test, test, exercises_find(course->exercises, "hash_set")->tests) {
            require(contains(run.out, test->name) != test->hidden, "%s in %s", test->name, run.out);
        }
    }
}

TEST(the_grader_names_no_exercise_of_the_example) {
    const Course *course = example();
    FOR_EACH (Exercise, exercise, course->exercises) {
        Run found = COMMAND((Launch){0}, "grep", "-rwl", exercise->name, "grader");
        require(found.status == 1, "%s is in %s", exercise->name, found.out);
    }
}

TEST(hands_out_the_example_without_its_secrets) {
    char *course = new_folder();
    char *starter = new_folder();
    assert_int_equal(PATHGRADE("init", course, "--from", "further-search").status, 0);
    Run verified = PATHGRADE("verify", course);
    assert_int_equal(verified.status, 0);
    assert_contains(verified.out, "weighted_astar-no-weight.c scores");
    assert_lacks(verified.out, "warn");

    assert_int_equal(PATHGRADE("handout", starter, "--course", course).status, 0);
    assert_int_equal(files_matching(text("%s/reference", starter))->len, 0);
    const Exercise *hash_set = exercises_find(example()->exercises, "hash_set");
    FOR_EACH (Test, test, hash_set->tests) {
        assert_int_equal(COMMAND((Launch){0}, "grep", "-rq", test->name, starter).status,
                         test->hidden);
    }

    Run run = PATHGRADE("grade", "tests/corpus/further/correct/textbook", "--course", starter,
                        "--no-memcheck", "--format", text("html=%s/page.html", new_folder()));
    assert_contains(run.out, "Score: 67/67");
    assert_contains(flattened(run.out), "hidden tests");
    assert_contains(PATHGRADE("explain", "estimate-jumps", "--course", starter).out, "consistent");
}

TEST(draws_compares_and_debugs_new_exercises) {
    Run shown = PATHGRADE("show", "two-rooms", "--search", "flood", "--course", EXAMPLE);
    assert_contains(shown.out, "after 18 of 18 visits");
    assert_lacks(shown.out, "no path");

    Run compared = PATHGRADE("compare", "ring-road", "--course", EXAMPLE, "--format", "json");
    json_t *rows = json_object_get(compared.json, "searches");
    assert_int_equal(json_array_size(rows), 5);
    assert_int_equal(int_at(json_array_get(rows, 0), "visits"), 7);
    assert_true(json_real_value(json_object_get(json_array_get(rows, 3), "cost")) == 16);

    char *course = copy_of(EXAMPLE);
    write_file(course, "exercises/bidirectional.c",
               read_file(EXAMPLE "/reference/bidirectional.c"));
    Run built = PATHGRADE_WITH((Launch){.folder = course}, "debug", "bidirectional", "ring-road");
    require(built.status == 0, "%s", built.err);
}

static char *course_of(const char *entries) {
    char *course = new_folder();
    write_file(course, "exercises/course.yaml",
               text("format: 2\ngenerated_cases: 8\nexercises:\n%s", entries));
    return course;
}

static char *renamed(const char *search, const char *name) {
    return replaced(read_file(text("reference/%s.c", search)), text("Path %s(", search),
                    text("Path %s(", name));
}

TEST(adds_exercises_and_says_what_is_left) {
    char *course = new_folder();
    write_file(course, "exercises/course.yaml",
               "# Mine\r\nformat: 1\r\ntotal: 0\r\nexercises: []\r\n\r\n# Its seed\r\nseed: 5\r\n");
    write_file(course, "reference/twice.c",
               "#include \"twice.h\"\nint twice_double(int value) { return 2 * value; }\n");
    Launch inside = {.folder = course};
    assert_int_equal(PATHGRADE_WITH(inside, "new", "mine", "--kind", "search").status, 0);
    assert_contains(PATHGRADE_WITH(inside, "new", "twice", "--kind", "Suite").out, "is kept");
    assert_int_equal(PATHGRADE_WITH(inside, "new", "walk", "--kind", "traversal").status, 0);

    char *settings = read_file(text("%s/exercises/course.yaml", course));
    assert_contains(settings, "# Mine\r\nformat: 2\r\ntotal: 20\r\nscoring: proportional\r\n");
    assert_contains(settings, "hints.\r\n\r\n# Its seed\r\nseed: 5\r\n");
    const char *const refused[] = {"mine", "bfs", "two words", "graph_visit", "while"};
    for (size_t i = 0; i < G_N_ELEMENTS(refused); i++) {
        assert_int_equal(PATHGRADE_WITH(inside, "new", refused[i], "--kind", "search").status, 2);
    }
    assert_string_equal(read_file(text("%s/exercises/course.yaml", course)), settings);

    write_file(course, "reference/mine.c", renamed("astar", "mine"));
    edit_file(course, "exercises/tests/twice_test.c", "int main(",
              "TEST(forgotten) { rule_out(\"my-id\", 0, \"no\"); }\nint main(");
    Run run = PATHGRADE("verify", course);
    assert_int_equal(run.status, 2);
    assert_contains(run.out, "reference/ scores 15 of 20");
    assert_contains(run.out, "forgotten never runs");
    assert_contains(run.out, "my-id has no lesson");
    assert_contains(run.out, "reference/walk.c is \"not-started\". Write your solution");
    assert_contains(run.out, "exercises/tests/twice_test.c:1 still says EDIT ME");
}

TEST(warns_when_wrong_programs_would_pass) {
    char *course = course_of("- {name: dijkstra, points: {order: 1}}\n- {name: loose, kind: "
                             "search, order: any, cost: least, points: {optimality: 4}}\n");
    char *stub = read_file("exercises/dijkstra.c");
    write_file(course, "exercises/dijkstra.c", stub);
    write_file(course, "exercises/loose.c", replaced(stub, "Path dijkstra(", "Path loose("));
    write_file(course, "reference/dijkstra.c", read_file("reference/dijkstra.c"));
    write_file(course, "reference/loose.c", renamed("astar", "loose"));
    write_file(course, "reference/wrong/loose-is-right.c", renamed("dijkstra", "loose"));
    write_file(course, "reference/wrong/more/loose.c", renamed("greedy", "loose"));

    Run run = PATHGRADE("verify", course);
    assert_int_equal(run.status, 2);
    assert_contains(run.out, "no scenario tells loose from dijkstra");
    assert_lacks(run.out, "tells dijkstra from");
    assert_contains(run.out, "loose-is-right.c gets full marks");
    assert_contains(run.out, "more/loose.c scores");
}

TEST(links_with_the_reference_or_else_the_students_own) {
    char *course = course_of("- {name: low, kind: suite, points: {tests: 1}}\n- {name: high, kind: "
                             "suite, uses: [low], points: {tests: 1}}\n");
    char *student = new_folder();
    const char *const names[] = {"low", "high"};
    for (int i = 0; i < 2; i++) {
        write_file(course, text("exercises/include/%s.h", names[i]),
                   text("int %s(void);\n", names[i]));
        write_file(
            course, text("exercises/tests/%s_test.c", names[i]),
            text("#include \"check.h\"\n#include \"%s.h\"\nTEST(is_one) { assert_int_equal(%s(), "
                 "1); }\n"
                 "int main(void) { const struct CMUnitTest tests[] = {cmocka_unit_test(is_one)};\n"
                 "return cmocka_run_group_tests(tests, NULL, NULL); }\n",
                 names[i], names[i]));
    }
    write_file(student, "low.c", "int low(void) { return 7; }\n");
    write_file(student, "high.c", "#include \"low.h\"\nint high(void) { return low(); }\n");

    Run alone = GRADE(student, "--course", course, "--no-memcheck");
    assert_false(has_full_marks(exercise_in(alone, "high")));
    assert_contains(alone.out, "high ran with your own low.c");

    write_file(course, "reference/low.c", "int low(void) { return 1; }\n");
    Run linked = GRADE(student, "--course", course, "--no-memcheck");
    assert_true(has_full_marks(exercise_in(linked, "high")));
    assert_false(has_full_marks(exercise_in(linked, "low")));

    /* The course's own mistakes are nobody's zero. */
    edit_file(course, "exercises/course.yaml", "uses: [low]", "uses: []");
    write_file(course, "reference/high.c", read_file(text("%s/high.c", student)));
    Run unlisted = GRADE(student, "--course", course, "--no-memcheck");
    assert_int_equal(unlisted.status, 2);
    assert_contains(unlisted.err, "Add low to the \"uses\" of high");
    edit_file(course, "exercises/course.yaml", "uses: []", "uses: [low]");
    write_file(course, "reference/low.c", "int low(void) { return one; }\n");
    Run broken = GRADE(student, "--course", course, "--no-memcheck");
    assert_int_equal(broken.status, 2);
    assert_contains(broken.err, "low.c:1");

    write_file(course, "reference/low.c", "int low(void) { return 1; }\n");
    edit_file(course, "exercises/tests/high_test.c", "high(), 1", "high(), one");
    broken = GRADE(student, "--course", course, "--no-memcheck");
    assert_int_equal(broken.status, 2);
    assert_contains(broken.err, "high_test.c:3");

    write_file(course, "reference/tests/low_tests.c", "");
    assert_contains(GRADE(student, "--course", course).err, "low_tests.c would never run");
}

TEST(refuses_rules_that_make_no_sense) {
    const char *const cases[][2] = {
        {"name: a, kind: search, order: {key: {g: -1}}", "never negative"},
        {"name: a, kind: search, order: {key: {g: 0}}", "every order ties"},
        {"name: a, kind: search", "no rule of order"},
        {"name: a, kind: search, order: any, cost: {within: 0.5}", "a factor of 1 or more"},
        {"name: a, kind: search, order: any, points: {optimality: 1}", "cost: least"},
        {"name: a, kind: search, order: any, points: {order: 1}", "a rule of order"},
        {"name: a, kind: traversal, order: any, cost: least", "returns no path"},
        {"name: 8-puzzle, kind: suite", "no C identifier"},
        {"name: queue_pop, kind: search, order: any", "uses itself"},
        {"name: a, kind: search, order: any, uses: [a]", "in a circle"},
        {"name: a, kind: suite", "tests/a_test.c"},
        {"name: a", "kind: search"},
        {"name: queue, points: 5", "as in {tests: 4, memory: 2}"},
        {"name: queue, points: {tests:4}", "a space after the colon"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *points = contains(cases[i][0], "points") ? "" : ", points: {}";
        g_autoptr(GError) error = NULL;
        assert_null(course_open(course_of(text("- {%s%s}\n", cases[i][0], points)), &error));
        assert_contains(error->message, "course.yaml:4: ");
        assert_contains(error->message, cases[i][1]);
    }
}

/* The least cost, or the refusal. */
static char *outcome_of(const char *yaml, const char *name, const char *contents) {
    char *folder = new_folder();
    write_file(folder, name, contents);
    g_autoptr(GError) error = NULL;
    g_autoptr(Scenario) scenario =
        scenario_load(write_file(folder, "s.yaml", yaml), presets(), &error);
    return scenario == NULL
               ? text("%s", error->message)
               : text("costs %g",
                      ((Problem *)g_ptr_array_index(scenario->problems, 0))->least_cost);
}

TEST(reads_road_graphs) {
    const char *const cases[][2] = {
        {"c roads\np sp 3 3\na 1 2 4\na 2 3 5\na 3 1 1\n", "costs 9"},
        {"\xef\xbb\xbfP SP 3 2\r\n\r\nA\t1\t2\t4 \r\nc\r\na 2 3 0.5", "costs 4.5"},
        {"p sp 3 1\na 3 1 1\n", "costs inf"},
        {"p sp 3 2\na 1 2 4\n", "r.GR:2: the file ends after 1 arcs"},
        {"p sp 3 1\na 1 2 4\na 2 3 4\n", "r.GR:3: the \"p\" line gives 1"},
        {"p sp 3 1\na 0 2 4\n", "r.GR:2: an arc is"},
        {"p sp 3 1\na 1 2 -4\n", "r.GR:2: an arc is"},
        {"a 1 2 4\n", "r.GR:1: the line \"p sp"},
        {"p sp 99999999 1\n", "r.GR:1: write \"p sp"},
        {"p sp 2 0\n", "s.yaml:3: goal"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        assert_contains(outcome_of("map: r.GR\nstart: 1\ngoal: 3\n", "r.GR", cases[i][0]),
                        cases[i][1]);
    }
}

TEST(reads_text_mazes) {
    const char *const cases[][2] = {
        {"%%%%%\n%P%.%\n% o %\n%%%%%\n", "costs 4"},
        {"\xef\xbb\xbf\r\n%%%%%  \r\n%P%.%\r\n\r\n% o % \r\n%%%%%", "costs 4"},
        {"P%.\n % \n   \n", "costs 6"},
        {"%%%%%\n%P%.%\n%  %\n", "m.lay:3: this row has 4 cells"},
        {"%%%%%\n%PG.%\n", "m.lay:2: \"G\" in column 3"},
        {"%%%%%\n%P..%\n", "m.lay:2: column 4 holds a second goal"},
        {"%P%\n", "has no goal"},
    };
    const char *yaml = "maze: m.lay\nwall: '%'\nstart: P\ngoal: .\nopen: o\n";
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        assert_contains(outcome_of(yaml, "m.lay", cases[i][0]), cases[i][1]);
    }
    assert_contains(outcome_of("maze: m\nwall: #\nstart: S\ngoal: G\n", "m", "SG"), "in quotes");
    assert_contains(outcome_of("maze: m\nwall: █\nstart: S\ngoal: G\n", "m", "S█G\n   \n"),
                    "costs 4");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gives_full_marks_to_every_style_of_the_example),
        cmocka_unit_test(takes_points_from_every_wrong_program_for_the_example),
        cmocka_unit_test(the_grader_names_no_exercise_of_the_example),
        cmocka_unit_test(hands_out_the_example_without_its_secrets),
        cmocka_unit_test(draws_compares_and_debugs_new_exercises),
        cmocka_unit_test(adds_exercises_and_says_what_is_left),
        cmocka_unit_test(warns_when_wrong_programs_would_pass),
        cmocka_unit_test(links_with_the_reference_or_else_the_students_own),
        cmocka_unit_test(refuses_rules_that_make_no_sense),
        cmocka_unit_test(reads_road_graphs),
        cmocka_unit_test(reads_text_mazes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
