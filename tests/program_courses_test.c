/* What a course can say of a whole program: its answers, its validator, its given files, its
 * folders, and a contest's package. */
#include "support/sums.h"

#define WRITE_SUM "FILE *out = fopen(\"sum.txt\", \"w\"); fprintf(out, \"%ld\\n\", a + b);"

static char *refusal_of(const char *course) {
    Run run = PATHGRADE("grade", sums_folder(program_of("", READ PRINT)), "--course", course);
    assert_int_equal(run.status, 2);
    return flattened(run.err);
}

static char *handout_of(const char *course) {
    char *handout = new_out();
    succeed(PATHGRADE("handout", handout, "--course", course));
    return handout;
}

static char *verified(const char *course) {
    return flattened(PATHGRADE("verify", course).out);
}

TEST(exact_means_the_bytes_of_the_reference) {
    char *course = sums_course(", compare: exact", READ PRINT);
    write_file(course, "exercises/tests/sums/a.ans", "3");
    const char *both[] = {course, handout_of(course)};

    for (size_t i = 0; i < G_N_ELEMENTS(both); i++) {
        assert_int_equal(sums_score(both[i], READ PRINT), 10);
        assert_int_equal(sums_score(both[i], READ "printf(\"%ld\", a + b);"), 0);
    }
}

TEST(a_comparison_may_ignore_case_and_lines_and_measure_numbers) {
    static const char right[] = READ "printf(\"Sum %ld\\ntook 1 s\\n\", 1000 * (a + b));";
    char *course = sums_course(
        ", compare: {ignore_case: true, ignore_lines: '^took', exact: true, within_absolute: 1}",
        right);
    assert_int_equal(sums_score(course, READ "printf(\"took 9\\nSUM %ld.5\\n\", 1000 * (a + b));"),
                     10);
    assert_int_equal(sums_score(course, READ "printf(\"Sum  %ld\\n\", 1000 * (a + b));"), 0);
    assert_int_equal(sums_score(course, READ "printf(\"Sum %ld\\n\", 1000 * (a + b) + 2);"), 0);
    assert_contains(refusal_of(sums_course(", compare: {ignore_lines: '('}", right)),
                    "course.yaml:4: ignore_lines");
}

TEST(files_that_it_writes_are_part_of_the_answer) {
    assert_contains(refusal_of(sums_course("", READ WRITE_SUM)), "does nothing would pass");

    char *course = sums_course(", outputs: [sum.txt]", READ WRITE_SUM);
    const char *both[] = {course, handout_of(course)};
    for (size_t i = 0; i < G_N_ELEMENTS(both); i++) {
        assert_int_equal(sums_score(both[i], READ WRITE_SUM), 10);
        assert_int_equal(sums_score(both[i], READ), 0);

        json_t *graded = sums_graded(both[i], program_of("", READ "a += a < 0;" WRITE_SUM));
        assert_int_equal(int_at(graded, "score"), 6);
        finding_in(graded, "wrong-file");
    }
    assert_contains(refusal_of(sums_course(", outputs: [../sum.txt]", READ PRINT)),
                    "is no file in");
}

TEST(the_exit_status_is_judged_only_if_the_course_says_so) {
    char *course = sums_course("", READ PRINT "return a < 0;");
    assert_int_equal(sums_score(course, READ PRINT), 10);
    assert_contains(verified(course), "exit_status: true");

    course = sums_course(", exit_status: true", READ PRINT "return a < 0;");
    const char *both[] = {course, handout_of(course)};
    for (size_t i = 0; i < G_N_ELEMENTS(both); i++) {
        assert_int_equal(sums_score(both[i], READ PRINT "exit(a < 0 ? 7 : 256);"), 10);
        finding_in(sums_graded(both[i], program_of("", READ PRINT)), "wrong-exit-status");
    }
}

