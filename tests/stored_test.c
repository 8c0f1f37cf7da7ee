/* What a folder of results keeps: it opens in every later release, and needs no rendered file. */
#include "support/class.h"

/* Commit 6585e8c wrote tests/data/format1, 51edbea format2 and 68f5c8d format3, in /tmp/course. */
static char *course_of_format(int format) {
    char *course = copy_of(text("tests/data/format%d", format));
    edit_file(course, "share/.pathgrade/share.json", "/tmp/course/share/overrides.yaml",
              text("%s/share/overrides.yaml", course));
    return course;
}

static char *file_in(const char *folder, const char *name) {
    return read_file(text("%s/%s", folder, name));
}

static char *merged(const char *course) {
    char *out = text("%s/results", new_folder());
    succeed(PATHGRADE("merge", text("%s/share", course), "--out", out, "--course", course));
    return out;
}

static json_t *report_of(const char *results, const char *student) {
    return keep(json_loads(file_in(results, text("%s/report.json", student)), 0, NULL),
                (GDestroyNotify)json_delete);
}

/* A later report may add fields, and has today's version and wording of advice. */
static void assert_holds_all_of(json_t *new, json_t *old, const char *path) {
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (old, key, value) {
        if (!g_strv_contains((const char *[]){"pathgrade", "folder", "help", NULL}, key)) {
            assert_holds_all_of(json_object_get(new, key), value, text("%s.%s", path, key));
        }
    }
    for (size_t i = 0; i < json_array_size(old); i++) {
        assert_holds_all_of(json_array_get(new, i), json_array_get(old, i),
                            text("%s.%zu", path, i));
    }

    if (json_is_number(old)) {
        require(json_is_number(new) && json_number_value(new) == json_number_value(old),
                "%s differs", path);
    } else if (!json_is_object(old) && !json_is_array(old)) {
        require(json_equal(new, old), "%s differs", path);
    }
}

TEST(the_shares_of_each_release_merge_whole) {
    for (int format = 1; format <= 2; format++) {
        char *course = course_of_format(format);
        char *share = text("%s/share", course);
        char *out = merged(course);

        assert_string_equal(file_in(out, "grades.csv"), file_in(share, "grades.csv"));
        assert_holds_all_of(report_of(out, "ann"), report_of(share, "ann"), "ann");
        assert_holds_all_of(report_of(out, "bob"), report_of(share, "bob"), "bob");
        assert_contains(file_in(out, "ann/report.txt"), "Recorded score");
        assert_contains(file_in(out, "bob/report.html"), "Watch it go wrong");
        assert_contains(file_in(out, "bob/report.html"), "graph_visit(");
        assert_contains(file_in(out, "mistakes.html"), "Watch it go wrong");
    }
}

TEST(hidden_failures_and_quiz_answers_survive_the_upgrade) {
    char *course = course_of_format(2);
    char *figures = strstr(file_in(course, "results/summary.txt"), "Scores out of");
    assert_contains(flattened(figures), "secret-detour (hidden) 0%");
    assert_contains(file_in(merged(course), "summary.txt"), figures);
}

TEST(the_results_of_each_release_are_read_and_graded_again) {
    for (int format = 1; format <= 2; format++) {
        char *course = course_of_format(format);
        char *results = text("%s/%s", course, format == 1 ? "share" : "results");
        char *before = file_in(results, "grades.csv");
        assert_contains(PATHGRADE("similar", results, "--course", course).out, "2 submissions");

        Run again = PATHGRADE("batch", text("%s/class", course), "--out", results, "--course",
                              course, format == 1 ? NULL : "--assignment=week1");
        assert_string_equal(file_in(results, "grades.csv"), before);
        assert_lacks(again.out, "Scores that moved");
        assert_contains(file_in(results, "bob/history.txt"), "from before a history was kept");
        assert_contains(file_in(results, ".pathgrade/state.json"), "\"format\": 5");
        assert_int_equal(files_matching(text("%s/.pathgrade/marks/*", results))->len, 0);
    }
    assert_contains(flattened(PATHGRADE("term", "tests/data/format2/results").out),
                    "ann ann 4 4 20");
}

TEST(results_without_evidence_keep_their_marks_until_the_class_is_graded_again) {
    const char *students[] = {"ann", "bob", "cy", "dee"};
    char *course = course_of_format(3);
    char *results = text("%s/results", course);

    /* Merging loads each result, and stores it in today's format. That is then loaded in turn. */
    char *out = merged(course);
    assert_string_equal(file_in(out, "grades.csv"), file_in(results, "grades.csv"));
    for (size_t i = 0; i < G_N_ELEMENTS(students); i++) {
        assert_holds_all_of(report_of(out, students[i]),
                            report_of(text("%s/share", course), students[i]), students[i]);
    }
    assert_contains(file_in(out, "cy/report.txt"), "g = [0, 0]");
    assert_contains(file_in(out, "cy/report.html"), "Watch it go wrong");
    assert_contains(flattened(PATHGRADE("term", results).out), "cy cy 6 6 20");
    assert_contains(PATHGRADE("similar", results, "--course", course).out, "4 submissions");

    Run again =
        succeed(BATCH(text("%s/class", course), results, "--course", course, "--assignment=week1"));
    assert_contains(flattened(again.out), "Scores that moved since the last run - dee: 6 -> 10 ");
    assert_cell(results, "ann", "score", "4");
    assert_contains(file_in(results, ".pathgrade/state.json"), "\"format\": 5");
}

TEST(nothing_rendered_is_read_back) {
    char *course = course_of_format(2);
    char *class = text("%s/class", course);
    char *out = text("%s/results", course);
    succeed(SHELL(class, "cp -r bob copy"));
    succeed(PATHGRADE("batch", class, "--out", out, "--course", course, "--assignment=week1"));
    succeed(PATHGRADE("batch", class, "--out", out, "--course", course, "--assignment=week1"));
    char *before = copy_of(out);
    char *copies = PATHGRADE("similar", out, "--format=json").out;
    char *term = PATHGRADE("term", out).out;
    assert_contains(copies, "copy");

    succeed(SHELL(out, "rm */report.* */recorded-score.txt grades.csv summary.* mistakes.html"));
    assert_string_equal(PATHGRADE("similar", out, "--format=json").out, copies);
    assert_string_equal(PATHGRADE("term", out).out, term);

    Run again = PATHGRADE("batch", class, "--out", out, "--course", course, "--assignment=week1");
    assert_contains(again.out, "3 unchanged");
    Run compared = COMMAND((Launch){0}, "diff", "-r", before, out);
    require(compared.status == 0, "%s", compared.out);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_shares_of_each_release_merge_whole),
        cmocka_unit_test(hidden_failures_and_quiz_answers_survive_the_upgrade),
        cmocka_unit_test(the_results_of_each_release_are_read_and_graded_again),
        cmocka_unit_test(results_without_evidence_keep_their_marks_until_the_class_is_graded_again),
        cmocka_unit_test(nothing_rendered_is_read_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
