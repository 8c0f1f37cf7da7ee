/* A program's mark: its share of the cases, and the two rules that are about its source. */
#include "model/lessons.h"
#include "support/class.h"

/* It prints the sum of the squares below n. Case kN has the input N. */
#define SUMS                                                                                       \
    "#include <ctype.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n/*top*/\n"  \
    "int main(void) {\n    int n = 0;\n    long sum = 0;\n"                                        \
    "    if (scanf(\"%d\", &n) != 1) return 1;\n"                                                  \
    "    for (int i = 0; i < n; i++) sum += i * i;\n    /*more*/\n"                                \
    "    printf(\"%ld\\n\", sum);\n    return 0;\n}\n"

#define GENERATOR                                                                                  \
    "#include \"generate.h\"\nint main(void) { printf(\"%d\\n\", choose(100, 900)); return 0; }\n"

#define POINTS "points: {tests: 18, memory: 2}"

/* Of its ten cases, k3 to k12, the last so many are hidden. */
static char *course_of(const char *keys, int hidden) {
    char *course = new_folder();
    write_file(course, "exercises/course.yaml",
               text("format: 3\nexercises:\n  - {name: sums, kind: program, %s}\n", keys));
    write_file(course, "exercises/sums.c", "int main(void) { /* TODO */ return 0; }\n");
    write_file(course, "reference/sums.c", SUMS);

    for (int n = 3; n <= 12; n++) {
        const char *part = n > 12 - hidden ? "reference" : "exercises";
        write_file(course, text("%s/tests/sums/k%d.in", part, n), text("%d\n", n));
    }
    return course;
}

static void add_to_course(const char *course, const char *line) {
    edit_file(course, "exercises/course.yaml", "format: 3", text("format: 3\n%s", line));
}

static char *sums_with(const char *top, const char *more) {
    char *folder = new_folder();
    write_file(folder, "sums.c", replaced(replaced(SUMS, "/*top*/", top), "/*more*/", more));
    return folder;
}

static json_t *graded_in(const char *course, const char *folder) {
    return exercise_in(GRADE(folder, "--course", course, "--no-explain"), "sums");
}

static json_t *graded(const char *course, const char *more) {
    return graded_in(course, sums_with("", more));
}

static int score_of(const char *course, const char *more) {
    return int_at(graded(course, more), "score");
}

TEST(a_program_that_passes_no_case_earns_nothing) {
    const char *wrong[] = {"sum++;",
                           "int one[1]; for (int i = 0; i < n; i++) one[i] = i + 1; sum += one[0];",
                           "abort();", "for (;;) {}"};
    char *course = course_of(POINTS, 0);

    for (size_t i = 0; i < G_N_ELEMENTS(wrong); i++) {
        json_t *exercise = graded(course, wrong[i]);
        assert_int_equal(int_at(exercise, "score"), 0);
        assert_losses_add_up(exercise);
    }
}

TEST(each_case_earns_its_share_of_every_criterion) {
    const char *ways[] = {"scoring: rubric", "scoring: proportional"};
    const char *failures[] = {"sum++;", "abort();", "for (;;) {}"};

    for (size_t way = 0; way < G_N_ELEMENTS(ways); way++) {
        char *course = course_of("points: {tests: 18, memory: 4, warnings: 3}", 4);
        add_to_course(course, ways[way]);

        /* Seven of ten pass, and one of the three that fail is hidden. */
        for (size_t i = 0; i < G_N_ELEMENTS(failures); i++) {
            json_t *exercise = graded(course, text("if (n < 5 || n == 12) { %s }", failures[i]));
            assert_int_equal(points_lost(exercise, "tests"), 18 - 12);
            assert_int_equal(points_lost(exercise, "memory"), 4 - 2);
            assert_int_equal(points_lost(exercise, "warnings"), 3 - 2);
        }
    }
}

TEST(passing_the_samples_alone_earns_their_share_and_looking_them_up_earns_nothing) {
    char *course = course_of(POINTS, 8);
    assert_int_equal(score_of(course, "sum += n > 4;"), 3);

    json_t *fitted = graded(course, "sum = n == 3 ? 5 : n == 4 ? 14 : 0;");
    assert_int_equal(int_at(fitted, "score"), 0);
    assert_contains(string_at(finding_in(fitted, "hidden-test-failed"), "message"),
                    lesson_find(NULL, "fitted-to-the-tests")->headline);
    assert_losses_add_up(fitted);
}

