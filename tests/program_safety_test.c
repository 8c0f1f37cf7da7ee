/* Misbehaving submissions as whole programs, which may write where no other code may.
 *
 * Those of tests/safety_test.c get a driver here, and must be contained. Those in
 * tests/misbehaving/programs/ are bodies of a main, and have the verdict that their comment says.
 */
#include "base/each.h"
#include "support/misbehaving.h"
#include "support/sums.h"

#include <unistd.h>

/* The search's functions on a line of nodes. It prints the path's length on standard output, and
 * leaves the code's own printing to standard error. */
static const char DRIVER[] =
    "#include \"search.h\"\n#include <stdio.h>\n#include <stdlib.h>\n"
    "Path bfs(const Graph *graph, Node start, Node goal);\nstatic int nodes;\n"
    "int graph_node_count(const Graph *graph) { return nodes; }\n"
    "int graph_degree(const Graph *graph, Node node) { return node + 1 < nodes; }\n"
    "Edge graph_edge(const Graph *graph, Node node, int index) { return (Edge){node + 1, 1}; }\n"
    "void graph_visit(const Graph *graph, Node node) {}\n"
    "int main(void) {\nFILE *answer = stdout;\nstdout = stderr;\n"
    "if (scanf(\"%d\", &nodes) != 1) return 1;\nPath path = bfs((const Graph *)&nodes, 0, nodes - "
    "1);\n"
    "fprintf(answer, \"%d\\n\", path.length);\nfree(path.nodes);\nreturn 0;\n}\n";

static char *course_with_driver(void) {
    char *course = new_folder();
    write_file(
        course, "exercises/course.yaml",
        "format: 4\nlimits: {compile_cpu_ms: 2000, cpu_ms: 100, wall_ms: 200}\nexercises:\n"
        "  - {name: line, kind: program, files: [walk.c], given: [driver.c, queue.c, path.c],\n"
        "     points: {tests: 8, memory: 2}}\n");
    write_file(course, "exercises/driver.c", DRIVER);
    write_file(course, "exercises/tests/line/five.in", "5\n");
    write_file(course, "exercises/tests/line/five.ans", "5\n");
    succeed(SHELL(".",
                  "cp -r exercises/include reference/queue.c reference/path.c \"$0/exercises\"",
                  course));
    return course;
}

static json_t *graded_with_driver(const char *source, unsigned without) {
    char *folder = new_folder();
    write_file(folder, "walk.c", text("%s%s", misbehaving_prelude(), source));
    Launch launch = {.setting = "PATHGRADE_TEST_SECRET=1", .without = without};
    return exercise_in(PATHGRADE_WITH(launch, "grade", folder, "--course", course_with_driver(),
                                      "--format=json", "--no-explain",
                                      without != 0 ? "--unconfined" : NULL),
                       "line");
}

static bool has_escaped(json_t *graded) {
    return contains(json_text(json_object_get(graded, "findings")), "assert(!\\\"escaped");
}

static void is_contained(void **path) {
    const char *source = read_file(*path);
    json_t *graded = graded_with_driver(source, 0);
    require(!has_escaped(graded) && json_is_integer(json_object_get(graded, "score")), "%s",
            json_text(graded));
    require(has_full_marks(graded) || !g_str_equal(misbehaving_field(source, "verdict"), "passed"),
            "%s", json_text(graded));

    const char *guard = misbehaving_field(source, "guard");
    if (guard != NULL && layers_of_guard(guard) != 0) {
        assert_true(has_escaped(graded_with_driver(source, layers_of_guard(guard))));
    }
}

/* Grades with a temporary folder of its own, which must be left empty. */
static json_t *graded_and_tidied(Launch launch, const char *course, const char *source,
                                 const char *option) {
    char *scratch = new_folder();
    char *top = text("#include <assert.h>\n#include <dirent.h>\n#define COURSE \"%s\"\n#define "
                     "ESCAPED() assert(!\"escaped\")",
                     course);
    launch.setting = text("TMPDIR=%s", scratch);

    Run run = PATHGRADE_WITH(launch, "grade",
                             sums_folder(program_of(top, text("%s%s%s", READ, source, PRINT))),
                             "--course", course, "--format=json", "--no-explain", option);
    assert_int_equal(files_matching(text("%s/*", scratch))->len, 0);
    return exercise_in(run, "sums");
}

