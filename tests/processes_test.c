/* A whole program runs as it would alone: its files, its streams, its end, its time and its memory.
 */
#include "support/sums.h"

#define OPEN "FILE *in = fopen(words[1], \"r\");\n"
#define TAKE "if (fscanf(in, \"%ld %ld\", &a, &b) != 2) return 1;\n"

static void assert_passes(const char *course, const char *top, const char *body) {
    json_t *graded = sums_graded(course, program_of(top, body));
    require(has_full_marks(graded), "%s\n%s", body, json_text(graded));
}

TEST(files_are_real) {
    static const char *const ways[] = {
        "struct stat about; if (stat(words[1], &about) || access(words[1], R_OK)) return 1;" OPEN
        "if (fstat(fileno(in), &about) != 0 || about.st_size < 4) return 1;" TAKE PRINT,
        "FILE *in = fdopen(open(words[1], O_RDONLY), \"r\");" TAKE PRINT,
        READ "FILE *in = tmpfile(); fprintf(in, \"%ld %ld\", a, b); rewind(in); a = 0;" TAKE PRINT,
        "if (mkdir(\"own\", 0777) || rename(words[1], \"own/moved\")) return 1;"
        "FILE *in = fopen(\"own/moved\", \"r\");" TAKE "if (remove(\"own/moved\")) return 1;" PRINT,
        "if (!freopen(words[1], \"r\", stdin) || !freopen(\"log\", \"w\", stderr)) return 1;" READ
            PRINT,
        "DIR *folder = opendir(\".\"); int files = 0; while (readdir(folder)) files++;"
        "closedir(folder); if (files != 3) return 1;" READ PRINT,
        "char *whole = realpath(words[1], NULL); FILE *in = fopen(whole, \"r\"); free(whole);" TAKE
            PRINT};
    char *course = sums_course(", args: ['{input}']", READ PRINT);

    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
        assert_passes(course, "#define _FILE_OFFSET_BITS 64\n#include <dirent.h>", ways[i]);
    }
}

TEST(streams_are_real) {
    static const char *const ways[] = {
        READ "dprintf(1, \"%ld\\n\", a + b);",
        READ "FILE *out = fopen(\"/dev/stdout\", \"w\"); fprintf(out, \"%ld\", a + b); fclose(out);"
             "out = fopen(\"/dev/stdout\", \"w\"); fputs(\"\\n\", out);",
        "setlocale(LC_ALL, \"\"); if (wscanf(L\"%ld %ld\", &a, &b) != 2) return 1;"
        "wprintf(L\"%ld\\n\", a + b);",
        "char all[99] = \"\"; if (read(0, all, 98) < 0) return 1; sscanf(all, \"%ld %ld\", &a, "
        "&b);" PRINT "fclose(stdout);",
        "static char room[99]; setvbuf(stdout, room, _IOFBF, 99);" READ PRINT,
        READ "for (int i = 0; i < 100000; i++) fprintf(stderr, \"%900d\", i);" PRINT};
    char *course = sums_course(", compare: exact, limits: {cpu_ms: 20000}", READ PRINT);

    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
        assert_passes(course, "#include <locale.h>\n#include <wchar.h>", ways[i]);
    }
}

TEST(a_program_begins_and_ends_as_libc_has_it) {
    char *course = sums_course(", compare: exact", READ PRINT);
    assert_passes(
        course,
        "#include <stdio.h>\nstatic long x, y;\n"
        "__attribute__((constructor)) static void first(void) { scanf(\"%ld %ld\", &x, &y); }\n"
        "static void then(void) { printf(\"%ld\", x + y); }\n"
        "__attribute__((destructor)) static void last(void) { puts(\"\"); }",
        "atexit(then);");
    assert_passes(course, "#include <err.h>", READ PRINT "errx(3, \"done\");");
    assert_passes(course, "", READ PRINT "fflush(stdout); _exit(0);");
    assert_passes(course, "", READ "if (malloc(1UL << 60)) return 1;" PRINT);
    assert_int_equal(sums_score(course, READ PRINT "_exit(0);"), 0);
}

