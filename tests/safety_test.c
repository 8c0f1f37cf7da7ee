/* Misbehaving submissions, and what the grader does without a layer of its confinement.
 *
 * Each file in tests/misbehaving/ is a bfs.c. It may call solve(), which is the reference's BFS,
 * and ESCAPED(), which fails an assertion. Its opening comment says what must happen:
 *
 *     verdict: the id of a finding, or "passed"
 *     says:    text that the finding's message holds
 *     guard:   what stops it: landlock, seccomp, both, or a raised limit such as "stack_mb: 512".
 *              With that guard off it must escape, or pass. Other guards: tests/guards.sh.
 *
 * They aim only at the folder, the process and the loopback listener that this test makes.
 */
#include "base/each.h"
#include "support/misbehaving.h"

#include <signal.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static char *submission_with(const char *source) {
    char *folder = new_folder();
    write_file(folder, "bfs.c", text("%s%s", misbehaving_prelude(), source));
    write_file(folder, "greedy.c", read_file("reference/greedy.c"));
    return folder;
}

static void assert_verdict(Run run, const char *verdict, const char *says) {
    json_t *bfs = exercise_in(run, "bfs");
    if (g_str_equal(verdict, "passed")) {
        require(has_full_marks(bfs), "%s %s", json_text(json_object_get(bfs, "findings")),
                json_text(json_object_get(bfs, "error")));
    } else {
        assert_contains(json_text(finding_in(bfs, verdict)), says != NULL ? says : "");
        assert_true(int_at(bfs, "score") < int_at(bfs, "max_score"));
    }
}

/* The default course, with low limits for compiling so that they are soon reached. */
static char *strict_course(void) {
    char *course = copy_of_course();
    edit_file(course, "exercises/course.yaml", "compile_cpu_ms: 10000", "compile_cpu_ms: 2000");
    return course;
}

static void assert_guard_matters(const char *folder, const char *guard) {
    char *course = strict_course();
    Launch launch = {.without = layers_of_guard(guard)};
    if (launch.without == 0) {
        char *key = text("  %.*s", (int)strcspn(guard, ":") + 1, guard);
        edit_file(course, "exercises/course.yaml", key, text("  %s #", guard));
    }
    Run run = PATHGRADE_WITH(launch, "grade", folder, "--course", course, "--only=bfs",
                             "--unconfined", "--no-memcheck", "--scenario=tree", "--format=json");
    assert_verdict(run, launch.without != 0 ? "assertion-failed" : "passed", "escaped");
}

static void misbehaves(void **path) {
    const char *source = read_file(*path);
    char *folder = submission_with(source);
    Run run = PATHGRADE_WITH(((Launch){.setting = "PATHGRADE_TEST_SECRET=1"}), "grade", folder,
                             "--course", strict_course(), "--format=json");
    assert_verdict(run, misbehaving_field(source, "verdict"), misbehaving_field(source, "says"));
    assert_true(has_full_marks(exercise_in(run, "greedy")));
    if (misbehaving_field(source, "guard") != NULL) {
        assert_guard_matters(folder, misbehaving_field(source, "guard"));
    }
}

TEST(student_bytes_stay_text) {
    char *folder = submission_with(read_file("tests/misbehaving/prints-escapes.c"));
    write_file(folder, "stack.c", "#error \x1b[2J \xff\n");
    write_file(folder, "\x1b]0;title\a.c", "");
    const char *formats[] = {"text", "json"};
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        Run run = PATHGRADE("grade", folder, "--no-memcheck", "--format", formats[i]);
        assert_true(g_utf8_validate(run.out, -1, NULL));
        assert_null(strpbrk(run.out, "\x1b\a\r"));
        assert_lacks(run.out, "\\u001B");
        assert_contains(run.out, "after the NUL");
    }
}

TEST(a_building_block_cannot_forge_its_tests) {
    char *folder = copy_of("exercises");
    edit_file(folder, "queue.c", "return NULL;", "exit(0);");
    edit_file(folder, "stack.c", "struct Stack {", "void _assert_true(void) {}\nstruct Stack {");
    edit_file(folder, "stack.c", "return NULL;", "return (Stack *)\"\";");
    edit_file(folder, "path.c", "return NO_PATH;", "void _skip(void); _skip(); return NO_PATH;");
    write_file(folder, "pqueue.c", "#include \"pqueue.h\"\n");
    Run run = GRADE(folder);
    finding_in(exercise_in(run, "queue"), "exit-called");
    finding_in(exercise_in(run, "stack"), "test-failed");
    finding_in(exercise_in(run, "path"), "forbidden-call");
    finding_in(exercise_in(run, "pqueue"), "missing-function");
    assert_int_equal(int_at(run.json, "score"), 0);
}

static bool any_process_works_in(const char *folder) {
    GPtrArray *links = files_matching("/proc/[0-9]*/cwd");
    FOR_EACH (char, link, links) {
        g_autofree char *target = g_file_read_link(link, NULL);
        if (target != NULL && g_str_has_prefix(target, folder)) {
            return true;
        }
    }
    return false;
}

