/* grade --reuse: what is kept from run to run must never change a report. */
#include "support/support.h"

typedef struct {
    char *work;
    char *cache;
    char *course;
} Desk;

static Desk new_desk(void) {
    Desk desk = {new_folder(), new_folder(), copy_of_course()};
    write_file(desk.work, "queue.c", read_file("reference/queue.c"));
    write_file(desk.work, "limit.h", "#define SKIPS 0\n");
    write_file(
        desk.work, "dfs.c",
        text("#include \"limit.h\"\n%s",
             replaced(read_file("reference/dfs.c"), "graph_visit(", "if (!SKIPS) graph_visit(")));
    apply_patch("tests/corpus/wrong/memory-leak/bfs.patch", desk.work);
    return desk;
}

static Run grade(const Desk *desk, const char *last_option) {
    return PATHGRADE_WITH(((Launch){.setting = text("XDG_CACHE_HOME=%s", desk->cache)}), "grade",
                          desk->work, "--course", desk->course, "--only=queue,bfs,dfs",
                          last_option);
}

/* Names the exercises that --reuse would run. It marks every result in a copy of the cache, so
 * those that come back without the mark were not taken from there. */
static char *would_run(Desk desk) {
    desk.cache = copy_of(desk.cache);
    succeed(SHELL(desk.cache, "find . -type f -exec sed -i "
                              "'s/\"name\":\"[a-z]*\",\"criteria\"/\"note\":\"kept\",&/g' {} +"));
    char *report = grade(&desk, "--reuse").out;

    const char *names[] = {"bfs", "dfs", "queue"};
    char *anew = "";
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        if (!contains(report, text("%s: kept", names[i]))) {
            anew = text("%s%s ", anew, names[i]);
        }
    }
    return anew;
}

/* Also grades with --reuse, and checks that against a run without. */
static char *graded_anew(const Desk *desk) {
    char *anew = would_run(*desk);
    assert_string_equal(grade(desk, "--reuse").out, grade(desk, NULL).out);
    return anew;
}

TEST(only_what_changed_is_run_again) {
    Desk desk = new_desk();
    assert_string_equal(graded_anew(&desk), "bfs dfs queue ");
    assert_string_equal(graded_anew(&desk), "");

    write_file(desk.work, "bfs.c", read_file("reference/bfs.c"));
    assert_string_equal(graded_anew(&desk), "bfs ");

    write_file(desk.work, "limit.h", "#define SKIPS 1\n");
    assert_string_equal(graded_anew(&desk), "bfs dfs queue ");

    edit_file(desk.course, "exercises/course.yaml", COURSE_SEED, "7");
    assert_string_equal(graded_anew(&desk), "bfs dfs queue ");
}

TEST(a_kept_result_that_is_damaged_or_anothers_is_not_believed) {
    Desk desk = new_desk();
    grade(&desk, "--reuse");
    succeed(SHELL(desk.cache, "sed -i 's/\"bfs\"/\"x\"/g; s/\"dfs\"/\"bfs\"/g' pathgrade/*"));
    assert_string_equal(graded_anew(&desk), "bfs dfs ");

    succeed(SHELL(desk.cache, "truncate -s -40 pathgrade/*"));
    assert_string_equal(graded_anew(&desk), "bfs dfs queue ");
}

TEST(grading_one_exercise_keeps_the_others) {
    Desk desk = new_desk();
    grade(&desk, "--reuse");
    write_file(desk.work, "bfs.c", read_file("reference/bfs.c"));
    succeed(PATHGRADE_WITH(((Launch){.setting = text("XDG_CACHE_HOME=%s", desk.cache)}), "grade",
                           desk.work, "--course", desk.course, "--only=bfs", "--reuse"));
    assert_string_equal(graded_anew(&desk), "");
}

TEST(a_submission_cannot_supply_what_is_kept) {
    Desk desk = new_desk();
    desk.cache = desk.work;
    assert_contains(grade(&desk, "--reuse").out, "memory-leak");
    assert_int_equal(files_matching(text("%s/pathgrade/*", desk.cache))->len, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_what_changed_is_run_again),
        cmocka_unit_test(grading_one_exercise_keeps_the_others),
        cmocka_unit_test(a_kept_result_that_is_damaged_or_anothers_is_not_believed),
        cmocka_unit_test(a_submission_cannot_supply_what_is_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
