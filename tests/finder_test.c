/* Whose work a download holds, and which of their files are taken. */
#include "support/class.h"

#include <sys/stat.h>
#include <unistd.h>

#define ZOE "Zo\xc3\xab Ng"

TEST(says_which_file_it_took_and_what_belongs_to_nobody) {
    char *class = new_folder();
    char *out = new_out();
    write_file(class, "team_1_20101_900001_answers.yaml", answers_worth(1));
    write_file(class, "team_1_20101_900002_answers-1.yaml", answers_worth(2));
    pack(work_worth(3), text("%s/bob_20102_900003_hw.zip", class));
    pack(work_worth(4), text("%s/bob_20102_900004_hw-1.zip", class));
    write_file(class, "cat_LATE_20103_link.html", "");
    write_file(class, "LATE_anon_x9Qz_900005_answers.yaml", answers_worth(5));
    write_file(class, "notes.txt", "");
    const char *said = flattened(BATCH(class, out).out);
    assert_cell(out, "team_1", "score", "2");
    assert_cell(out, "team_1", "id", "20101");
    assert_cell(out, "bob", "score", "4");
    assert_cell(out, "cat", "status", "empty");
    assert_cell(out, "anon", "late", "yes");
    assert_contains(said, "answers.yaml was handed in twice, and the later upload was taken");
    assert_contains(said, "hw-1.zip/ was taken over hw.zip/, because it was uploaded later");
    assert_contains(said, "notes.txt: its name does not say whose it is");
    assert_contains(flattened(read_file(text("%s/bob_20102/report.txt", out))), "was taken over");
}

TEST(numbers_in_a_students_file_name_never_decide_whose_it_is) {
    char *class = new_folder();
    char *out = new_out();
    write_file(class, "ann_101_5001_answers.yaml", answers_worth(1));
    write_file(class, "bob_102_5003_101_9999_answers.yaml", answers_worth(9));
    pack(work_worth(3), text("%s/cat_103_5004_hw_20260426_2359_final.zip", class));
    BATCH(class, out);
    assert_cell(out, "ann", "score", "1");
    assert_cell(out, "bob", "id", "102");
    assert_cell(out, "cat", "id", "103");

    class = new_folder();
    out = new_out();
    pack(work_worth(1), text("%s/ann_2026_04_26.zip", class));
    pack(work_worth(2), text("%s/bob_2026_04_26.zip", class));
    BATCH(class, out);
    assert_cell(out, "bob_2026_04_26", "score", "2");
}

TEST(takes_the_students_own_latest_work) {
    char *class = new_folder();
    char *out = new_out();
    char *clone = new_folder();
    const char *stack = read_file("reference/stack.c");
    write_file(clone, "exercises/stack.c", read_file("exercises/stack.c"));
    write_file(clone, "tests/corpus/correct/terse/stack.c", stack);
    write_file(clone, "reference copy/stack.c", stack);
    write_file(clone, "exercises/answers (1).yaml", answers_worth(5));
    pack(clone, text("%s/ann_101_5001_clone.zip", class));
    char *early = work_worth(1);
    write_file(early, "stack.c", stack);
    pack(early, text("%s/bob_102_5002_hw.zip", class));
    write_file(class, "bob_102_5003_answers-1.yaml", answers_worth(3));
    BATCH(class, out);
    assert_cell(out, "ann", "score", "5");
    assert_contains(grades_cell(out, "ann", "notes"), "answers (1).yaml");
    assert_cell(out, "bob", "score", "7");
}

TEST(a_bad_archive_spoils_only_its_own_row) {
    char *class = new_folder();
    char *out = new_out();
    char *outside = write_file(new_folder(), "answers.yaml", answers_worth(10));
    write_file(class, "=1+1/answers.yaml", answers_worth(3));
    write_file(class, "corrupt.zip", "PK\3\4 and then nonsense");
    assert_int_equal(truncate(pack("reference", text("%s/cut.tar.gz", class)), 2000), 0);
    pack_entry(text("%s/bomb.tar.gz", class), "filler", NULL, 300 << 20);
    pack_entry(text("%s/large.zip", class), "bfs.c", NULL, 300 << 20);
    pack_entry(text("%s/escapes.zip", class), "../../bfs.c", NULL, 10);
    pack_entry(text("%s/links.tar.gz", class), "answers.yaml", outside, 0);
    assert_int_equal(symlink(keep(g_path_get_dirname(outside), g_free), text("%s/linked", class)),
                     0);
    const char *inner = work_worth(10);
    for (int i = 0; i < 5; i++) {
        char *outer = new_folder();
        pack(inner, text("%s/again.zip", outer));
        inner = outer;
    }
    pack(inner, text("%s/nested.zip", class));
    const char *before = COMMAND((Launch){0}, "ls", "-lR", "--full-time", class).out;

    Run run = BATCH(class, out);
    assert_int_equal(run.status, 1);
    assert_cell(out, "'=1+1", "score", "3");
    const char *spoilt[][2] = {{"corrupt", "damaged"},
                               {"cut", "truncated"},
                               {"bomb", "too many bytes"},
                               {"escapes", "outside the archive"},
                               {"nested", "nested more than"}};
    for (size_t i = 0; i < G_N_ELEMENTS(spoilt); i++) {
        assert_cell(out, spoilt[i][0], "status", "unreadable");
        assert_cell(out, spoilt[i][0], "score", "");
        assert_contains(grades_cell(out, spoilt[i][0], "notes"), spoilt[i][1]);
    }
    assert_cell(out, "links", "score", "0");
    assert_contains(grades_cell(out, "links", "notes"), "links are not followed");
    assert_contains(grades_cell(out, "large", "notes"), "over the limit");
    assert_contains(run.out, "linked: this is a symbolic link");
    assert_string_equal(COMMAND((Launch){0}, "ls", "-lR", "--full-time", class).out, before);
}

