/* A term through Canvas and through Moodle: assignments, lateness, the instructor's hand, and what
 * goes back to the LMS. */
#include "base/each.h"
#include "base/sheet.h"
#include "base/text.h"
#include "support/class.h"

enum { CLASS_SIZE = 40, TEAM_SIZE = 4, WEEKS = 3 };

#define TERM                                                                                       \
    "assignments:\n"                                                                               \
    "  - {name: week1, exercises: [quiz], due: 2026-10-05 23:59}\n"                                \
    "  - {name: week2, exercises: [stack, quiz], due: 2026-10-12 23:59}\n"                         \
    "  - {name: week3, exercises: [quiz], due: 2026-10-19 23:59, by_hand: {style: 10}}\n"          \
    "late: {penalty: 10%, slack_minutes: 5, floor: 50%, grace_days: 1}\n"

/* Students 0 to 9 score 10, and each ten after them one less. Student 39 never hands in. */
static int quiz_of(int student) {
    return 10 - student / 10;
}

static char *name_of(int student) {
    return text("Given%c Family%c", 'a' + student % 26, 'a' + student / 26);
}

static const char *team_of(int student) {
    static const char *const names[] = {"Team_1", "Ann & Bob", "Team_101", "it's \"us\""};
    int team = student / TEAM_SIZE;
    return team < 4 ? names[team] : text("Team %d", team + 1);
}

/* How long after the deadline, in minutes: within the slack, into a first day, and into a third. */
static int minutes_late(int week, int student) {
    const int first_week[] = {[1] = 4, [2] = 30, [3] = 3000, [4] = 3000};
    if (week == 0) {
        return student < 5 ? first_week[student] : -60;
    }
    return week == 2 && (student == 2 || student == 5) ? 30 : -60;
}

typedef struct {
    bool is_moodle;
    const char *course;
    const char *home; /* of the results */
    const char *downloads[WEEKS];
    const char *sheets[WEEKS];
} Term;

static char *without(const char *name, const char *pattern) {
    g_autoptr(GRegex) dropped = g_regex_new(pattern, 0, 0, NULL);
    return keep(g_regex_replace_literal(dropped, name, -1, 0, "", 0, NULL), g_free);
}

/* The second week is done in teams. In Moodle, a team's number is some student's too. */
static char *entry_for(const Term *term, int week, int student, const char *file) {
    const char *name = week == 1 ? team_of(student) : name_of(student);
    if (term->is_moodle) {
        return text("%s_%d_assignsubmission_file/%s",
                    g_strdelimit(without(name, "[&'\"]"), "_", ' '),
                    100 * (week + 1) + (week == 1 ? student / TEAM_SIZE : student), file);
    }

    g_autofree char *lower = g_ascii_strdown(without(name, "\\W"), -1);
    return text("%s%s_%d_%d_%s", lower, minutes_late(week, student) > 5 ? "_LATE" : "",
                100 + student, 9000 + 2 * student + (file[0] == 's'), file);
}

/* The first team leaks, the next two are right, and the others send no code. */
static void hand_in(const Term *term, int week, int student) {
    write_file(term->downloads[week], entry_for(term, week, student, "answers.yaml"),
               answers_worth(quiz_of(student)));

    const char *stack = read_file("reference/stack.c");
    if (week == 1 && student < 3 * TEAM_SIZE) {
        write_file(term->downloads[week], entry_for(term, week, student, "stack.c"),
                   student == 0 ? replaced(stack, "free(stack);", "") : stack);
    }
}

static char *moodle_line(int week, int student) {
    g_autoptr(GDateTime) due = g_date_time_new_local(2026, 10, 5 + 7 * week, 23, 59, 0);
    g_autoptr(GDateTime) time = g_date_time_add_minutes(due, minutes_late(week, student));
    g_autofree char *when = g_date_time_format(time, "%A, %-d %B %Y, %-I:%M %p");
    bool is_absent = student == CLASS_SIZE - 1 && week != 1;
    g_autoptr(GString) group = g_string_new(week == 1 ? team_of(student) : "");
    g_string_replace(group, "\"", "\"\"", 0);

    return text("Participant %d,%s,s%d@example.edu,%s,\"%s\",,100.00,\"%s\",-,%s\n",
                100 * (week + 1) + student, name_of(student), student,
                is_absent ? "No submission" : "Submitted for grading", group->str,
                is_absent ? "-" : when, student == 6 ? "See me & <b>" : "");
}

