/* pathgrade batch --gradebook. Ann scores 10 of 100, and Bob 5. */
#include "base/each.h"
#include "class/lms/gradebook.h"
#include "support/class.h"

#define ANN "1: B\n2: C\n3: A\n4: D\n5: C\n6: B\n7: D\n8: A\n9: C\n10: B\n"
#define BOB "1: B\n2: C\n3: A\n4: D\n5: C\n"

static const char *class_of(const char *ann, const char *bob) {
    char *class = new_folder();
    write_file(class, text("%sanswers.yaml", ann), ANN);
    write_file(class, text("%sanswers.yaml", bob), BOB);
    return class;
}

static const char *from_canvas(void) {
    return class_of("ashann_101_9001_", "birchbob_102_9002_");
}

static const char *from_moodle(void) {
    return class_of("Ann Ash_101_assignsubmission_file/", "Bob Birch_102_assignsubmission_file/");
}

typedef struct {
    Run run;
    const char *said;
    const char *sheet;
} Filled;

/* The export as it would be once the LMS has imported the upload. */
static char *after_import(const char *sheet, const char *upload, const char *option) {
    const char *column =
        option != NULL && g_str_has_prefix(option, "--column=") ? strchr(option, '=') + 1 : NULL;
    g_autoptr(Gradebook) before =
        gradebook_read(sheet_parse("export", bytes_of(sheet), NULL), column, NULL);
    g_autoptr(Gradebook) sent =
        gradebook_read(sheet_parse("upload", bytes_of(upload), NULL), column, NULL);
    const GPtrArray *lines = sent != NULL ? sent->lines : NULL;
    GString *after = g_string_new(sheet);

    for (guint i = before->lines->len; i-- > 0;) {
        const GradebookLine *line = g_ptr_array_index(before->lines, i);
        FOR_EACH (GradebookLine, other, lines) {
            if (g_str_equal(other->id, line->id) && before->column < (int)line->row->cells->len) {
                SheetCell cell = g_array_index(line->row->cells, SheetCell, before->column);
                g_string_erase(after, cell.begin, cell.end - cell.begin);
                g_string_insert(after, cell.begin, sheet_cell(other->row, sent->column));
                break;
            }
        }
    }
    return keep(g_string_free(after, FALSE), g_free);
}

static Filled fill(const char *class, const char *sheet, const char *option, const char *another) {
    char *folder = new_folder();
    Run run = PATHGRADE("batch", class, "--out", text("%s/out", folder), "--gradebook",
                        write_file(folder, "sheet.csv", sheet), "--replace", option, another);
    return (Filled){run, flattened(text("%s%s", run.out, run.err)),
                    run.status == 0
                        ? after_import(sheet, read_file(text("%s/out/upload.csv", folder)), option)
                        : ""};
}

static const char *canvas_filled(void) {
    return replaced(replaced(read_file("tests/data/canvas.csv"), "7.50,,", "7.50,2.5,"), "3.00",
                    "1.25");
}

static const char *moodle_filled(void) {
    return replaced(
        replaced(read_file("tests/data/moodle.csv"), ",10.00,-,\"She", "1,10.00,-,\"She"),
        ",10.00,\"Monday", "0.5,10.00,\"Monday");
}

/* As a spreadsheet saves it where the decimal mark is a comma. */
static const char *continental(const char *sheet) {
    char *changed = text("%s", sheet);
    bool quoted = false;
    for (char *at = changed; *at != '\0'; at++) {
        quoted ^= *at == '"';
        if (*at == ',' && !quoted) {
            *at = ';';
        } else if (*at == '.' && g_ascii_isdigit(at[1])) {
            *at = ',';
        }
    }
    return changed;
}

static const char *resaved(const char *sheet, int way) {
    switch (way) {
    case 0:
        return sheet;
    case 1:
        return text("\xef\xbb\xbf%s", replaced(sheet, "\n", "\r\n"));
    case 2:
        return continental(sheet);
    case 3:
        return text("Grades, spring term\n\n%s,,,\n", replaced(sheet, "\n", "\n\n"));
    case 4:
        return text("sep=;\r%s", replaced(continental(sheet), "\n", "\r"));
    default:
        return replaced(g_strchomp(text("%s", sheet)), "Cat",
                        "Ren\xe9"
                        "e");
    }
}

