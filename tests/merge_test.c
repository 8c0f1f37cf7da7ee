/* batch --shard and merge. tests/cluster.sh runs them under Slurm. */
#include "support/class.h"

#include <unistd.h>

/* Grades share `index` of 3 into SHARES/index. */
#define SHARD(input, shares, index, ...)                                                           \
    PATHGRADE("batch", input, "--out", text("%s/%d", shares, index), "--shard",                    \
              text("%d/3", index), ##__VA_ARGS__)
#define MERGE(shares, out, ...)                                                                    \
    PATHGRADE("merge", text("%s/3", shares), text("%s/1", shares), text("%s/2", shares), "--out",  \
              out, ##__VA_ARGS__)

static char *grades_in(const char *out) {
    return read_file(text("%s/grades.csv", out));
}

static void hand_in(const char *class, const char *student, int day, const char *answers) {
    write_file(class, text("HW_%s_attempt_2026-04-%d-10-00-00_answers.yaml", student, day),
               answers);
}

/* A Blackboard download with a second attempt, late work, a bad archive and a stray file. */
static char *new_class(void) {
    char *class = new_folder();
    hand_in(class, "ann", 20, "1: B\n");
    hand_in(class, "ann", 28, "1: B\n2: C\n3: A\n");
    hand_in(class, "bob", 27, "1: B\n2: C\n");
    hand_in(class, "cat", 21, "1: A\n");
    write_file(class, "HW_cat_attempt_2026-04-21-10-00-00_stack.c", "does not compile");
    write_file(class, "HW_dan_attempt_2026-04-21-10-00-00_work.zip", "PK\3\4 is cut short");
    write_file(class, "HW_eve_attempt_2026-04-21-10-00-00_essay.pdf", "");
    write_file(class, "stray.txt", "");
    for (int i = 0; i < 6; i++) {
        hand_in(class, text("student%d", i), 22, "2: C\n");
    }
    return class;
}

#define DEADLINE "--due", "2026-04-26", "--late-penalty", "0.5"

static char *shares_of(const char *class) {
    char *shares = new_folder();
    for (int index = 1; index <= 3; index++) {
        int status = SHARD(class, shares, index, DEADLINE).status;
        assert_true(status == 0 || status == 1);
    }
    return shares;
}

TEST(merged_shares_equal_a_single_run) {
    char *class = new_class();
    char *shares = shares_of(class);
    char *single = new_out();
    char *merged = new_out();
    const char *sheet = "tests/data/canvas.csv";
    assert_int_equal(PATHGRADE("batch", class, "--out", single, DEADLINE, "--gradebook", sheet,
                               "--column", "Pathfinding")
                         .status,
                     1);
    assert_int_equal(MERGE(shares, merged, "--gradebook", sheet, "--column", "Pathfinding").status,
                     1);
    assert_string_equal(grades_cell(merged, "bob", "score"), "1.5");
    Run compared = COMMAND((Launch){0}, "diff", "-r", "-I", "time_seconds", "-I", "\"time\":", "-I",
                           "first graded", single, merged);
    require(compared.status == 0, "%s", compared.out);
    assert_contains(PATHGRADE("batch", class, "--out", merged, DEADLINE).out, "10 unchanged");
}

TEST(a_late_submission_moves_nobody_to_another_share) {
    char *class = new_class();
    char *shares = shares_of(class);
    hand_in(class, "aaron", 22, "1: B\n");
    for (int index = 1; index <= 3; index++) {
        char *before = grades_in(text("%s/%d", shares, index));
        SHARD(class, shares, index, DEADLINE);
        g_auto(GStrv) lines = g_strsplit(before, "\n", -1);
        assert_true(g_strv_length(lines) > 2);
        for (char **line = lines; *line != NULL; line++) {
            assert_contains(grades_in(text("%s/%d", shares, index)), *line);
        }
    }
}

TEST(a_share_may_be_empty) {
    char *class = new_folder();
    char *shares = new_folder();
    char *out = new_out();
    write_file(class, "ann/answers.yaml", "1: B\n");
    for (int index = 1; index <= 3; index++) {
        Run run = SHARD(class, shares, index);
        assert_int_equal(run.status, 0);
        assert_lacks(run.out, "nan");
    }
    assert_int_equal(MERGE(shares, out).status, 0);
    assert_string_equal(grades_cell(out, "ann", "score"), "1");
}

static void assert_refused(Run run, const char *reason) {
    assert_int_equal(run.status, 2);
    assert_contains(run.err, reason);
}

TEST(refuses_shares_that_are_not_all_of_one_run) {
    char *class = new_class();
    char *shares = shares_of(class);
    char *out = new_out();
    char *first = text("%s/1", shares);
    char *course = copy_of_course();
    edit_file(course, "exercises/course.yaml", "seed: 20260901", "seed: 1");
    assert_refused(PATHGRADE("merge", first, text("%s/3", shares), "--out", out),
                   "share 2 of 3 is missing");
    assert_refused(MERGE(shares, out, first), "are both share 1");
    assert_refused(MERGE(shares, out, "--course", course), "is not the one that the shares");
    assert_refused(MERGE(shares, first), "one inside the other");
    SHARD(class, shares, 2, DEADLINE, "--course", course);
    assert_refused(MERGE(shares, out), "different courses");
    SHARD(class, shares, 2, DEADLINE, "--no-memcheck");
    assert_refused(MERGE(shares, out), "different maximum scores");
    SHARD(class, shares, 2);
    assert_refused(MERGE(shares, out), "different --due");
    hand_in(class, "bob", 27, "1: A\n2: C\n");
    SHARD(class, shares, 2, DEADLINE);
    assert_refused(MERGE(shares, out), "different versions of the download");
    hand_in(class, "zed", 22, "");
    SHARD(class, shares, 2, DEADLINE);
    assert_refused(MERGE(shares, out), "different students");
    SHARD(class, shares, 2, "--overrides", "no-such-file.yaml");
    assert_refused(MERGE(shares, out), "2 is not a finished share");
    write_file(shares, "2/.pathgrade/share.json", "{");
    assert_refused(MERGE(shares, out), "2 is damaged");
    assert_int_not_equal(access(out, F_OK), 0);

    const char *shards[] = {"0/3", "4/3", "1/0", "1", "-1/3", "1/99999999999"};
    for (size_t i = 0; i < G_N_ELEMENTS(shards); i++) {
        assert_refused(PATHGRADE("batch", class, "--out", out, "--shard", shards[i]),
                       "I is from 1 to N");
    }
}

TEST(overrides_in_the_merged_folder_apply_unless_they_change_what_to_grade) {
    char *class = new_class();
    char *shares = shares_of(class);
    char *out = new_out();
    char *overrides = write_file(out, "overrides.yaml",
                                 "bob: {extension: 2 days}\ndan: {score: 50, reason: resent}\n");
    assert_int_equal(MERGE(shares, out).status, 0);
    assert_string_equal(grades_cell(out, "bob", "score"), "2");
    assert_string_equal(grades_cell(out, "dan", "score"), "50");
    write_file(out, "overrides.yaml", "ann: {extension: 5 days}\n");
    assert_refused(MERGE(shares, out), "another attempt of ann counts");
    for (int index = 1; index <= 3; index++) {
        assert_lacks(SHARD(class, shares, index, DEADLINE, "--overrides", overrides).out,
                     "nobody in this download");
    }
    char *elsewhere = new_out();
    write_file(elsewhere, "overrides.yaml", "bob: {extension: 2 days}\n");
    assert_contains(flattened(MERGE(shares, elsewhere).out), "results/overrides.yaml was not used");
    assert_string_equal(grades_cell(elsewhere, "ann", "score"), "3");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(merged_shares_equal_a_single_run),
        cmocka_unit_test(a_late_submission_moves_nobody_to_another_share),
        cmocka_unit_test(a_share_may_be_empty),
        cmocka_unit_test(refuses_shares_that_are_not_all_of_one_run),
        cmocka_unit_test(overrides_in_the_merged_folder_apply_unless_they_change_what_to_grade),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