static const char *export_for(const Term *term, int week) {
    char *sheet =
        term->is_moodle
            ? text("Identifier,Full name,Email address,Status,Group,Grade,Maximum Grade,Last "
                   "modified (submission),Last modified (grade),Feedback comments\n")
            : text("Student,ID,SIS User ID,SIS Login ID,Section,Essay (1),Week (2),Current Score\n "
                   "   Points Possible,,,,,10,100,(read only)\n");

    for (int student = 0; student < CLASS_SIZE; student++) {
        sheet = text("%s%s", sheet,
                     term->is_moodle
                         ? moodle_line(week, student)
                         : text("%s,%d,,s%d,A,7,,70\n", name_of(student), 100 + student, student));
    }
    return write_file(new_folder(), "export.csv", sheet);
}

static Term term_in(bool is_moodle) {
    Term term = {.is_moodle = is_moodle, .course = course_with(TERM), .home = new_folder()};

    for (int week = 0; week < WEEKS; week++) {
        term.downloads[week] = new_folder();
        term.sheets[week] = export_for(&term, week);
        for (int student = 0; student < CLASS_SIZE - 1; student += week == 1 ? TEAM_SIZE : 1) {
            hand_in(&term, week, student);
        }
    }
    return term;
}

static char *results_of(const Term *term, int week) {
    return text("%s/week%d", term->home, week + 1);
}

/* Canvas's download does not say who is in a group. */
static char *roster_option(void) {
    char *roster = text("%s", "");
    for (int student = 0; student < CLASS_SIZE; student += TEAM_SIZE) {
        roster = text("%s%d,s%d,s%d,s%d,s%d\n", roster, 100 + student, student, student + 1,
                      student + 2, student + 3);
    }
    return text("--roster=%s", write_file(new_folder(), "roster.csv", roster));
}

static char *grade_week(const Term *term, int week) {
    Run run = PATHGRADE("batch", term->downloads[week], "--course", term->course,
                        text("--assignment=week%d", week + 1), "--out", results_of(term, week),
                        "--gradebook", term->sheets[week], "--missing=zero",
                        term->is_moodle ? "--column=Grade" : "--column=Week",
                        week == 1 && !term->is_moodle ? roster_option() : NULL);
    require(run.status == 0, "%s%s", run.out, run.err);
    return flattened(run.out);
}

static const Sheet *upload_of(const Term *term, int week) {
    return keep(sheet_load(text("%s/upload.csv", results_of(term, week)), NULL),
                (GDestroyNotify)sheet_free);
}

/* NULL if the upload has no line for the student. */
static const char *uploaded(const Term *term, int week, int student, const char *title) {
    const Sheet *sheet = upload_of(term, week);
    const SheetRow *header = g_ptr_array_index(sheet->rows, 0);
    const char *id = term->is_moodle ? text("Participant %d", 100 * (week + 1) + student)
                                     : text("%d", 100 + student);
    const char *grade = term->is_moodle ? "Grade" : "Week (2)";

    FOR_EACH (SheetRow, row, sheet->rows) {
        if (g_str_equal(sheet_cell(row, term->is_moodle ? 0 : 1), id)) {
            return sheet_cell(row, sheet_column(header, title != NULL ? title : grade));
        }
    }
    return NULL;
}

#define assert_grade(term, week, student, grade)                                                   \
    assert_string_equal(uploaded(term, week, student, NULL), grade)

/* Canvas posts every cell that differs, so the file must hold no other column and no blank. Moodle
 * needs its three columns, and skips a grade that is blank, negative or over the maximum. */
static void assert_importable(const Term *term, int week) {
    const char *header =
        term->is_moodle
            ? "\"Identifier\",\"Full name\",\"Email address\",\"Grade\",\"Maximum Grade\",\"Last "
              "modified (grade)\",\"Feedback comments\"\r\n"
            : "\"Student\",\"ID\",\"SIS User ID\",\"SIS Login ID\",\"Section\",\"Week (2)\"\r\n";
    assert_true(g_str_has_prefix(read_file(text("%s/upload.csv", results_of(term, week))), header));

    const Sheet *sheet = upload_of(term, week);
    assert_int_equal(sheet->rows->len, 1 + !term->is_moodle + CLASS_SIZE);
    for (int student = 0; student < CLASS_SIZE; student++) {
        double grade = -1;
        assert_true(text_to_number(uploaded(term, week, student, NULL), &grade) && grade >= 0 &&
                    grade <= 100);
    }
}

