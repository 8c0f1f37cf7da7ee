/* Lateness, and the instructor's exceptions. */
#include "support/class.h"

static char *class_with(const char *const *paths) {
    char *class = new_folder();
    for (; *paths != NULL; paths++) {
        write_file(class, *paths, answers_worth(10));
    }
    return class;
}

#define CLASS_WITH(...) class_with((const char *const[]){__VA_ARGS__, NULL})

TEST(deadlines_penalties_and_overrides) {
    char *class = new_folder();
    char *out = new_out();
    const char *students[] = {"ann", "bob", "cat", "dan"};
    for (size_t i = 0; i < G_N_ELEMENTS(students); i++) {
        write_file(class, text("HW_%s_attempt_2026-04-28-09-00-00_answers.yaml", students[i]),
                   answers_worth(10));
    }
    write_file(class, "HW_ann_attempt_2026-04-26-23-59-30_answers.yaml", answers_worth(6));
    const char *overrides = write_file(new_folder(), "exceptions.yaml",
                                       "cat: {extension: 1 day}\nDAN: {score: 88.5, reason: appeal "
                                       "upheld}\neve: {extension: true}\n");
    Run run = BATCH(class, out, "--due", "2026-04-26 23:59", "--late-penalty", "2%", "--overrides",
                    overrides);
    assert_contains(run.out, "nobody in this download is \"eve\"");
    assert_cell(out, "ann", "score", "6");
    assert_cell(out, "bob", "days_late", "2");
    assert_cell(out, "bob", "graded_score", "10");
    assert_cell(out, "bob", "late_penalty", "4");
    assert_cell(out, "bob", "score", "6");
    assert_cell(out, "cat", "score", "8");
    assert_cell(out, "dan", "status", "overridden");
    assert_contains(read_file(text("%s/bob/recorded-score.txt", out)), "-4 for 2 days late");
    assert_contains(BATCH(class, out, "--late-penalty", "2%").out, "no effect without --due");
    assert_int_equal(files_matching(text("%s/*/recorded-score.txt", out))->len, 1);

    write_file(class, "HW_dan_attempt_2026-04-29-09-00-00_answers.yaml", answers_worth(1));
    assert_int_equal(BATCH(class, out).status, 0);
    assert_cell(out, "ann", "score", "10");
    assert_cell(out, "dan", "score", "88.5");
    assert_contains(grades_cell(out, "dan", "notes"), "appeal upheld");
    write_file(keep(g_path_get_dirname(overrides), g_free), "exceptions.yaml",
               "dan:\n  score: 5\n");
    assert_contains(BATCH(class, out).err, "exceptions.yaml:2: a score needs its \"reason\"");
    edit_file(keep(g_path_get_dirname(overrides), g_free), "exceptions.yaml", "score: 5",
              "days_late: 3\n  extension: 1 day");
    assert_contains(BATCH(class, out).err, "not both");
}

TEST(lateness_goes_by_the_hour_down_to_a_floor) {
    char *course = course_with("assignments: [{name: a, exercises: [quiz], due: 2026-10-05 "
                               "23:59}]\nlate: {penalty: 1, per: hour, floor: 60%}\n");
    char *class = CLASS_WITH("1-9 - Ann Ash - Oct 6, 2026 130 AM/answers.yaml",
                             "2-9 - Bob Birch - Oct 8, 2026 1159 PM/answers.yaml");
    char *out = text("%s/out", new_folder());

    PATHGRADE("batch", class, "--course", course, "--assignment=a", "--out", out);
    assert_string_equal(grades_cell(out, "Ann Ash", "score"), "8");
    assert_string_equal(grades_cell(out, "Bob Birch", "score"), "6");

    write_file(out, "overrides.yaml", "Bob Birch: {adjust: -3}\n");
    PATHGRADE("batch", class, "--course", course, "--assignment=a", "--out", out);
    assert_string_equal(grades_cell(out, "Bob Birch", "score"), "3");
    assert_contains(COMMAND((Launch){0}, "unzip", "-Z1", text("%s/feedback.zip", out)).out,
                    "1-9 - Ann Ash - Oct 6, 2026 130 AM/report.html");
}

TEST(a_clone_is_as_late_as_its_last_commit) {
    char *class = CLASS_WITH("ann/answers.yaml", "bob/answers.yaml");
    char *out = text("%s/out", new_folder());
    Launch in_clone = {.folder = text("%s/ann", class),
                       .setting = "GIT_COMMITTER_DATE=2026-10-07T12:00:00"};
    COMMAND(in_clone, "git", "init", "-q");
    COMMAND(in_clone, "git", "-c", "user.name=a", "-c", "user.email=a@example.edu", "commit", "-q",
            "--allow-empty", "-m", "work");

    char *said = flattened(
        PATHGRADE("batch", class, "--out", out, "--due=2026-10-05", "--late-penalty=1").out);
    assert_string_equal(grades_cell(out, "ann", "score"), "8");
    assert_contains(said, "which a student can set");
    assert_contains(said, "they count as on time: bob");
}