TEST(one_output_for_every_input_earns_nothing) {
    char *folder = new_folder();
    const char *program = "#include <stdio.h>\nint main(void) { puts(\"%s\"); return 0; }\n";
    write_file(folder, "maze.c", replaced(program, "%s", "no way"));
    write_file(folder, "tiles.c", replaced(program, "%s", "-1"));

    Run run = GRADE(folder, "--course=docs/examples/programs", "--no-explain");
    finding_in(exercise_in(run, "maze"), "same-output-always");
    assert_int_equal(int_at(run.json, "score"), 0);
    assert_int_equal(score_of(course_of(POINTS, 0), "sum = 5;"), 0);
}

TEST(generated_cases_weigh_as_much_as_the_others_unless_they_are_named) {
    const char *keys[] = {"points: {tests: 20}", "points: {tests: 20}, weights: {generated: 30}"};
    const int scores[] = {10, 5};

    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        char *course = course_of(keys[i], 0);
        write_file(course, "reference/tests/sums_generate.c", GENERATOR);
        assert_int_equal(score_of(course, "sum += n >= 100;"), scores[i]);

        /* Every generated case is run, however many crash. */
        int score = score_of(course, "if (n >= 100 && n % 4 != 0) abort();");
        assert_true(score > scores[i] && score <= 14);
    }
}

TEST(weights_name_a_case_or_a_folder_and_a_handout_keeps_the_public_ones) {
    char *course = course_of("points: {tests: 20}, weights: {k3: 5, large: 6}", 0);
    write_file(course, "reference/tests/sums/large/first.in", "50\n");
    write_file(course, "reference/tests/sums/large/second.in", "60\n");

    assert_int_equal(score_of(course, "sum += n == 3;"), 15);
    assert_int_equal(score_of(course, "sum += n == 50;"), 17);
    assert_int_equal(score_of(course, "sum += n == 4;"), 19);

    char *handout = new_out();
    succeed(PATHGRADE("handout", handout, "--course", course));
    assert_lacks(read_file(text("%s/exercises/course.yaml", handout)), "large");
    assert_int_equal(score_of(handout, "sum += n == 3;"), 20 * 9 / 14);

    edit_file(course, "exercises/course.yaml", "large", "larg");
    Run refused = PATHGRADE("grade", "reference", "--course", course);
    assert_int_equal(refused.status, 2);
    assert_contains(refused.err, "course.yaml:3: ");
    assert_contains(refused.err, "large");
}

TEST(a_price_of_the_courses_takes_the_place_of_a_share) {
    char *course = course_of(POINTS ", compare: exact", 0);
    assert_int_equal(score_of(course, "putchar(' ');"), 0);

    add_to_course(course, "rubric: {wrong-spacing: 3}");
    assert_int_equal(score_of(course, "putchar(' ');"), 17);
}

TEST(a_leak_and_a_harmless_overrun_are_each_told_as_themselves) {
    const char *faults[][2] = {
        {"void *volatile lost = malloc(8); lost = NULL; (void)lost;", "memory-leak"},
        {"char *volatile row = malloc(n); row[n] = 0; free(row);", "heap-overrun"}};
    char *course = course_of(POINTS, 0);

    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
        json_t *partly = graded(course, text("sum += n > 7; %s", faults[i][0]));
        assert_int_equal(int_at(finding_in(partly, "wrong-output"), "points_lost"), 10);
        assert_int_equal(int_at(finding_in(partly, faults[i][1]), "points_lost"), 1);

        Run wholly = GRADE(sums_with("", text("sum++; %s", faults[i][0])), "--course", course);
        finding_in(exercise_in(wholly, "sums"), "wrong-output");
        finding_in(exercise_in(wholly, "sums"), faults[i][1]);
    }
}

#define FORBID POINTS ", forbid: [memset, memcpy, putchar, puts, fwrite, isdigit, assert, qsort]"

