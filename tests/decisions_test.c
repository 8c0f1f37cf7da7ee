/* No upload undoes a decision, and a score in doubt is held. */
#include "support/class.h"
#include "support/support.h"

#define MOODLE_HEADER                                                                              \
    "Identifier,Full name,Status,Due date,Grade,Maximum grade,Last modified "                      \
    "(submission),Feedback comments\n"

static void hand_in(const char *download, const char *who, int points) {
    write_file(download, text("%sanswers.yaml", who), answers_worth(points));
}

static char *canvas_export(const char *ann, const char *bob, const char *cat) {
    return text(
        "--gradebook=%s",
        write_file(new_folder(), "export.csv",
                   text("Student,ID,SIS Login ID,Week (42)\nPoints Possible,,,100\n\"Ash, "
                        "Ann\",101,ann,%s\n\"Birch, Bob\",102,bob,%s\n\"Cedar, Cat\",103,cat,%s\n",
                        ann, bob, cat)));
}

/* As in "ann=5 bob=7". */
static char *uploaded(const char *out) {
    return g_strchomp(
        SHELL(out,
              "tail -n +3 upload.csv | tr -d '\"\\r' | awk -F, '{printf \"%s=%s \", $(NF-1), $NF}'")
            .out);
}

TEST(a_term_of_uploads_undoes_nothing) {
    char *course = copy_of_course();
    char *first = new_folder();
    char *out = new_out();
    hand_in(first, "ashann_101_9001_", 5);
    hand_in(first, "birchbob_102_9002_", 7);
    BATCH(first, out, "--course", course, canvas_export("", "", ""), "--missing=zero");
    assert_string_equal(uploaded(out), "ann=5 bob=7 cat=0");

    /* The staff change Bob's grade, and a second download holds Cat alone. */
    char *late = new_folder();
    hand_in(late, "cedarcat_LATE_103_9003_", 4);
    Run run =
        BATCH(late, out, "--course", course, canvas_export("5", "3", "0"), "--late-penalty=1");
    assert_string_equal(uploaded(out), "ann=5");
    assert_contains(flattened(run.out), "Birch, Bob (102) has 3, which pathgrade did not write");
    assert_contains(flattened(run.out), "cedarcat: Canvas marks it late");
    assert_cell(out, "birchbob", "score", "7");

    /* Cat's days are counted, and Ann's appeal is upheld. */
    const char *overrides = "cat: {days_late: 2}\nann: {exercises: {quiz: {adjust: +1}}}\n";
    write_file(out, "overrides.yaml", overrides);
    BATCH(late, out, "--course", course, canvas_export("5", "3", "0"), "--late-penalty=1");
    assert_string_equal(uploaded(out), "ann=6 cat=2");

    /* The key is mended, which might count the appeal twice. */
    edit_file(course, "reference/answers.yaml", "1: B", "1: A");
    run = BATCH(late, out, "--course", course, canvas_export("6", "3", "2"), "--late-penalty=1");
    assert_string_equal(uploaded(out), "cat=1");
    assert_contains(flattened(run.out), "ashann: the graded score has changed");

    write_file(out, "overrides.yaml", replaced(overrides, "ann: {", "ann: {confirm: today, "));
    BATCH(late, out, "--course", course, canvas_export("6", "3", "1"), "--late-penalty=1",
          "--replace");
    assert_string_equal(uploaded(out), "ann=5 bob=6 cat=1");
    assert_contains(read_file(text("%s/ashann_101/history.txt", out)),
                    "  6  +1 from the course staff, for quiz");
    assert_contains(read_file(text("%s/summary.html", out)), "graded again, with a changed course");
}

TEST(an_overrides_words_and_scores_count) {
    char *download = new_folder();
    char *out = new_out();
    hand_in(download, "ashann_101_9001_", 5);
    write_file(download, "ashann_101_9002_queue-1-1.c", read_file("reference/queue.c"));
    hand_in(download, "birchbob_102_9003_", 7);
    write_file(out, "overrides.yaml",
               "cat: {score: 80, reason: oral}\nbob: {reason: see me, exercises: {quiz: {score: "
               "0}}}\nann: {comments: [{file: queue.c, line: 2, text: Too terse, adjust: -1}]}\n");

    BATCH(download, out, canvas_export("", "", "9"), "--missing=zero");
    assert_string_equal(uploaded(out), "ann=8 bob=0 cat=80");
    assert_contains(read_file(text("%s/birchbob_102/report.txt", out)), "see me");
    assert_contains(read_file(text("%s/ashann_101/report.html", out)),
                    "</span><a class=marker href=#recorded>Marker: Too terse");
    assert_contains(SHELL(out, "unzip -p feedback.zip '*queue*'").out,
                    "// marker: ^^^ queue.c:2: Too terse");
}

