/* pathgrade batch: the layouts, bad downloads, and resuming. */
#include "base/each.h"
#include "support/class.h"

#include <signal.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define BATCH(input, out, ...) PATHGRADE("batch", input, "--out", out, ##__VA_ARGS__)
#define assert_cell(out, student, column, value)                                                   \
    assert_string_equal(grades_cell(out, student, column), value)

static char *new_out(void) {
    return text("%s/results", new_folder());
}

/* An answers file that scores `points`. It needs no compiler, so it keeps these tests quick. */
static char *answers(int points) {
    GString *lines = g_string_new(NULL);
    for (int i = 0; i < points; i++) {
        g_string_append_printf(lines, "%d: %c\n", i + 1, "BCADCBDACB"[i]);
    }
    return keep(g_string_free(lines, FALSE), g_free);
}

static char *work_worth(int points) {
    char *folder = new_folder();
    write_file(folder, "answers.yaml", answers(points));
    return folder;
}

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

TEST(says_which_file_it_took_and_what_belongs_to_nobody) {
    char *class = new_folder();
    char *out = new_out();
    write_file(class, "team_1_20101_900001_answers.yaml", answers(1));
    write_file(class, "team_1_20101_900002_answers-1.yaml", answers(2));
    pack(work_worth(3), text("%s/bob_20102_900003_hw.zip", class));
    pack(work_worth(4), text("%s/bob_20102_900004_hw-1.zip", class));
    write_file(class, "cat_LATE_20103_link.html", "");
    write_file(class, "LATE_anon_x9Qz_900005_answers.yaml", answers(5));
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
    write_file(class, "ann_101_5001_answers.yaml", answers(1));
    write_file(class, "bob_102_5003_101_9999_answers.yaml", answers(9));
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
    write_file(clone, "exercises/answers (1).yaml", answers(5));
    pack(clone, text("%s/ann_101_5001_clone.zip", class));
    char *early = work_worth(1);
    write_file(early, "stack.c", stack);
    pack(early, text("%s/bob_102_5002_hw.zip", class));
    write_file(class, "bob_102_5003_answers-1.yaml", answers(3));
    BATCH(class, out);
    assert_cell(out, "ann", "score", "5");
    assert_contains(grades_cell(out, "ann", "notes"), "answers (1).yaml");
    assert_cell(out, "bob", "score", "7");
}

TEST(a_bad_archive_spoils_only_its_own_row) {
    char *class = new_folder();
    char *out = new_out();
    char *outside = write_file(new_folder(), "answers.yaml", answers(10));
    write_file(class, "=1+1/answers.yaml", answers(3));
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

TEST(our_own_failure_leaves_the_score_empty_and_is_tried_again) {
    char *class = new_folder();
    char *out = new_out();
    char *tools = new_folder();
    write_file(class, "ann/stack.c", read_file("reference/stack.c"));
    write_file(class, "bob/answers.yaml", answers(2));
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
    write_file(class, "ann/answers.yaml", answers(1));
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
        write_file(class, text("s%d/answers.yaml", i), answers(i));
    }
    assert_contains(BATCH(class, out, option).out, "3 graded in this run");
    char *own_note = write_file(out, "s2/appeal.txt", "kept");
    edit_file(course, "exercises/course.yaml", "Draw a queue", "Sketch a queue");
    assert_contains(BATCH(class, out, option).out, "0 graded in this run");

    write_file(class, "s2/answers.yaml", answers(9));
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
        write_file(class, text("s%d/answers.yaml", i), answers(i));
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
    write_file(class, "ann/answers.yaml", answers(1));
    assert_int_equal(BATCH(class, out).status, 0);
    const char *before = COMMAND((Launch){0}, "grep", "-r", "", out).out;
    write_file(class, "ann/answers.yaml",
               text("%s#%s\n", answers(2), (char *)keep(g_strnfill(900000, ' '), g_free)));
    Run run = COMMAND((Launch){0}, "prlimit", "--fsize=500000", pathgrade_path(), "batch", class,
                      "--out", out);
    assert_int_equal(run.status, 3);
    assert_contains(run.err, "cannot write");
    assert_int_equal(strlen(COMMAND((Launch){0}, "grep", "-r", "", out).out), strlen(before));
    assert_cell(out, "ann", "score", "1");
}

TEST(deadlines_penalties_and_overrides) {
    char *class = new_folder();
    char *out = new_out();
    const char *students[] = {"ann", "bob", "cat", "dan"};
    for (size_t i = 0; i < G_N_ELEMENTS(students); i++) {
        write_file(class, text("HW_%s_attempt_2026-04-28-09-00-00_answers.yaml", students[i]),
                   answers(10));
    }
    write_file(class, "HW_ann_attempt_2026-04-26-23-59-30_answers.yaml", answers(6));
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

    write_file(class, "HW_dan_attempt_2026-04-29-09-00-00_answers.yaml", answers(1));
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

TEST(init_copies_a_course_that_verifies) {
    char *course = text("%s/my course", new_folder());
    assert_int_equal(PATHGRADE("init", course).status, 0);
    assert_int_equal(PATHGRADE("verify", course).status, 0);
    assert_int_equal(PATHGRADE("init", course).status, 2);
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
    write_file(class, "bob/answers.yaml", answers(3));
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
        write_file(sections, text("%s/s%d/answers.yaml", i < 3 ? "monday" : "ann", i), answers(i));
    }
    write_file(sections, "bob/answers.yaml", answers(1));

    /* Beside a student's own folder, nothing says that "monday" is a section. */
    assert_contains(BATCH(sections, out).out, "3 folders here hold the same exercises");
    assert_lacks(grades_cell(out, "ann", "notes"), "different students");

    char *moodle = new_folder();
    write_file(moodle, ". Sukarno_11_assignsubmission_file/answers.yaml", answers(3));
    write_file(moodle, "Ann Ash_12_assignsubmission_file/answers.yaml", answers(5));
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
    write_file(class, "submission_502/answers.yaml", answers(2));
    write_file(class, "submission_metadata.yml", read_file("tests/data/submission_metadata.yml"));
    assert_int_equal(BATCH(class, out).status, 1);
    assert_cell(out, ZOE, "score", "");
    assert_contains(grades_cell(out, ZOE, "notes"), "the export lacks");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_layout_gives_the_scores_that_grade_gives),
        cmocka_unit_test(a_students_folder_serves_an_appeal_and_holds_no_secret),
        cmocka_unit_test(says_which_file_it_took_and_what_belongs_to_nobody),
        cmocka_unit_test(numbers_in_a_students_file_name_never_decide_whose_it_is),
        cmocka_unit_test(takes_the_students_own_latest_work),
        cmocka_unit_test(a_bad_archive_spoils_only_its_own_row),
        cmocka_unit_test(our_own_failure_leaves_the_score_empty_and_is_tried_again),
        cmocka_unit_test(refuses_what_would_lose_data_or_secrets),
        cmocka_unit_test(a_second_run_grades_only_what_changed),
        cmocka_unit_test(a_run_that_is_killed_resumes_to_the_same_grades),
        cmocka_unit_test(a_write_that_fails_leaves_no_half_result),
        cmocka_unit_test(deadlines_penalties_and_overrides),
        cmocka_unit_test(init_copies_a_course_that_verifies),
        cmocka_unit_test(grade_and_batch_find_the_same_files),
        cmocka_unit_test(too_many_old_copies_are_refused_unless_the_work_is_elsewhere),
        cmocka_unit_test(no_student_is_lost_in_a_section_or_behind_a_dot),
        cmocka_unit_test(a_submission_that_the_export_lacks_is_not_a_zero),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