TEST(no_case_sees_what_another_left) {
    assert_passes(sums_course("", READ PRINT), "static int runs;",
                  READ "a += runs++ + (access(\"left\", F_OK) == 0) + (rand() != 1804289383);"
                       "fclose(fopen(\"left\", \"w\"));" PRINT);
}

/* Under valgrind the cases share a process, where libc keeps what the globals then forget. */
TEST(a_fault_that_only_sharing_a_process_makes_is_not_charged) {
    assert_passes(sums_course("", READ PRINT), "",
                  READ
                  "int *one = malloc(4); if (getenv(\"SEEN\")) b += one[1] * 0 + (one[2] > 0) * 0;"
                  "if (getenv(\"SEEN\")) free(one);"
                  "setenv(\"SEEN\", \"1\", 1); free(one);" PRINT);
}

TEST(input_is_given_as_its_bytes_are) {
    char *course = sums_course("", "while (getchar() != EOF) a++;" PRINT);
    write_file(course, "exercises/tests/sums/bare.in", "abc");
    write_file(course, "exercises/tests/sums/bare.ans", "3");
    write_file(course, "exercises/tests/sums/windows.in", "\xef\xbb\xbfx\r\ny\rz\r\n");
    write_file(course, "exercises/tests/sums/windows.ans", "6\r\n");
    assert_int_equal(sums_score(course, "while (getchar() != EOF) a++;" PRINT), 10);
}

TEST(a_case_has_all_its_files_and_its_own_arguments) {
    static const char body[] = "for (int i = 0; i < 300; i++) { char name[30]; sprintf(name, "
                               "\"d/%d\", i); a += !access(name, W_OK); }"
                               "for (int i = 1; i < count; i++) printf(\"<%s>\", words[i]);" PRINT;
    char *course = sums_course(", compare: exact", NULL);
    SHELL(course, "cd exercises/tests/sums; rm b.in c.in; mkdir -p a.files/d; cd a.files/d; touch "
                  "$(seq 0 299)");
    write_file(course, "exercises/tests/sums/a.args",
               "#ff0000 data\\in.txt \"two words\" '' a\\ b $x\r\n");
    write_file(course, "exercises/tests/sums/a.ans",
               "<#ff0000><data\\in.txt><two words><><a b><$x>300\n");
    assert_int_equal(sums_score(course, body), 10);
}

TEST(a_stray_access_costs_memory_and_the_run_goes_on) {
    json_t *graded = sums_graded(
        sums_course("", READ PRINT),
        program_of("", READ "int two[2] = {0}; volatile int at = 2, seen = two[at];" PRINT));
    assert_int_equal(int_at(graded, "score"), 8);
    assert_contains(json_text(finding_in(graded, "array-overrun")), "index 2 is outside");
}

TEST(a_leak_is_found_in_every_case_however_main_ends) {
    static const char *const leaks[] = {
        "exit(0);", "for (volatile long i = 0; i < 30000000; i++) {}", "if (a != 40) free(block);"};
    char *course = sums_course(", limits: {cpu_ms: 20000}", READ PRINT);

    for (size_t i = 0; i < G_N_ELEMENTS(leaks); i++) {
        json_t *graded = sums_graded(
            course, program_of("", text("%s%s", READ "char *block = malloc(9);" PRINT, leaks[i])));
        assert_int_equal(int_at(graded, "score"), 8);
        assert_int_equal(int_at(finding_in(graded, "memory-leak"), "line"), 12);
    }
}

TEST(what_is_still_held_at_the_end_is_no_leak) {
    char *course = sums_course(", limits: {cpu_ms: 20000}", READ PRINT);
    assert_passes(course, "static void **kept; static _Thread_local void *own;",
                  READ "own = malloc(0); for (int i = 0; i < 9999; i++) { void **next = "
                       "malloc(16); next[1] = kept; kept = next; }" PRINT);
    assert_passes(course, "#include <stdlib.h>\nstatic void end(void) { exit(0); }",
                  READ "char *volatile block = malloc(9);" PRINT "end(); free(block);");
}