TEST(moodles_dates_drafts_and_notes_are_honoured) {
    char *download = new_folder();
    char *out = new_out();
    hand_in(download, "Ann Ash_101_assignsubmission_file/", 5);
    hand_in(download, "Bob Birch_102_assignsubmission_file/", 7);
    hand_in(download, "Cat Cedar_103_assignsubmission_file/", 4);
    char *sheet = write_file(new_folder(), "sheet.csv",
                             MOODLE_HEADER
                             "Participant 101,Ann Ash,\"Submitted for grading - Extension granted "
                             "until: Thursday, 30 April 2026, 11:59 PM\",,,100,\"Wednesday, 29 "
                             "April 2026, 9:00 AM\",[pathgrade] old [/pathgrade] come and see me\n"
                             "Participant 102,Bob Birch,Submitted for grading,\"Thursday, 30 April "
                             "2026, 11:59 PM\",,100,\"Wednesday, 29 April 2026, 9:00 AM\",\n"
                             "Participant 103,Cat Cedar,Draft (not submitted),,,100,-,\n"
                             "Participant 104,Eve Elm,\"No submission - Extension granted until: "
                             "Friday, 30 April 2100, 11:59 PM\",,,100,-,\n");

    BATCH(download, out, "--gradebook", sheet, "--due=2026-04-26", "--late-penalty=1",
          "--missing=zero");
    char *upload = read_file(text("%s/upload.csv", out));
    assert_contains(upload, "\"Ann Ash\",\"5\"");
    assert_contains(upload, "[/pathgrade] <br>come and see me");
    assert_contains(upload, "\"Bob Birch\",\"7\"");
    assert_lacks(upload, "Cedar");
    assert_lacks(upload, "Elm");
    assert_cell(out, "Cat Cedar", "status", "provisional");
}

TEST(a_deadline_needs_its_zone) {
    char *download = new_folder();
    hand_in(download, "submission_1/", 5);
    write_file(download, "submission_metadata.yml",
               "submission_1:\n  :submitters:\n  - :name: Ann\n  :created_at: 2026-10-31 20:00:00 "
               "-07:00\n");
    Launch in_utc = {.setting = "TZ=UTC"};

    char *out = new_out();
    Run run = PATHGRADE_WITH(in_utc, "batch", download, "--out", out, "--due=2026-10-31",
                             "--late-penalty=1");
    assert_cell(out, "Ann", "status", "provisional");
    assert_contains(run.out, "The deadline is 2026-10-31 23:59:59 +0000, and the time zone is UTC");

    PATHGRADE_WITH(in_utc, "batch", download, "--out", out, "--due=2026-10-31", "--late-penalty=1",
                   "--course", course_with("timezone: America/Los_Angeles\n"));
    assert_cell(out, "Ann", "status", "graded");
    assert_cell(out, "Ann", "score", "5");
}

TEST(a_clone_counts_as_it_was_at_the_deadline) {
    char *download = new_folder();
    char *out = new_out();
    SHELL(download,
          "commit() { git add . && GIT_COMMITTER_DATE=$1 git -c user.name=x -c "
          "user.email=x@example.edu commit -qm x; }\n"
          "for who in ann bob; do (git init -q $who && cd $who && cp $0/reference/queue.c . && "
          "commit 2026-04-20T10:00:00Z); done\n"
          "(cd ann && echo more >README.md && commit 2026-05-03T09:00:00Z)\n"
          "cd bob && cp $0/reference/stack.c . && commit 2026-05-03T09:00:00Z",
          keep(g_get_current_dir(), g_free));

    BATCH(download, out, "--due=2026-04-26", "--late-penalty=1");
    assert_cell(out, "ann", "score", "4");
    assert_cell(out, "bob", "score", "4");
    assert_cell(out, "bob", "late", "");
}

TEST(brightspaces_flat_names_attempts_and_gradebook_are_read) {
    char *download = new_folder();
    char *out = new_out();
    hand_in(download, "111-9 - Ann Ash - Apr 26, 2026 1001 PM - ", 5);
    write_file(download, "111-9 - Ann Ash - Apr 26, 2026 1003 PM - queue.c",
               read_file("reference/queue.c"));
    char *sheet =
        write_file(new_folder(), "sheet.csv",
                   "OrgDefinedId,Username,Last Name,First Name,Week Points Grade <Numeric "
                   "MaxPoints:10 Weight:5>,End-of-Line Indicator\n#007,#ann,Ash,Ann,,#\n");

    BATCH(download, out, "--gradebook", sheet);
    assert_contains(read_file(text("%s/upload.csv", out)),
                    "\"#007\",\"#ann\",\"Ash\",\"Ann\",\"0.9\",\"#\"");
}

TEST(a_column_of_percentages_is_refused) {
    char *sheet = write_file(new_folder(), "sheet.csv",
                             "Username,HW [Total Pts: 20 Percentage] |123\nann,\n");
    assert_contains(BATCH(new_folder(), new_out(), "--gradebook", sheet).err, "Percentage");
}

TEST(a_students_folder_knows_its_assignment) {
    char *course = course_with("assignments: [{name: week1, exercises: [queue]}]\n");
    char *download = new_folder();
    char *out = new_out();
    write_file(download, "ann/queue.c", read_file("reference/queue.c"));

    BATCH(download, out, "--course", course, "--assignment=week1");
    assert_int_equal(int_at(GRADE(text("%s/ann/files", out), "--course", course).json, "max_score"),
                     4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_term_of_uploads_undoes_nothing),
        cmocka_unit_test(an_overrides_words_and_scores_count),
        cmocka_unit_test(moodles_dates_drafts_and_notes_are_honoured),
        cmocka_unit_test(a_deadline_needs_its_zone),
        cmocka_unit_test(a_clone_counts_as_it_was_at_the_deadline),
        cmocka_unit_test(brightspaces_flat_names_attempts_and_gradebook_are_read),
        cmocka_unit_test(a_column_of_percentages_is_refused),
        cmocka_unit_test(a_students_folder_knows_its_assignment),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