TEST(fills_its_column_however_the_export_was_saved) {
    for (int way = 0; way < 6; way++) {
        Filled canvas = fill(from_canvas(), resaved(read_file("tests/data/canvas.csv"), way),
                             "--column=pathfinding", NULL);
        assert_string_equal(canvas.sheet, resaved(canvas_filled(), way));
        assert_contains(canvas.said, "(103), left blank");
        Filled moodle =
            fill(from_moodle(), resaved(read_file("tests/data/moodle.csv"), way), NULL, NULL);
        assert_string_equal(moodle.sheet, resaved(moodle_filled(), way));
    }
}

TEST(reads_a_moodle_sheet_in_another_language) {
    const char *sheet = "ID;Name;Bewertung;Bestwertung\nTeilnehmer/in101;Ann Ash;;1.000,00\n";
    assert_contains(fill(from_moodle(), sheet, NULL, NULL).said,
                    "name its grade column with --column");
    assert_contains(fill(from_moodle(), sheet, "--column=Bewertung", NULL).sheet,
                    "Ann Ash;100;1.000,00");
}

TEST(gives_zero_only_to_a_blank_cell_of_one_who_sent_nothing) {
    Filled filled =
        fill(from_canvas(), read_file("tests/data/canvas.csv"), "--column=42", "--missing=zero");
    assert_string_equal(filled.sheet, replaced(canvas_filled(), "cat,A,,,", "cat,A,,0,"));

    const char *class = from_canvas();
    write_file(class, "cedarcat_103_9003_work.zip", "damaged");
    write_file(class, "damsondan_104_9004_answers.yaml", BOB);
    write_file(class, "elmeve_105_9005_answers.yaml", BOB);
    char *out = text("%s/out", new_folder());
    Run run = PATHGRADE("batch", class, "--out", out, "--gradebook=tests/data/canvas.csv",
                        "--column=42", "--missing=zero", "--replace");
    assert_string_equal(after_import(read_file("tests/data/canvas.csv"),
                                     read_file(text("%s/upload.csv", out)), "--column=42"),
                        canvas_filled());
    assert_contains(run.out, "Cedar, Cat (103) has no score");
    assert_contains(run.out, "Damson, Dan (104) is excused");
    assert_contains(run.out, "not in the gradebook: elmeve, id 105");
}

TEST(matches_ids_only_within_their_own_system) {
    const char *sheet = read_file("tests/data/canvas.csv");
    Filled crossed = fill(from_moodle(), sheet, "--column=42", "--missing=zero");
    assert_string_equal(crossed.sheet, sheet);
    assert_contains(crossed.said, "0 of 4 lines filled");
    assert_contains(fill(class_of("ANN/", "typo/"), sheet, "--column=42", "--missing=zero").said,
                    "check before you upload");
    assert_string_equal(fill(class_of("ANN/", "32/"), sheet, "--column=42", NULL).sheet,
                        canvas_filled());
}

TEST(a_teams_number_is_not_taken_for_a_students) {
    const char *class = class_of("Red_102_assignsubmission_file/", "Blue_7_assignsubmission_file/");
    const char *sheet = "Identifier,Full name,Group,Grade,Maximum Grade\n"
                        "Participant 101,Ann Ash,Red,,100\nParticipant 102,Bob Birch,Blue,,100\n";
    assert_string_equal(fill(class, sheet, NULL, NULL).sheet,
                        replaced(replaced(sheet, "Red,", "Red,10"), "Blue,", "Blue,5"));
    assert_contains(fill(class, read_file("tests/data/moodle.csv"), NULL, NULL).said,
                    "not entered: Red seems to be a team");
}