static char *in_feedback(const Term *term, int week, const char *entry) {
    Run run =
        COMMAND((Launch){0}, "unzip", "-p", text("%s/feedback.zip", results_of(term, week)), entry);
    require(run.status == 0, "feedback.zip has no %s", entry);
    return run.out;
}

static void play_first_week(const Term *term) {
    const char *who = term->is_moodle ? "s%d@example.edu" : "s%d";
    write_file(results_of(term, 0), "overrides.yaml",
               term->is_moodle ? "s4@example.edu: {extension: 3 days}\n"
                               : "s2: {days_late: 1}\ns3: {submitted: 2026-10-08 01:59}\ns4: "
                                 "{extension: 3 days, submitted: 2026-10-08 01:59}\n");
    if (!term->is_moodle) {
        write_file(results_of(term, 2), "overrides.yaml",
                   "s2: {days_late: 1}\ns5: {days_late: 1}\n");
    }
    grade_week(term, 0);
    assert_importable(term, 0);

    /* On time, within the slack, a grace day, that and two days more, an extension, and absent. */
    const char *grades[] = {"100", "100", "100", "80", "100"};
    for (int student = 0; student < 5; student++) {
        assert_grade(term, 0, student, grades[student]);
    }
    assert_grade(term, 0, 38, "70");
    assert_grade(term, 0, 39, "0");
    assert_contains(
        in_feedback(term, 0,
                    entry_for(term, 0, 3, term->is_moodle ? "report.html" : "answers.yaml")),
        "-2 for 2 days late");

    /* An appeal keeps the penalty. */
    const char *overrides = read_file(text("%s/overrides.yaml", results_of(term, 0)));
    write_file(results_of(term, 0), "overrides.yaml",
               text("%s%s: {adjust: +1.5, reason: appeal, comment: You were right}\n", overrides,
                    replaced(who, "%d", "38")));
    assert_contains(grade_week(term, 0), ": 7 -> 8.5");
    assert_grade(term, 0, 38, "85");
}

static void play_week_in_teams(const Term *term) {
    grade_week(term, 1);
    assert_importable(term, 1);
    for (int student = 0; student < CLASS_SIZE; student++) {
        int first = student / TEAM_SIZE * TEAM_SIZE;
        int points = quiz_of(first) + (first < 3 * TEAM_SIZE ? 4 : 0) - (first == 0);
        assert_grade(term, 1, student, keep(text_points(100.0 * points / 14), g_free));
    }

    edit_file(term->course, "exercises/course.yaml",
              "\nlimits:", "rubric: {memory-leak: 0}\nlimits:");
    assert_contains(grade_week(term, 1), "10 marked again from stored results");
    assert_grade(term, 1, 3, "100");
}

static void play_week_with_style(const Term *term) {
    assert_contains(grade_week(term, 2), "39 submissions must still be marked by hand");
    assert_null(uploaded(term, 2, 0, NULL));

    write_file(results_of(term, 2), "by_hand.csv",
               replaced(read_file(text("%s/by_hand.csv", results_of(term, 2))), ",,\n",
                        ",\"7,5\",Tidy\r\n"));
    grade_week(term, 2);
    assert_importable(term, 2);

    /* Both are late. One has a grace day, and the other spent it in the first week. */
    assert_grade(term, 2, 5, "87.5");
    assert_grade(term, 2, 2, "77.5");
}

static Term play_term(bool is_moodle) {
    Term term = term_in(is_moodle);
    play_first_week(&term);
    play_week_in_teams(&term);
    play_week_with_style(&term);

    Run table = PATHGRADE("term", results_of(&term, 2), results_of(&term, 0), results_of(&term, 1),
                          "--format=csv");
    require(table.status == 0, "%s", table.err);
    assert_true(g_str_has_prefix(table.out,
                                 "student,id,week1,week2,week3,total,max_score,grace_days_left\n"));
    assert_contains(table.out, text("%s,%s,10,14,15.5,39.5,44,0\n", name_of(2),
                                    is_moodle ? "s2@example.edu" : "102"));
    assert_contains(table.out,
                    text("%s,%s,,7,,7,44,1\n", name_of(39), is_moodle ? "s39@example.edu" : "139"));
    assert_string_equal(
        grades_cell(results_of(&term, 2), is_moodle ? name_of(0) : "givenafamilya", "max_score"),
        "20");
    return term;
}