TEST(a_line_that_strtok_has_seen_still_leaks) {
    char *course = sums_course("", READ PRINT);
    assert_int_equal(sums_score(course, READ "strtok(strdup(\"a b\"), \" \");" PRINT), 8);
    assert_int_equal(sums_score(course, READ "mmap(0, 9, 3, 0x22, -1, 0); strdup(\"a\");" PRINT),
                     8);
}

TEST(what_libc_allows_is_no_fault_in_memory) {
    static const char *const ways[] = {
        "struct { char name[20]; long sum; } record; strcpy(record.name, \"x\"); record.sum = 1;"
        "FILE *file = fopen(\"records\", \"w\"); fwrite(&record, sizeof record, 1, file); "
        "fclose(file);",
        "char *block = malloc(9); block[malloc_usable_size(block) - 1] = 0; free(block); "
        "strerror(9999);",
        "static void **kept; kept = mmap(0, 9, 3, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0); *kept = "
        "malloc(9);"};
    char *course = sums_course("", READ PRINT);

    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
        assert_passes(course, "#include <malloc.h>", text("%s%s%s", READ, ways[i], PRINT));
    }
}

/* Only under valgrind may code read /proc, so this is slow there on any machine. */
TEST(a_case_that_is_too_slow_for_memcheck_keeps_its_marks) {
    json_t *graded = sums_graded(
        sums_course(", limits: {cpu_ms: 50}", READ PRINT),
        program_of("", READ
                   "if (a == 40 && open(\"/proc/self/stat\", 0) >= 0) for (;;) getpid();" PRINT));
    assert_full_marks(graded);
    assert_contains(json_text(graded), "memcheck was too slow");
}

TEST(the_report_says_where_memcheck_did_not_run) {
    char *course = sums_course(", limits: {cpu_ms: 20000}", READ PRINT);
    json_t *graded = sums_graded(
        course,
        program_of("", READ "for (volatile long i = 0; a == 40 && i < 30000000; i++) {}" PRINT));
    assert_full_marks(graded);
    assert_contains(json_text(graded), "memcheck did not run on 1 large case, such as b");
}

/* These spend so much time by the processor's own clock, whatever its speed. */
static char *spending(int milliseconds) {
    return program_of("#include <time.h>",
                      text("%swhile (a == 40 && clock() < %d * (CLOCKS_PER_SEC / 1000))"
                           " for (volatile int i = 0; i < 99999; i++) {}%s",
                           READ, milliseconds, PRINT));
}

TEST(half_of_cpu_ms_passes_and_twice_fails_on_any_size) {
    char *course = sums_course(", limits: {cpu_ms: 300, exercise_ms: 400}", READ PRINT);
    write_file(course, "exercises/tests/sums/large.in", text("40 2%*s", 2000000, ""));
    write_file(course, "exercises/tests/sums/last.in", "40 9");

    json_t *graded = sums_graded(course, spending(150));
    assert_full_marks(graded);
    assert_contains(json_text(graded), "ms. The limit is 300 ms");

    SHELL(course, "cd exercises/tests/sums; rm b.in last.in");
    graded = sums_graded(course, spending(600));
    assert_contains(json_text(graded), "limit of 300 ms");
    assert_int_equal(int_at(graded, "score"), 6);
}

/* With our checks each turn is a step, and there are more than any clock would allow. */
TEST(a_program_is_timed_as_the_course_would_build_it) {
    assert_passes(sums_course(", cflags: [-O2], limits: {cpu_ms: 100}", READ PRINT), "",
                  READ "for (long i = 0; i < 900000000000; i++) a++;\na -= 900000000000;" PRINT);
}

TEST(our_own_bytes_in_a_block_do_not_count_against_memory) {
    assert_passes(sums_course(", limits: {memory_mb: 16, cpu_ms: 20000}", READ PRINT),
                  "static void **kept;",
                  READ "for (int i = 0; i < 250000; i++) { void **next = malloc(8); *next = kept; "
                       "kept = next; }" PRINT);
}