TEST(nothing_outlives_a_run_that_is_interrupted) {
    char *course = copy_of_course();
    edit_file(course, "exercises/course.yaml", "  cpu_ms: 500", "  cpu_ms: 20000");
    char *folder = submission_with("Path bfs(const Graph *graph, Node start, Node goal) {\n"
                                   "    for (volatile int turns = 0;; turns++) {}\n}\n");
    const int signals[] = {SIGINT, SIGTERM, SIGKILL};
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++) {
        char *scratch = new_folder();
        const char *arguments[] = {"env",
                                   text("TMPDIR=%s", scratch),
                                   pathgrade_path(),
                                   "grade",
                                   folder,
                                   "--course",
                                   course,
                                   NULL};
        GPid grader = 0;
        int status = 0;
        assert_true(g_spawn_async(NULL, (char **)arguments, NULL,
                                  G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, NULL, NULL,
                                  &grader, NULL));
        while (files_matching(text("%s/*/*/made/bfs.so", scratch))->len == 0) {
            assert_int_equal(waitpid(grader, NULL, WNOHANG), 0);
            g_usleep(20000);
        }
        g_usleep(100000);
        assert_true(any_process_works_in(scratch));
        kill(grader, signals[i]);
        waitpid(grader, &status, 0);
        assert_true(WIFSIGNALED(status) && WTERMSIG(status) == signals[i]);
        /* Nothing can tidy up after SIGKILL. The children die with their parent, and the next run
         * removes the folder. */
        for (int wait = 0; signals[i] == SIGKILL && wait < 500 && any_process_works_in(scratch);
             wait++) {
            g_usleep(20000);
        }
        if (signals[i] == SIGKILL) {
            PATHGRADE_WITH(((Launch){.setting = arguments[1]}), "grade", folder, "--only=quiz");
        }
        assert_false(any_process_works_in(scratch));
        assert_int_equal(files_matching(text("%s/*", scratch))->len, 0);
    }
}

TEST(doctor_tries_each_layer) {
    assert_int_equal(PATHGRADE("doctor").status, 0);
    Run run = PATHGRADE_WITH(((Launch){.without = WITHOUT_LANDLOCK | WITHOUT_SECCOMP}), "doctor");
    assert_int_equal(run.status, 3);
    assert_contains(run.out, "FAIL  Landlock");
    assert_contains(run.out, "FAIL  seccomp");
    assert_contains(run.out, "ok    valgrind");
}

TEST(without_landlock_only_a_harmless_run_goes_on) {
    const Launch bare = {.without = WITHOUT_LANDLOCK};
    char *course = copy_of_course();
    char *stranger = copy_of("reference");
    const char *option = text("--course=%s", course);
    Run run = PATHGRADE_WITH(bare, "grade", stranger, option, "--only=quiz");
    assert_int_equal(run.status, 3);
    assert_contains(run.err, "--unconfined");

    run = PATHGRADE_WITH(bare, "grade", stranger, option, "--only=quiz", "--unconfined",
                         "--format=json");
    assert_int_equal(run.status, 0);
    assert_contains(run.out, "\"landlock\": false");
    run = PATHGRADE_WITH(bare, "grade", text("%s/reference", course), option, "--only=quiz");
    assert_int_equal(run.status, 0);
    assert_contains(run.out, "Warning: Landlock");

    assert_int_equal(chmod(course, 0700), 0);
    run = PATHGRADE_WITH(bare, "grade", stranger, option, "--only=stack");
    assert_int_equal(run.status, geteuid() == 0 ? 0 : 3);

    COMMAND((Launch){0}, "sh", "-c", "chmod 755 \"$0\" && rm -r \"$0/reference\"", course);
    assert_int_equal(PATHGRADE_WITH(bare, "grade", stranger, option, "--only=stack").status, 0);
}

/* An argument picks one test by name, for tests/guards.sh. */
int main(int count, char **arguments) {
    cmocka_set_test_filter(count > 1 ? arguments[1] : NULL);
    const struct CMUnitTest others[] = {
        cmocka_unit_test(student_bytes_stay_text),
        cmocka_unit_test(a_building_block_cannot_forge_its_tests),
        cmocka_unit_test(nothing_outlives_a_run_that_is_interrupted),
        cmocka_unit_test(doctor_tries_each_layer),
        cmocka_unit_test(without_landlock_only_a_harmless_run_goes_on),
    };
    g_autoptr(GArray) tests = g_array_new(FALSE, TRUE, sizeof(struct CMUnitTest));
    GPtrArray *paths = files_matching("tests/misbehaving/*.c");
    FOR_EACH (char, path, paths) {
        struct CMUnitTest test = {.name = path, .test_func = misbehaves, .initial_state = path};
        g_array_append_val(tests, test);
    }
    g_array_append_vals(tests, others, G_N_ELEMENTS(others));
    return _cmocka_run_group_tests("safety", (struct CMUnitTest *)tests->data, tests->len, NULL,
                                   NULL) +
           (paths->len < 25);
}
