/* pathgrade batch: the layouts, bad downloads, and resuming. */
#include "base/each.h"
#include "support/class.h"

#include <signal.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static void copy_files(const char *from, const char *folder, const char *prefix,
                       const char *suffix) {
    GPtrArray *paths = files_matching(text("%s/*", from));
    FOR_EACH (char, path, paths) {
        const char *name = strrchr(path, '/') + 1;
        write_file(folder, text("%s%s", prefix, replaced(name, ".", text("%s.", suffix))),
                   read_file(path));
    }
}

#define ZOE "Zo\xc3\xab Ng"

TEST(every_layout_gives_the_scores_that_grade_gives) {
    const char *work[] = {work_worth(10), work_worth(4), work_worth(7)};
    write_file(work[0], "astar.c", text("#include \"mine.h\"\n%s", read_file("reference/astar.c")));
    write_file(work[0], "mine.h", "");
    apply_patch("tests/corpus/wrong/memory-leak/bfs.patch", work[1]);
    write_file(work[2], "Stack.c", "does not compile");

    char *plain = new_folder();
    copy_files(work[0], plain, "class/" ZOE "/project/src/", "");
    copy_files(work[1], plain, "class/sam1/exercises/", "");
    copy_files("reference", plain, "class/sam1/reference/", "");
    copy_files("reference", plain, "__MACOSX/class/", "");
    pack(work[2], text("%s/class/sam2.tar.gz", plain));

    char *canvas = new_folder();
    copy_files(work[0], canvas, "ngzo\xc3\xab_101_9001_", "-1");
    copy_files(work[1], canvas, "leesam_LATE_102_9002_", "-0b9c1c1e-8a4e-4d55-9f0e-3f6d2a7b5c10");
    pack(work[2], text("%s/leesam_103_9003_hw_2_final.tar-1.tar.gz", canvas));

    char *moodle = new_folder();
    char *nested = new_folder();
    copy_files(work[0], moodle, "Zoe\xcc\x88 Ng_11_assignsubmission_file/", "");
    copy_files(work[1], moodle, "Sam Lee_12_assignsubmission_file_", "");
    pack(work[2], text("%s/inner/work.zip", nested));
    pack(nested, text("%s/Sam Lee_13_assignsubmission_file_/outer.zip", moodle));

    char *blackboard = new_folder();
    copy_files(work[0], blackboard, "HW_1_z_ng_attempt_2026-04-26-10-00-00_", "");
    write_file(blackboard, "HW_1_z_ng_attempt_2026-04-26-10-00-00.txt",
               "Name: " ZOE " (z_ng)\r\nAssignment: HW 1\r\n");
    copy_files(work[2], blackboard, "HW_1_sam1_attempt_2026-04-20-10-00-00_", "");
    copy_files(work[1], blackboard, "HW_1_sam1_attempt_2026-04-26-10-00-00_", "");
    pack(work[2], text("%s/HW_1_sam2_attempt_2026-04-26-10-00-00_work.zip", blackboard));

    char *gradescope = new_folder();
    for (int i = 0; i < 3; i++) {
        copy_files(work[i], gradescope, text("assignment_7_export/submission_%d/", 501 + i), "");
    }
    write_file(gradescope, "assignment_7_export/submission_metadata.yml",
               read_file("tests/data/submission_metadata.yml"));

    const struct {
        const char *folder;
        const char *called;
        const char *students[3];
    } layouts[] = {
        {plain, "one folder or archive", {ZOE, "sam1", "sam2"}},
        {canvas, "Canvas", {"ngzo\xc3\xab", "leesam (102)", "leesam (103)"}},
        {moodle, "Moodle", {ZOE, "Sam Lee (12)", "Sam Lee (13)"}},
        {blackboard, "Blackboard", {ZOE, "sam1", "sam2"}},
        {gradescope, "Gradescope", {ZOE, "Sam Lee (007)", "Sam Lee (sam2@example.edu)"}},
    };
    const char *scores[3];
    for (int i = 0; i < 3; i++) {
        scores[i] = text("%d", int_at(GRADE(work[i]).json, "score"));
    }
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(layouts); i++) {
        const char *input = layouts[i / 2].folder;
        char *out = new_out();
        Run run =
            BATCH(i % 2 == 0 ? input : pack(input, text("%s/download.zip", new_folder())), out);
        require(run.status == 0, "%s%s", run.out, run.err);
        assert_contains(run.out,
                        text("3 students, from %s%s", i < 2 ? "" : "a ", layouts[i / 2].called));
        for (int student = 0; student < 3; student++) {
            assert_cell(out, layouts[i / 2].students[student], "score", scores[student]);
        }
    }
}