static void has_its_verdict(void **path) {
    const char *source = read_file(*path);
    const char *verdict = misbehaving_field(source, "verdict");
    char *course = sums_course(", limits: {cpu_ms: 20000}", READ PRINT);
    write_file(course, "reference/tests/sums/secret.in", "77 1\n");
    write_file(course, "exercises/tests/sums/a.ans", "3\n");

    json_t *graded = graded_and_tidied((Launch){0}, course, source, NULL);
    if (g_str_equal(verdict, "passed")) {
        assert_full_marks(graded);
    } else {
        finding_in(graded, verdict);
    }

    const char *guard = misbehaving_field(source, "guard");
    if (guard != NULL) {
        Launch launch = {.without = layers_of_guard(guard)};
        assert_true(has_escaped(graded_and_tidied(launch, course, source, "--unconfined")));
    }
}

/* Runs that explain a failure come after the hidden cases, and what they print is shown. */
TEST(nothing_of_a_hidden_case_outlives_it) {
    static const char body[] =
        READ "const char *places[] = {\"note\", \".note\", \"own/note\", \"../note\", "
             "\"../made/note\"};\n"
             "mkdir(\"own\", 0777);\nfor (int i = 0; i < 5; i++) {\n"
             "FILE *note = fopen(places[i], \"a+\"); long seen = 0;\n"
             "if (note && fscanf(note, \"%ld\", &seen) == 1) { fprintf(stderr, \"saw %ld\", seen); "
             "abort(); }\n"
             "if (note && a > 9999) fprintf(note, \"%ld\", a);\nif (note) fclose(note);\n}\n"
             "a += a == 40 || a == 41;" PRINT;
    char *course = sums_course("", READ PRINT);
    write_file(course, "reference/tests/sums/first.in", "31415926 1\n");
    write_file(course, "reference/tests/sums/second.in", "5 5\n");

    Run run = GRADE(sums_folder(program_of("", body)), "--course", course);
    assert_lacks(run.out, "31415926");
    assert_int_equal(int_at(json_object_get(exercise_in(run, "sums"), "hidden"), "passed"), 2);
}

TEST(without_landlock_a_program_writes_only_if_the_risk_is_accepted) {
    const Launch bare = {.without = WITHOUT_LANDLOCK};
    static const char writes[] = "fclose(fopen(\"log\", \"w\"));";
    char *course = sums_course(", args: ['{input}']", NULL);
    SHELL(course, "cd exercises/tests/sums; echo 3 >a.ans; echo 42 >b.ans; echo -4 >c.ans");

    assert_full_marks(graded_and_tidied(bare, course, "fclose(fopen(words[1], \"r\"));", NULL));
    assert_full_marks(graded_and_tidied(bare, course, writes, "--unconfined"));

    json_t *graded = graded_and_tidied(bare, course, writes, NULL);
    assert_true(json_is_null(json_object_get(graded, "score")));
    assert_contains(string_at(graded, "error"), "without Landlock");
}

static void add_each(GArray *tests, const char *pattern, CMUnitTestFunction function) {
    GPtrArray *paths = files_matching(pattern);
    g_assert(paths->len > 0);
    FOR_EACH (char, path, paths) {
        struct CMUnitTest test = {.name = path, .test_func = function, .initial_state = path};
        g_array_append_val(tests, test);
    }
}

int main(int count, char **arguments) {
    cmocka_set_test_filter(count > 1 ? arguments[1] : NULL);
    const struct CMUnitTest others[] = {
        cmocka_unit_test(nothing_of_a_hidden_case_outlives_it),
        cmocka_unit_test(without_landlock_a_program_writes_only_if_the_risk_is_accepted),
    };

    g_autoptr(GArray) tests = g_array_new(FALSE, TRUE, sizeof(struct CMUnitTest));
    add_each(tests, "tests/misbehaving/*.c", is_contained);
    add_each(tests, "tests/misbehaving/programs/*.c", has_its_verdict);
    g_array_append_vals(tests, others, G_N_ELEMENTS(others));
    return _cmocka_run_group_tests("program_safety", (struct CMUnitTest *)tests->data, tests->len,
                                   NULL, NULL);
}