TEST(cases_may_be_named_and_kept_as_people_do) {
    char *course = sums_course("", NULL);
    SHELL(course,
          "cd exercises/tests/sums; echo 3 >a.out; echo 42 >b.ans; echo 1 >b.out; mkdir easy;"
          "mv c.in easy/a.IN; echo -4 >easy/a.ANS; touch a.desc testdata.yaml Thumbs.db");
    assert_contains(succeed(PATHGRADE("verify", course)).out, "needs none");

    json_t *graded = sums_graded(handout_of(course), program_of("", READ PRINT));
    assert_full_marks(graded);
    assert_int_equal(json_array_size(json_object_get(graded, "scenarios")), 3);

    SHELL(
        course,
        "mkdir -p reference/tests/{Sums,other}; cp exercises/tests/sums/b.* reference/tests/Sums");
    graded = sums_graded(course, program_of("", READ PRINT));
    assert_int_equal(int_at(json_object_get(graded, "hidden"), "count"), 1);
    assert_contains(verified(course), "reference/tests/other/ is not run");

    write_file(course, "exercises/tests/sums/d.in.txt", "");
    assert_contains(refusal_of(course), "d.in.txt:1: no case uses this file");
}

TEST(a_program_that_earns_nothing_keeps_the_verdict_of_each_case) {
    json_t *graded = sums_graded(sums_course("", READ PRINT), program_of("", "puts(\"3\");"));
    assert_int_equal(int_at(graded, "score"), 0);
    assert_true(json_is_true(
        json_object_get(json_array_get(json_object_get(graded, "scenarios"), 0), "passed")));
}

/* Each takes the sum or its negative. The answers are empty, as hints may be. */
static const char *const VALIDATORS[][2] = {
    {"sums_check.c",
     "#include <stdio.h>\n#include <stdlib.h>\n#include <sys/stat.h>\nint main(int n, char **w) {\n"
     "long a, b, sum; char path[99]; struct stat about;\n"
     "if (stat(w[3], &about) != 0 || n != 5 || fscanf(fopen(w[1], \"r\"), \"%ld %ld\", &a, &b) != "
     "2) return 1;\n"
     "if (scanf(\"%ld\", &sum) == 1 && labs(sum) == labs(a + b)) return 42;\n"
     "sprintf(path, \"%sjudgemessage.txt\", w[3]); fputs(\"SECRET\", fopen(path, \"w\"));\n"
     "sprintf(path, \"%steammessage.txt\", w[3]); fputs(w[4], fopen(path, \"w\")); return 43; }\n"},
    {"sums_check.cc",
     "#include <fstream>\n#include <iostream>\nstd::ofstream judge, team;\nint main(int, char **w) "
     "{\n"
     "long a, b, sum; std::ifstream(w[1]) >> a >> b;\n"
     "try { if (std::cin >> sum && std::abs(sum) == std::abs(a + b)) return 42; throw 1; } catch "
     "(int) {}\n"
     "judge.open(std::string(w[3]) + \"/judgemessage.txt\"); judge << \"SECRET\";\n"
     "team.open(std::string(w[3]) + \"/teammessage.txt\"); team << w[4]; return 43; }\n"},
    {"sums_check.py",
     "import sys\nright = sum(map(int, open(sys.argv[1]).read().split()))\n"
     "if sys.stdin.buffer.read().strip().lstrip(b'-') == b'%d' % abs(right): sys.exit(42)\n"
     "open(sys.argv[3] + 'judgemessage.txt', 'w').write('SECRET')\n"
     "open(sys.argv[3] + 'teammessage.txt', 'w').write(sys.argv[4])\nsys.exit(43)\n"}};

static char *course_with_validator(const char *name, const char *source) {
    char *course = sums_course(", validator_args: [ADVICE]", READ PRINT);
    SHELL(course, "cd exercises/tests/sums; touch a.ans b.ans c.ans");
    write_file(course, text("reference/tests/%s", name), source);
    return course;
}

TEST(a_validator_in_any_of_three_languages_judges_every_output) {
    for (size_t i = 0; i < G_N_ELEMENTS(VALIDATORS); i++) {
        char *course = course_with_validator(VALIDATORS[i][0], VALIDATORS[i][1]);
        assert_int_equal(sums_score(course, READ "a = -a; b = -b;" PRINT), 10);

        char *silent = sums_folder(program_of("", READ));
        Run run = GRADE(silent, "--course", course, "--no-explain", "--no-memcheck");
        assert_int_equal(int_at(run.json, "score"), 0);
        assert_contains(run.out, "ADVICE");
        assert_lacks(run.out, "SECRET");
        assert_contains(
            GRADE(silent, "--course", course, "--no-explain", "--no-memcheck", "--staff").out,
            "SECRET");
    }
}