TEST(a_term_goes_through_canvas) {
    Term term = play_term(false);
    char *source = in_feedback(&term, 1, entry_for(&term, 1, 0, "stack.c"));
    assert_contains(source, "free(stack->nodes);\n// pathgrade: ^^^ stack.c:");

    /* Without the roster, a 0 for one member would spread to a group that handed in. */
    Run run = PATHGRADE("batch", term.downloads[1], "--course", term.course, "--assignment=week2",
                        "--out", results_of(&term, 1), "--gradebook", term.sheets[1],
                        "--missing=zero", "--column=Week");
    assert_contains(flattened(run.out), "nobody without a submission was given 0");
    assert_int_equal(upload_of(&term, 1)->rows->len, 2 + CLASS_SIZE / TEAM_SIZE);
    assert_grade(&term, 1, 8, "100");
    assert_contains(PATHGRADE("term", results_of(&term, 1)).err,
                    "Givenb Familya has no final score");
}

TEST(a_term_goes_through_moodle) {
    Term term = play_term(true);
    assert_contains(uploaded(&term, 0, 6, "Feedback comments"),
                    "See me &amp; &lt;b> <br>[pathgrade] <br>Recorded score: 10/10");
    assert_contains(uploaded(&term, 0, 38, "Feedback comments"),
                    "+1.5 from the course staff: appeal <br>You were right");

    /* A later extension gives a grace day back, so the third week is out of date. */
    write_file(results_of(&term, 0), "overrides.yaml", "s2@example.edu: {extension: 1}\n");
    grade_week(&term, 0);
    Run stale = PATHGRADE("term", results_of(&term, 0), results_of(&term, 1), results_of(&term, 2));
    assert_int_equal(stale.status, 1);
    assert_contains(stale.err, "week3 was graded when");

    Run alone = PATHGRADE("batch", term.downloads[2], "--course", term.course, "--assignment=week3",
                          "--out", text("%s/out", new_folder()), "--gradebook", term.sheets[2]);
    assert_int_equal(alone.status, 2);
    assert_contains(alone.err, "depend on the results of week1");

    PATHGRADE("batch", term.downloads[0], "--course", term.course, "--assignment=week1", "--out",
              results_of(&term, 0));
    assert_contains(PATHGRADE("batch", term.downloads[2], "--course", term.course,
                              "--assignment=week3", "--out", results_of(&term, 2), "--gradebook",
                              term.sheets[2])
                        .err,
                    "has none of this class");
}

TEST(each_handout_adds_an_assignment_and_keeps_the_students_work) {
    char *course =
        course_with("assignments:\n  - {name: one, exercises: [stack, quiz]}\n  - {name: two, "
                    "exercises: [bfs]}\n  - {name: three, exercises: [astar]}\n");
    char *repository = new_folder();
    write_file(repository, "README.md", "Mine\n");
    assert_int_equal(
        PATHGRADE("handout", repository, "--course", course, "--assignment=one").status, 0);
    assert_int_equal(files_matching(text("%s/exercises/*.c", repository))->len, 1);

    write_file(repository, "exercises/stack.c", read_file("reference/stack.c"));
    write_file(repository, "exercises/answers.yaml", answers_worth(3));
    edit_file(course, "exercises/tests/stack_test.c", "#include", "/* mended */\n#include");
    assert_int_equal(
        PATHGRADE("handout", repository, "--course", course, "--assignment=two").status, 0);
    assert_int_equal(files_matching(text("%s/exercises/*.c", repository))->len, 2);
    assert_string_equal(read_file(text("%s/README.md", repository)), "Mine\n");
    assert_string_equal(read_file(text("%s/exercises/answers.yaml", repository)), answers_worth(3));
    assert_contains(read_file(text("%s/exercises/tests/stack_test.c", repository)), "mended");

    Run practice = PATHGRADE_WITH(((Launch){.folder = repository}), "grade", "--assignment=one");
    assert_contains(flattened(practice.out), "stack passed 4/4");
    assert_contains(flattened(practice.out), "quiz marked later ?/10");

    Run official = GRADE(repository, "--course", course, "--assignment=one");
    assert_int_equal(int_at(official.json, "score"), 7);
    assert_int_equal(int_at(official.json, "max_score"), 14);
    assert_true(json_is_false(json_object_get(official.json, "provisional")));
    assert_int_equal(PATHGRADE("handout", course, "--course", course, "--assignment=one").status,
                     2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_term_goes_through_canvas),
        cmocka_unit_test(a_term_goes_through_moodle),
        cmocka_unit_test(each_handout_adds_an_assignment_and_keeps_the_students_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