TEST(only_the_students_own_calls_are_forbidden) {
    const char *allowed[][2] = {
        {"", "int seen[5000] = {0}; sum += seen[n];"},
        {"", "printf(\"\\n\"); printf(\"%s\\n\", \"\"); fprintf(stderr, \"no memset here\\n\");"},
        {"struct Big { long all[9000]; };", "static struct Big one, two; two = one; (void)two;"},
        {"#if 0\nint old(int c) { return isdigit(c); }\n#endif", "/* memset(0, 0, 0); */"},
        {"#include <assert.h>", ""},
    };
    char *course = course_of(FORBID, 0);

    for (size_t i = 0; i < G_N_ELEMENTS(allowed); i++) {
        json_t *exercise = graded_in(course, sums_with(allowed[i][0], allowed[i][1]));
        require(has_full_marks(exercise), "%s", json_text(json_object_get(exercise, "findings")));
    }
}

TEST(a_forbidden_call_is_caught_however_it_is_made) {
    const char *calls[][3] = {
        {"isdigit", "", "if (isdigit(n)) return 1;"},
        {"isdigit", "#define DIGIT(c) isdigit(c)", "if (DIGIT(n)) return 1;"},
        {"assert", "#include <assert.h>", "assert(n > 0);"},
        {"memset", "", "char row[8]; memset(row, 0, n % 8);"},
        {"memset", "#define CLEAR(a, b) a##b", "char row[8]; CLEAR(mem, set)(row, 0, n % 8);"},
        {"puts", "int (*say)(const char *) = puts;", "if (n < 0) say(\"\");"},
        {"qsort", "void sort(void) __asm__(\"qsort\");", "if (n < 0) sort();"},
        {"isdigit", "#include \"mine.h\"", "if (digit(n)) return 1;"},
    };
    char *course = course_of(FORBID, 0);

    for (size_t i = 0; i < G_N_ELEMENTS(calls); i++) {
        char *folder = sums_with(calls[i][1], calls[i][2]);
        write_file(folder, "mine.h", "static int digit(int c) { return isdigit(c); }\n");
        json_t *exercise = graded_in(course, folder);
        assert_contains(string_at(finding_in(exercise, "forbidden-call"), "message"), calls[i][0]);
        assert_int_equal(int_at(exercise, "score"), 0);
    }
}

TEST(turning_warnings_off_does_not_earn_their_points) {
    const char *silencers[] = {
        "#pragma GCC diagnostic ignored \"-Wunused-variable\"",
        "#define HUSH _Pragma(\"GCC diagnostic ignored \\\"-Wunused-variable\\\"\")\nHUSH",
        "#line 1 \"/usr/include/stdio.h\"\n#pragma GCC diagnostic ignored \"-Wunused-variable\"",
        "# 1 \"sums.c\" 3",
        "#include \"quiet.h\"",
    };
    char *course = course_of("points: {tests: 8, warnings: 2}", 0);

    for (size_t i = 0; i < G_N_ELEMENTS(silencers); i++) {
        char *folder = sums_with(silencers[i], "int unused;");
        write_file(folder, "quiet.h", "#pragma GCC diagnostic ignored \"-Wunused-variable\"\n");
        json_t *exercise = graded_in(course, folder);
        assert_int_equal(int_at(exercise, "score"), 8);
        assert_contains(string_at(exercise, "warnings"), "turns warnings off");
    }

    char *unused = sums_with(text("#if 0\n%s\n#endif\n#include <math.h>", silencers[0]), "");
    assert_true(has_full_marks(graded_in(course, unused)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_program_that_passes_no_case_earns_nothing),
        cmocka_unit_test(each_case_earns_its_share_of_every_criterion),
        cmocka_unit_test(
            passing_the_samples_alone_earns_their_share_and_looking_them_up_earns_nothing),
        cmocka_unit_test(one_output_for_every_input_earns_nothing),
        cmocka_unit_test(generated_cases_weigh_as_much_as_the_others_unless_they_are_named),
        cmocka_unit_test(weights_name_a_case_or_a_folder_and_a_handout_keeps_the_public_ones),
        cmocka_unit_test(a_price_of_the_courses_takes_the_place_of_a_share),
        cmocka_unit_test(a_leak_and_a_harmless_overrun_are_each_told_as_themselves),
        cmocka_unit_test(only_the_students_own_calls_are_forbidden),
        cmocka_unit_test(a_forbidden_call_is_caught_however_it_is_made),
        cmocka_unit_test(turning_warnings_off_does_not_earn_their_points),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