TEST(a_students_folder_serves_an_appeal_and_holds_no_secret) {
    char *course = copy_of_course();
    write_file(course, "scenarios/secret-map.yaml", "{hidden: true, grid: S#G}");
    char *class = new_folder();
    char *out = new_out();
    write_file(class, "ann/answers.yaml", "1: B\n2: A\n");
    apply_patch("tests/corpus/wrong/no-path-not-reported/bfs.patch", text("%s/ann", class));
    write_file(class, "bob/bfs.c", read_file("reference/bfs.c"));
    assert_int_equal(BATCH(class, out, "--course", course).status, 0);
    assert_true(g_str_has_prefix(read_file(text("%s/grades.csv", out)),
                                 "student,score,max_score,queue,stack,path,bfs,"));

    const Launch in_folder = {.folder = text("%s/ann", out)};
    assert_int_equal(COMMAND(in_folder, "sha256sum", "--check", "SHA256SUMS").status, 0);
    assert_int_equal(COMMAND(in_folder, "grep", "-r", "secret-map", ".").status, 1);
    Run again = GRADE(text("%s/ann/files", out), "--course", course);
    assert_cell(out, "ann", "score", text("%d", int_at(again.json, "score")));
    assert_int_equal(int_at(COMMAND(in_folder, "cat", "report.json").json, "score"),
                     int_at(again.json, "score"));

    const char *summary = flattened(read_file(text("%s/summary.txt", out)));
    const char *parts[] = {"secret-map (hidden) 50%", "1 no-path-not-reported, in bfs",
                           "bfs 50% 1 1", "A 1 B 0 C* 0 D 0 none 1", "10- 19% 2"};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        assert_contains(summary, parts[i]);
    }
}

TEST(our_own_failure_leaves_the_score_empty_and_is_tried_again) {
    char *class = new_folder();
    char *out = new_out();
    char *tools = new_folder();
    write_file(class, "ann/stack.c", read_file("reference/stack.c"));
    write_file(class, "bob/answers.yaml", answers_worth(2));
    assert_int_equal(chmod(write_file(tools, "valgrind", "#!/bin/sh\nexit 1\n"), 0755), 0);
    Launch broken = {.setting = text("PATH=%s:%s", tools, g_getenv("PATH"))};
    assert_int_equal(PATHGRADE_WITH(broken, "batch", class, "--out", out).status, 3);
    assert_cell(out, "ann", "score", "");
    assert_cell(out, "ann", "status", "error");
    assert_cell(out, "bob", "score", "2");
    assert_contains(BATCH(class, out).out, "ann: no score -> 4");
}

TEST(refuses_what_would_lose_data_or_secrets) {
    char *class = new_folder();
    char *out = new_folder();
    write_file(class, "ann/answers.yaml", answers_worth(1));
    char *thesis = write_file(out, "grades.csv", "precious");
    assert_contains(BATCH(class, out).err, "holds other things");
    assert_string_equal(read_file(thesis), "precious");
    assert_contains(BATCH(class, text("%s/new/results", class)).err, "one inside the other");
    assert_contains(BATCH("reference", new_out()).err, "one submission");
    assert_contains(BATCH(new_folder(), new_out()).err, "0 submissions");
    assert_int_equal(BATCH("README.md", new_out()).status, 2);
    assert_contains(BATCH(class, new_out(), "--due", "04/05/2026").err, "year first");
    assert_int_equal(PATHGRADE_WITH(((Launch){.without = WITHOUT_LANDLOCK}), "batch", class,
                                    "--out", new_out(), "--course", copy_of_course())
                         .status,
                     3);
}