TEST(grade_and_batch_find_the_same_files) {
    char *class = new_folder();
    char *out = new_out();
    const char *stack = read_file("reference/stack.c");
    write_file(class, "ann/src/stack.c",
               text("#include \"../include/mine.h\"\n#include \"lib/more.h\"\n%s", stack));
    write_file(class, "ann/src/lib/more.h", "");
    write_file(class, "ann/include/mine.h", "");
    write_file(class, "ann/docs/report.txt", "");
    write_file(class, "bob/exercises/stack.c", stack);
    write_file(class, "bob/exercises/answers.yaml", read_file("exercises/answers.yaml"));
    write_file(class, "bob/answers.yaml", answers_worth(3));
    write_file(class, "cat/one/stack.c", stack);
    write_file(class, "cat/two/queue.c", read_file("reference/queue.c"));
    write_file(class, "dan/src/stack.c", text("#include \"../far/mine.h\"\n%s", stack));
    write_file(class, "dan/far/mine.h", "");
    assert_int_equal(BATCH(class, out).status, 0);
    const char *expected[][2] = {{"ann", "4"}, {"bob", "7"}, {"cat", "8"}, {"dan", "0"}};
    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++) {
        assert_cell(out, expected[i][0], "score", expected[i][1]);
        Run alone = GRADE(text("%s/%s", class, expected[i][0]));
        assert_string_equal(text("%d", int_at(alone.json, "score")), expected[i][1]);
    }
    assert_int_equal(int_at(GRADE(text("%s/ann/files", out)).json, "score"), 4);
    assert_contains(grades_cell(out, "dan", "notes"), "far/mine.h was left out");

    write_file(class, "ann/src/queue.c", "does not compile");
    assert_contains(PATHGRADE("grade", text("%s/ann", class), "--format=github").out,
                    "/ann/src/queue.c,line=1,");
    Run built = PATHGRADE("debug", "stack", "--submission", text("%s/ann", class), "--output",
                          text("%s/program", new_folder()));
    require(built.status == 0, "%s", built.err);
}

TEST(too_many_old_copies_are_refused_unless_the_work_is_elsewhere) {
    char *folder = new_folder();
    for (int i = 0; i < 200; i++) {
        write_file(folder, text("old/%03d/queue.c", i), read_file("exercises/queue.c"));
    }
    write_file(folder, "old/last/queue.c", read_file("reference/queue.c"));

    Run refused = PATHGRADE("grade", folder, "--only=queue");
    assert_int_equal(refused.status, 2);
    assert_contains(refused.err, "Move the work to the top folder");

    write_file(folder, "src/queue.c", read_file("reference/queue.c"));
    succeed(PATHGRADE("grade", folder, "--only=queue"));
}

TEST(no_student_is_lost_in_a_section_or_behind_a_dot) {
    char *sections = new_folder();
    char *out = new_out();
    for (int i = 0; i < 5; i++) {
        write_file(sections, text("%s/s%d/answers.yaml", i < 3 ? "monday" : "ann", i),
                   answers_worth(i));
    }
    write_file(sections, "bob/answers.yaml", answers_worth(1));

    /* Beside a student's own folder, nothing says that "monday" is a section. */
    assert_contains(BATCH(sections, out).out, "3 folders here hold the same exercises");
    assert_lacks(grades_cell(out, "ann", "notes"), "different students");

    char *moodle = new_folder();
    write_file(moodle, ". Sukarno_11_assignsubmission_file/answers.yaml", answers_worth(3));
    write_file(moodle, "Ann Ash_12_assignsubmission_file/answers.yaml", answers_worth(5));
    write_file(moodle, "._Ann Ash_12_assignsubmission_file", "");
    const char *inputs[] = {moodle, pack(moodle, text("%s/download.zip", new_folder()))};
    for (size_t i = 0; i < G_N_ELEMENTS(inputs); i++) {
        out = new_out();
        assert_contains(BATCH(inputs[i], out).out, "2 students");
        assert_cell(out, ". Sukarno", "score", "3");
    }
}

TEST(a_submission_that_the_export_lacks_is_not_a_zero) {
    char *class = new_folder();
    char *out = new_out();
    write_file(class, "submission_502/answers.yaml", answers_worth(2));
    write_file(class, "submission_metadata.yml", read_file("tests/data/submission_metadata.yml"));
    assert_int_equal(BATCH(class, out).status, 1);
    assert_cell(out, ZOE, "score", "");
    assert_contains(grades_cell(out, ZOE, "notes"), "the export lacks");
}

TEST(the_grader_itself_reads_no_archive) {
    char *imports = succeed(COMMAND((Launch){0}, "nm", "-uD", pathgrade_path())).out;
    assert_contains(imports, "archive_write_new");
    assert_lacks(imports, "archive_read");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(says_which_file_it_took_and_what_belongs_to_nobody),
        cmocka_unit_test(numbers_in_a_students_file_name_never_decide_whose_it_is),
        cmocka_unit_test(takes_the_students_own_latest_work),
        cmocka_unit_test(a_bad_archive_spoils_only_its_own_row),
        cmocka_unit_test(grade_and_batch_find_the_same_files),
        cmocka_unit_test(too_many_old_copies_are_refused_unless_the_work_is_elsewhere),
        cmocka_unit_test(no_student_is_lost_in_a_section_or_behind_a_dot),
        cmocka_unit_test(a_submission_that_the_export_lacks_is_not_a_zero),
        cmocka_unit_test(the_grader_itself_reads_no_archive),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