TEST(the_report_shows_the_recorded_score_and_drops_it_again) {
    char *class = CLASS_WITH("ann/answers.yaml");
    char *out = text("%s/out", new_folder());
    PATHGRADE("batch", class, "--out", out);
    const char *names[] = {"ann/report.txt", "ann/report.html", "ann/report.json"};
    const char *plain[] = {read_file(text("%s/%s", out, names[0])),
                           read_file(text("%s/%s", out, names[1])),
                           read_file(text("%s/%s", out, names[2]))};

    const char *overrides[] = {"ann: {score: 50, reason: first}\n",
                               "ann: {days_late: 2, exercises: {bfs: {adjust: +3, reason: appeal, "
                               "comment: <b>Good</b>}}}\n"};
    for (size_t i = 0; i < G_N_ELEMENTS(overrides); i++) {
        write_file(out, "overrides.yaml", overrides[i]);
        PATHGRADE("batch", class, "--out", out, "--late-penalty=1");
    }
    assert_contains(read_file(text("%s/%s", out, names[0])),
                    "\nGraded score: 10/100\n  -2 for 2 days late\n  +3 from the course staff, for "
                    "bfs: appeal\nRecorded score: 11/100\n  Comment: bfs: <b>Good</b>\n");
    assert_contains(read_file(text("%s/%s", out, names[1])), "11/100<small>recorded score");
    assert_contains(read_file(text("%s/%s", out, names[1])), "&lt;b&gt;Good");
    assert_lacks(read_file(text("%s/%s", out, names[1])), "first</li>");

    write_file(out, "overrides.yaml", "");
    PATHGRADE("batch", class, "--out", out);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        assert_string_equal(read_file(text("%s/%s", out, names[i])), plain[i]);
    }
}

TEST(an_override_that_could_be_misread_is_refused) {
    char *class = CLASS_WITH("ann/answers.yaml");
    const char *cases[][2] = {{"ann: {score: +2, reason: appeal}", "write \"adjust: +2\""},
                              {"ann: {score: -2, reason: appeal}", "write \"adjust: -2\""},
                              {"ann: {score: 5, adjust: 1, reason: both}", "not both"},
                              {"ann: {adjust: 10%}", "a number of points"},
                              {"ann: {exercises: {bsf: {adjust: 1}}}", "is not graded"},
                              {"ann: {files: {bfs.c: BFS_final.c}}", "comes first"},
                              {"ann: {add: nowhere}", "no file or folder"},
                              {"format: 4", "format"}};

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Run run = PATHGRADE("batch", class, "--out", text("%s/out", new_folder()), "--overrides",
                            write_file(new_folder(), "o.yaml", cases[i][0]));
        assert_int_equal(run.status, 2);
        assert_contains(run.err, "o.yaml:1: ");
        assert_contains(run.err, cases[i][1]);
    }
}

TEST(work_can_be_added_and_declared_without_editing_the_download) {
    char *class = CLASS_WITH("ashann_101_9001_answers.yaml");
    write_file(class, "ashann_101_9002_Stack_final.c", read_file("reference/stack.c"));
    write_file(class, "birchbob_102_9003_answers.yaml", answers_worth(2));
    char *mail = new_folder();
    write_file(mail, "bob/answers.yaml", answers_worth(8));
    write_file(mail, "answers.yaml", answers_worth(4));
    char *overrides = write_file(
        mail, "o.yaml",
        "ann: {files: {stack_final.c: stack.c}}\nbob: {add: bob}\ncat: {add: answers.yaml}\n");

    char *out = text("%s/out", new_folder());
    PATHGRADE("batch", class, "--out", out, "--overrides", overrides,
              "--gradebook=tests/data/canvas.csv", "--column=42");
    assert_string_equal(grades_cell(out, "ashann", "score"), "14");
    assert_string_equal(grades_cell(out, "birchbob", "score"), "8");
    assert_contains(read_file(text("%s/upload.csv", out)), "\"103\",\"0033\",\"cat\",\"A\",\"1\"");
}

TEST(sections_are_graded_as_the_students_in_them) {
    const char *classes[] = {CLASS_WITH("Section 1/ann/answers.yaml", "Section 1/sam/answers.yaml",
                                        "sec-2/sam/answers.yaml"),
                             CLASS_WITH("monday/ann/answers.yaml", "monday/bob/src/answers.yaml",
                                        "friday/cat/answers.yaml", "friday/dan/answers.yaml"),
                             CLASS_WITH("ann/v1/answers.yaml", "ann/final/answers.yaml",
                                        "bob/v1/answers.yaml", "bob/final/answers.yaml")};
    const char *students[] = {"sam (sec-2)", "dan", "bob"};

    for (size_t i = 0; i < G_N_ELEMENTS(classes); i++) {
        char *out = text("%s/out", new_folder());
        write_file(classes[i], i == 2 ? "ann/data.txt.gz" : "notes.txt", "damaged");
        assert_int_equal(PATHGRADE("batch", classes[i], "--out", out).status, 0);
        assert_string_equal(grades_cell(out, "ann", "score"), "10");
        assert_string_equal(grades_cell(out, students[i], "score"), "10");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(deadlines_penalties_and_overrides),
        cmocka_unit_test(lateness_goes_by_the_hour_down_to_a_floor),
        cmocka_unit_test(a_clone_is_as_late_as_its_last_commit),
        cmocka_unit_test(the_report_shows_the_recorded_score_and_drops_it_again),
        cmocka_unit_test(an_override_that_could_be_misread_is_refused),
        cmocka_unit_test(work_can_be_added_and_declared_without_editing_the_download),
        cmocka_unit_test(sections_are_graded_as_the_students_in_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