TEST(a_hang_on_generated_cases_costs_what_a_crash_there_does) {
    char *course = sums_course(", limits: {cpu_ms: 2000}", READ PRINT);
    write_file(course, "reference/tests/sums_generate.c",
               "#include \"generate.h\"\nint main(void) { printf(\"%d 1\", choose(100, 900)); "
               "return 0; }");
    edit_file(course, "exercises/course.yaml", "tests: 8", "tests: 128");

    assert_int_equal(sums_score(course, READ "while (a > 99 && a % 5 != 0) b++;" PRINT),
                     sums_score(course, READ "if (a > 99 && a % 5 != 0) abort();" PRINT));
}

TEST(a_size_that_was_never_set_is_told_as_that) {
    json_t *graded = sums_graded(
        sums_course("", READ PRINT),
        program_of("static void fill(void) { volatile int all[99]; for (int i = 0; i < 99; i++) "
                   "all[i] = 1 << 30; }\n"
                   "#include <stdlib.h>\nstatic void take(void) { int size; free(malloc(size)); }",
                   READ "fill(); take();" PRINT));
    finding_in(graded, "uninitialised-read");
}

TEST(a_thread_is_told_as_one) {
    json_t *graded = sums_graded(
        sums_course("", READ PRINT),
        program_of("#include <pthread.h>\nstatic void *idle(void *x) { return x; }",
                   READ "pthread_t other; pthread_create(&other, NULL, idle, NULL);" PRINT));
    assert_int_equal(int_at(finding_in(graded, "starts-a-thread"), "line"), 13);
}

TEST(a_wrong_print_shows_the_variables_at_that_print) {
    char *course = sums_course("", READ "for (long i = 0; i < 4; i++)\nprintf(\"%ld\\n\", a + i);");
    char *folder = sums_folder(
        program_of("", READ "for (long i = 0; i < 4; i++)\nprintf(\"%ld\\n\", a + i + (i == 2));"));
    Run run = PATHGRADE("grade", folder, "--course", course, "--no-memcheck");
    assert_contains(flattened(run.out), "as it printed that");
    assert_contains(flattened(run.out), "i = 2");
}

int main(int count, char **arguments) {
    cmocka_set_test_filter(count > 1 ? arguments[1] : NULL);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(files_are_real),
        cmocka_unit_test(streams_are_real),
        cmocka_unit_test(a_program_begins_and_ends_as_libc_has_it),
        cmocka_unit_test(no_case_sees_what_another_left),
        cmocka_unit_test(a_fault_that_only_sharing_a_process_makes_is_not_charged),
        cmocka_unit_test(input_is_given_as_its_bytes_are),
        cmocka_unit_test(a_case_has_all_its_files_and_its_own_arguments),
        cmocka_unit_test(a_stray_access_costs_memory_and_the_run_goes_on),
        cmocka_unit_test(a_leak_is_found_in_every_case_however_main_ends),
        cmocka_unit_test(what_is_still_held_at_the_end_is_no_leak),
        cmocka_unit_test(a_line_that_strtok_has_seen_still_leaks),
        cmocka_unit_test(what_libc_allows_is_no_fault_in_memory),
        cmocka_unit_test(a_case_that_is_too_slow_for_memcheck_keeps_its_marks),
        cmocka_unit_test(the_report_says_where_memcheck_did_not_run),
        cmocka_unit_test(half_of_cpu_ms_passes_and_twice_fails_on_any_size),
        cmocka_unit_test(a_program_is_timed_as_the_course_would_build_it),
        cmocka_unit_test(our_own_bytes_in_a_block_do_not_count_against_memory),
        cmocka_unit_test(a_hang_on_generated_cases_costs_what_a_crash_there_does),
        cmocka_unit_test(a_size_that_was_never_set_is_told_as_that),
        cmocka_unit_test(a_thread_is_told_as_one),
        cmocka_unit_test(a_wrong_print_shows_the_variables_at_that_print),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