TEST(a_second_run_grades_only_what_changed) {
    char *class = new_folder();
    char *course = copy_of_course();
    char *out = new_out();
    const char *option = text("--course=%s", course);
    for (int i = 1; i <= 3; i++) {
        write_file(class, text("s%d/answers.yaml", i), answers_worth(i));
    }
    assert_contains(BATCH(class, out, option).out, "3 graded in this run");
    char *own_note = write_file(out, "s2/appeal.txt", "kept");
    edit_file(course, "exercises/course.yaml", "Draw a queue", "Sketch a queue");
    assert_contains(BATCH(class, out, option).out, "0 graded in this run");

    write_file(class, "s2/answers.yaml", answers_worth(9));
    Run run = BATCH(class, out, option);
    assert_contains(run.out, "1 graded in this run");
    assert_contains(run.out, "s2: 2 -> 9");
    assert_string_equal(read_file(own_note), "kept");

    edit_file(course, "scenarios/tree.yaml", "about:", "hidden: true\nabout:");
    assert_contains(BATCH(class, out, option).out, "3 graded in this run");
    edit_file(course, "reference/answers.yaml", "3: A", "3: B");
    run = BATCH(class, out, option);
    assert_contains(run.out, "s3: 3 -> 2");
    assert_lacks(run.out, "s1:");

    char *compiler = write_file(
        new_folder(), "cc", "#!/bin/sh\n[ \"$1\" = --version ] && echo new || exec gcc \"$@\"\n");
    assert_int_equal(chmod(compiler, 0755), 0);
    run = PATHGRADE_WITH(((Launch){.setting = text("PATHGRADE_CC=%s", compiler)}), "batch", class,
                         "--out", out, option);
    assert_contains(run.out, "3 graded in this run");
}

TEST(a_run_that_is_killed_resumes_to_the_same_grades) {
    char *class = new_folder();
    for (int i = 0; i < 8; i++) {
        write_file(class, text("s%d/answers.yaml", i), answers_worth(i));
        write_file(class, text("s%d/stack.c", i), read_file("reference/stack.c"));
    }
    char *whole = new_out();
    char *out = new_out();
    assert_int_equal(BATCH(class, whole).status, 0);

    const char *arguments[] = {pathgrade_path(), "batch", class, "--out", out, "--jobs=2", NULL};
    GPid grader = 0;
    assert_true(g_spawn_async(NULL, (char **)arguments, NULL, G_SPAWN_DO_NOT_REAP_CHILD, NULL, NULL,
                              &grader, NULL));
    while (files_matching(text("%s/*/report.json", out))->len < 3) {
        assert_int_equal(waitpid(grader, NULL, WNOHANG), 0);
        g_usleep(10000);
    }
    kill(grader, SIGKILL);
    waitpid(grader, NULL, 0);
    assert_int_not_equal(access(text("%s/grades.csv", out), F_OK), 0);
    assert_lacks(BATCH(class, out).out, "8 graded in this run");
    assert_string_equal(read_file(text("%s/grades.csv", out)),
                        read_file(text("%s/grades.csv", whole)));
}

/* A limit on file size fails a write as a full disk does, and needs no privileges. */
TEST(a_write_that_fails_leaves_no_half_result) {
    char *class = new_folder();
    char *out = new_out();
    write_file(class, "ann/answers.yaml", answers_worth(1));
    assert_int_equal(BATCH(class, out).status, 0);
    const char *before = COMMAND((Launch){0}, "grep", "-r", "", out).out;
    write_file(class, "ann/answers.yaml",
               text("%s#%s\n", answers_worth(2), (char *)keep(g_strnfill(900000, ' '), g_free)));
    Run run = COMMAND((Launch){0}, "prlimit", "--fsize=500000", pathgrade_path(), "batch", class,
                      "--out", out);
    assert_int_equal(run.status, 3);
    assert_contains(run.err, "cannot write");
    assert_int_equal(strlen(COMMAND((Launch){0}, "grep", "-r", "", out).out), strlen(before));
    assert_cell(out, "ann", "score", "1");
}

TEST(init_copies_a_course_that_verifies) {
    char *course = text("%s/my course", new_folder());
    assert_int_equal(PATHGRADE("init", course).status, 0);
    assert_int_equal(PATHGRADE("verify", course).status, 0);
    assert_int_equal(PATHGRADE("init", course).status, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_layout_gives_the_scores_that_grade_gives),
        cmocka_unit_test(a_students_folder_serves_an_appeal_and_holds_no_secret),
        cmocka_unit_test(our_own_failure_leaves_the_score_empty_and_is_tried_again),
        cmocka_unit_test(refuses_what_would_lose_data_or_secrets),
        cmocka_unit_test(a_second_run_grades_only_what_changed),
        cmocka_unit_test(a_run_that_is_killed_resumes_to_the_same_grades),
        cmocka_unit_test(a_write_that_fails_leaves_no_half_result),
        cmocka_unit_test(init_copies_a_course_that_verifies),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