TEST(a_handout_holds_no_secret_source_of_a_validator) {
    char *handout = handout_of(course_with_validator(VALIDATORS[1][0], VALIDATORS[1][1]));
    assert_string_equal(SHELL(handout, "ls exercises/tests").out, "sums\nsums_check.so\n");
    assert_int_equal(sums_score(handout, READ "a = -a; b = -b;" PRINT), 10);

    char *course = course_with_validator(VALIDATORS[2][0], VALIDATORS[2][1]);
    assert_contains(flattened(PATHGRADE("handout", new_out(), "--course", course).err),
                    "would get its source");
    SHELL(course, "mv reference/tests/sums_check.py exercises/tests");
    assert_int_equal(sums_score(handout_of(course), READ "a = -a; b = -b;" PRINT), 10);
}

TEST(a_validator_that_cannot_run_is_never_passed_over) {
    assert_contains(refusal_of(course_with_validator("sums_check.java", "")), "would never run");
    assert_contains(
        refusal_of(course_with_validator("sums_check.c", "int main(void) { return 42; }")),
        "does nothing would pass");
}

TEST(an_output_that_brings_the_validator_down_stops_one_student_alone) {
    char *course = course_with_validator(
        "sums_check.c", replaced(VALIDATORS[0][1], "== 1 && labs",
                                 "== 1 && (labs(sum) < 999 || (abort(), 0)) && labs"));
    assert_contains(verified(course), "FAIL sums: the validator fails on huge numbers");

    char *class = new_folder();
    char *out = new_out();
    write_file(class, "ann/sums.c", program_of("", READ PRINT));
    write_file(class, "wild/sums.c", program_of("", READ "a += 5000;" PRINT));
    Run run = BATCH(class, out, "--course", course);
    assert_contains(text("%s%s", run.out, run.err), "wild");
    assert_cell(out, "ann", "score", "10");
    assert_cell(out, "wild", "score", "");
}

#define BOX                                                                                        \
    "#include <stdlib.h>\nlong *box(long n) { long *own = malloc(8); *own = n; return own; }\n"

/* Its driver reads before an array on line 5, and never frees what line 6 gets. */
static char *course_with_faulty_driver(void) {
    char *course = sums_course(", given: [driver.c]", NULL);
    write_file(course, "exercises/sums.c", "long *box(long n) { /* TODO */ return 0; }\n");
    write_file(course, "reference/sums.c", BOX "long twice(long n) { return 2 * n; }\n");
    write_file(course, "exercises/driver.c",
               "#include <stdio.h>\nlong *box(long n), twice(long n);\nint main(void) {\n"
               "long v[2]; int at = 0; if (scanf(\"%ld %ld\", v, v + 1) != 2) return 1;\n"
               "while (v[at - 1] > 0 && at > 0) at--;\n"
               "for (int i = 0; i < 2; i++) printf(\"%ld\\n\", *box(v[i]));\n"
               "printf(\"%ld\\n\", twice(v[0])); return 0; }\n");
    edit_file(course, "exercises/sums.c", "}\n", "}\nlong twice(long n) { return 0; }\n");
    return course;
}

TEST(a_fault_of_a_given_file_costs_nothing_and_hides_none_of_the_students) {
    char *course = course_with_faulty_driver();
    char *told = flattened(succeed(PATHGRADE("verify", course)).out);
    assert_contains(told, "the given driver.c:5 misuses memory");
    assert_contains(told, "the given driver.c:6 is never freed");

    const char *both[] = {course, handout_of(course)};
    for (size_t i = 0; i < G_N_ELEMENTS(both); i++) {
        assert_full_marks(sums_graded(both[i], BOX "long twice(long n) { return n + n; }"));

        json_t *graded =
            sums_graded(both[i], BOX "long twice(long n) { return n > 9 ? *box(n) + n : 2 * n; }");
        assert_int_equal(int_at(finding_in(graded, "memory-leak"), "line"), 2);
        graded = sums_graded(both[i], BOX "long twice(long n) { long one[1] = {0}; int at = 1; "
                                          "volatile long x = one[at]; return 2 * n; }");
        assert_int_equal(int_at(finding_in(graded, "array-overrun"), "line"), 3);
    }
}