TEST(fills_blackboards_gradebook_in_either_encoding) {
    const char *class = class_of("Quiz 3_ann_attempt_2026-04-26-10-00-00_",
                                 "Quiz 3_bob2_attempt_2026-04-26-10-00-00_");
    const char *sheet =
        "\"Last Name\"\t\"First Name\"\t\"Username\"\t\"Total [Total Pts: up to 30 Score] "
        "|1\"\t\"Quiz 3 [Total Pts: 10] |664617\"\t"
        "\"Grading Notes\"\t\"Notes Format\"\t\"Feedback to Learner\"\t\"Feedback Format\"\r\n"
        "\"Ash\"\t\"Zo\xc3\xab\"\t\"ann\"\t\"5\"\t\"Needs "
        "Grading\"\t\"mine\"\t\t\t\r\n\"Birch\"\t\"Bob\"\t\"bob2\"\t\"5\"\t\t\t\t\t\r\n";
    assert_contains(fill(class, replaced(sheet, "\t", ","), NULL, NULL).sheet,
                    "\"bob2\",\"5\",0.5,");

    char *folder = new_folder();
    char *wide = text("%s/export.xls", folder);
    COMMAND((Launch){0}, "iconv", "-f", "UTF-8", "-t", "UTF-16", "-o", wide,
            write_file(folder, "plain", sheet));
    PATHGRADE("batch", class, "--out", text("%s/out", folder), "--gradebook", wide,
              "--column=quiz 3");

    const char *upload = read_file(text("%s/out/upload.csv", folder));
    assert_contains(upload, "\"Username\",\"Quiz 3 [Total Pts: 10] |664617\",\"Grading Notes\"");
    assert_contains(
        upload,
        "\"Zo\xc3\xab\",\"ann\",\"1\",\"mine\",\"\",\"[pathgrade] <br>Recorded score: 10/100");
    assert_false(g_file_test(text("%s/out/gradebook.csv", folder), G_FILE_TEST_EXISTS));
}

TEST(a_no_break_space_does_not_hide_the_maximum) {
    const char *sheet =
        replaced(read_file("tests/data/canvas.csv"), "Points Possible", "Points\xc2\xa0Possible");
    assert_contains(fill(from_canvas(), sheet, "--column=Pathfinding", NULL).sheet, "7.50,2.5,");
}

TEST(a_roster_maps_names_and_groups_to_ids) {
    const char *sheet = read_file("tests/data/canvas.csv");
    const char *class = class_of("red team/", "blue team/");
    const char *roster = write_file(new_folder(), "roster.csv",
                                    "folder;id\nRed Team;101;cat\nblue team;102\ngreen team;104\n");
    Filled filled = fill(class, sheet, "--column=42", text("--roster=%s", roster));
    assert_string_equal(filled.sheet, replaced(canvas_filled(), "cat,A,,,", "cat,A,,2.5,"));
    assert_contains(filled.said, "roster.csv:4: \"green team\" is no submission");

    roster = write_file(new_folder(), "roster.csv", "red team,101\nblue team,ann\n");
    filled = fill(class, sheet, "--column=42", text("--roster=%s", roster));
    assert_string_equal(filled.sheet, sheet);
    assert_contains(filled.said, "both red team and blue team match");
}

TEST(refuses_a_sheet_that_could_be_misread) {
    const char *sheet = read_file("tests/data/canvas.csv");
    const char *cases[][3] = {
        {sheet, NULL, "sheet.csv:1: more than one column could take the scores"},
        {sheet, "--column=Exam", "\"Essay (41)\", \"Pathfinding (42)\""},
        {sheet, "--column=Current Score", "sheet.csv:2: the maximum of"},
        {replaced(sheet, "25.00", "\"1,000\""), "--column=42", "sheet.csv:2: the maximum of"},
        {replaced(sheet, "8.00", "8,00"), "--column=42", "sheet.csv:4: this row has more cells"},
        {replaced(sheet, ",103,", ",1.03E+02,"), "--column=42",
         "sheet.csv:5: a spreadsheet has turned the id"},
        {replaced(sheet, "Dan\"", "Dan"), "--column=42",
         "sheet.csv:6: the quotation marks in this row"},
        {"name,mark\nAnn,1\n", NULL, "sheet.csv:1: no row has Canvas's headers"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Filled filled = fill(from_canvas(), cases[i][0], cases[i][1], NULL);
        assert_contains(filled.said, cases[i][2]);
        assert_int_equal(filled.run.status, 2);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fills_its_column_however_the_export_was_saved),
        cmocka_unit_test(reads_a_moodle_sheet_in_another_language),
        cmocka_unit_test(gives_zero_only_to_a_blank_cell_of_one_who_sent_nothing),
        cmocka_unit_test(matches_ids_only_within_their_own_system),
        cmocka_unit_test(a_teams_number_is_not_taken_for_a_students),
        cmocka_unit_test(fills_blackboards_gradebook_in_either_encoding),
        cmocka_unit_test(a_no_break_space_does_not_hide_the_maximum),
        cmocka_unit_test(a_roster_maps_names_and_groups_to_ids),
        cmocka_unit_test(refuses_a_sheet_that_could_be_misread),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