#define ADDS "long add(long a, long b) { return a + b; }\n"
#define CALLS_ADD READ "printf(\"%ld\\n\", add(a, b));"

static json_t *graded_folder(const char *course, const char *folder) {
    return exercise_in(GRADE(folder, "--course", course, "--no-memcheck"), "sums");
}

TEST(a_pattern_takes_the_tree_that_the_main_needs) {
    static const char *const mains[][2] = {
        {"main.c", "lib/add.h"}, {"zapp/run.c", "../lib/add.h"}, {"src/sums.c", "lib/add.h"}};
    char *course = sums_course(", files: ['*.c']", READ PRINT);

    for (size_t i = 0; i < G_N_ELEMENTS(mains); i++) {
        char *folder = new_folder();
        write_file(folder, text("work/%s", mains[i][0]),
                   program_of(text("#include \"%s\"", mains[i][1]), CALLS_ADD));
        write_file(folder, "work/lib/add.h", "long add(long a, long b);\n");
        write_file(folder, "work/lib/add.c",
                   "extern long nothing;\nlong add(long a, long b) { return a + b + nothing; }\n");
        write_file(folder, "work/lib/deep/zero.c", "long nothing =\n#include \"zero.inc\"\n;");
        write_file(folder, "work/lib/deep/zero.inc", "0\n");
        write_file(folder, "work/lib/draft.c", "int unfinished( {\n");
        write_file(folder, "work/tests/try.c", "int main(void) { broken }\n");
        write_file(folder, "work/zother/main.c", "int a; int main(void) { broken }\n");
        assert_full_marks(graded_folder(course, folder));
        assert_full_marks(graded_folder(course, pack(folder, text("%s/work.zip", new_folder()))));
    }
}

TEST(several_files_without_a_main_are_the_students_mistake) {
    char *folder = sums_folder(ADDS);
    write_file(folder, "other.c", "int other(void) { return 1; }\n");
    finding_in(graded_folder(sums_course(", files: ['*.c']", READ PRINT), folder),
               "missing-function");
}

TEST(files_and_given_files_may_lie_in_folders) {
    char *course = sums_course(", files: [src/add.c], given: [main.c, 'src/*.c', inc/add.h], "
                               "cflags: [-I inc, --pedantic, -O2, -lm]",
                               NULL);
    SHELL(course, "rm exercises/sums.c");
    write_file(course, "exercises/main.c", program_of("#include \"add.h\"", CALLS_ADD));
    write_file(course, "exercises/inc/add.h", "long add(long a, long b);\nlong same(long n);\n");
    write_file(course, "exercises/src/stack.c", "long same(long n) { return n; }\n");
    write_file(course, "exercises/src/add.c",
               "long add(long a, long b) { /* TODO */ return 0; }\n");
    write_file(course, "reference/src/add.c", ADDS);
    succeed(PATHGRADE("verify", course));

    char *handout = handout_of(course);
    write_file(handout, "exercises/src/add.c",
               "#include \"add.h\"\nlong add(long a, long b) { return same(a) + b; }\n");
    Run run = succeed(PATHGRADE_WITH(((Launch){.folder = handout}), "grade", "--no-memcheck"));
    assert_string_equal(run.err, "");
    assert_lacks(GRADE(handout, "--course", course, "--no-memcheck").out, "stack.c");

    /* An upload without its folder. */
    char *flat = new_folder();
    write_file(flat, "add.c", "long add(long a, long b) {\n    return a - b;\n}\n");
    assert_contains(json_text(json_object_get(graded_folder(course, flat), "findings")),
                    "\"src/add.c\"");
    assert_contains(refusal_of(sums_course(", cflags: [-I../reference]", READ PRINT)),
                    "is no flag");
}

TEST(old_c_builds_where_the_course_says_so) {
    static const char old[] =
        "add(a, b) { if (a == 99) return; return a + b; }\n"
        "main() { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", add(a, b)); }\n";
    finding_in(sums_graded(sums_course("", READ PRINT), old), "compile-error");
    assert_full_marks(sums_graded(sums_course(", cflags: [-ansi]", READ PRINT), old));
}

TEST(prairielearn_asks_by_name_only_for_what_the_course_does) {
    char *bundle = new_out();
    succeed(PATHGRADE("handout", "--prairielearn", bundle, "--course",
                      sums_course(", files: ['*.c', src/add.c]", READ PRINT)));
    assert_contains(read_file(text("%s/question/question.html", bundle)), " file-names=\"add.c\"");
}

static char *package_of(const char *problem) {
    char *package = new_folder();
    write_file(package, "problem.yaml", problem);
    write_file(package, "data/sample/1.in", "1 2\n");
    write_file(package, "data/sample/1.ans", "3\n");
    write_file(package, "data/secret/group/1.in", "-4000 -2\n");
    write_file(package, "data/secret/group/1.ans", "-4002\n");
    write_file(package, "data/secret/group/1.desc", "negative\n");
    write_file(package, "submissions/accepted/first.c", program_of("", READ PRINT));
    write_file(package, "submissions/wrong_answer/off.c",
               program_of("", READ "a -= 2 * (a < 0);" PRINT));
    return package;
}

static char *course_from(const char *package) {
    char *course = new_folder();
    write_file(course, "exercises/course.yaml", "format: 3\ntotal: 0\nexercises: []\n");
    succeed(PATHGRADE("new", "sums", "--from", package, "--course", course));
    assert_contains(flattened(succeed(PATHGRADE("verify", course)).out),
                    "sums-wrong_answer-off.c scores 5 of 10");
    return course;
}

TEST(a_package_brings_its_cases_its_limits_and_its_flags) {
    char *course = course_from(package_of(
        "validator_flags: float_absolute_tolerance 1\nlimits: {time_limit: 2.5, memory: 77}\n"));
    assert_contains(read_file(text("%s/exercises/course.yaml", course)),
                    "cpu_ms: 2500, memory_mb: 77");
    assert_int_equal(sums_score(course, READ "a++;" PRINT), 10);
    assert_string_equal(SHELL(handout_of(course), "grep -rl 4000 exercises || true").out, "");
}

TEST(a_package_brings_its_validator) {
    char *package = package_of("validation: custom\nvalidator_flags: ADVICE\n");
    write_file(package, "output_validators/check/main.cc", "#include \"all.h\"\n");
    write_file(package, "output_validators/check/all.h", VALIDATORS[1][1]);
    assert_int_equal(sums_score(course_from(package), READ "a = -a; b = -b;" PRINT), 10);

    Run run = PATHGRADE("new", "other", "--from", package_of("validation: custom interactive\n"),
                        "--course", sums_course("", NULL));
    assert_int_equal(run.status, 2);
    assert_contains(run.err, "problem.yaml:1: this problem is interactive");
}

int main(int count, char **arguments) {
    cmocka_set_test_filter(count > 1 ? arguments[1] : NULL);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(exact_means_the_bytes_of_the_reference),
        cmocka_unit_test(a_comparison_may_ignore_case_and_lines_and_measure_numbers),
        cmocka_unit_test(files_that_it_writes_are_part_of_the_answer),
        cmocka_unit_test(the_exit_status_is_judged_only_if_the_course_says_so),
        cmocka_unit_test(cases_may_be_named_and_kept_as_people_do),
        cmocka_unit_test(a_program_that_earns_nothing_keeps_the_verdict_of_each_case),
        cmocka_unit_test(a_validator_in_any_of_three_languages_judges_every_output),
        cmocka_unit_test(a_handout_holds_no_secret_source_of_a_validator),
        cmocka_unit_test(a_validator_that_cannot_run_is_never_passed_over),
        cmocka_unit_test(an_output_that_brings_the_validator_down_stops_one_student_alone),
        cmocka_unit_test(a_fault_of_a_given_file_costs_nothing_and_hides_none_of_the_students),
        cmocka_unit_test(a_pattern_takes_the_tree_that_the_main_needs),
        cmocka_unit_test(several_files_without_a_main_are_the_students_mistake),
        cmocka_unit_test(files_and_given_files_may_lie_in_folders),
        cmocka_unit_test(old_c_builds_where_the_course_says_so),
        cmocka_unit_test(prairielearn_asks_by_name_only_for_what_the_course_does),
        cmocka_unit_test(a_package_brings_its_cases_its_limits_and_its_flags),
        cmocka_unit_test(a_package_brings_its_validator),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
