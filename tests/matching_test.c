/* No grade lands on another student's line, whatever the names, teams and ids. The downloads are
 * named as Canvas and Moodle name them, and each submission's score is its own number. */
#include "base/each.h"
#include "base/text.h"
#include "class/lms/download.h"
#include "class/lms/fill.h"
#include "submission/upload.h"
#include "support/support.h"

enum { TRIALS = 400, STUDENTS = 8, TEAMS = 4 };

static const char *const NAMES[] = {"Ann Ash",
                                    "Ash Ann",
                                    "ann ash",
                                    "Bob O'Birch",
                                    "Zo\xc3\xab Ng",
                                    "Zoe Ng",
                                    "Team 1",
                                    "Cat_Cedar",
                                    "\xe5\xbc\xa0\xe4\xbc\x9f",
                                    "\xe6\x9d\x8e\xe5\xa8\x9c",
                                    "=Dan",
                                    "Late Lee",
                                    "Eve 101"};
static const char *const TEAM_NAMES[] = {
    "Team_1", "Team 1", "Team_101", "Team_102_103", "Ann & Bob", "Ann  Bob", "101",          "0101",
    "A/B",    "AB",     "<b>",      "Ash",          "Red",       "red",      "Default group"};
static const char *const FILES[] = {"answers.yaml", "102_answers.yaml", "103_9001_answers.yaml",
                                    "hw.zip"};

#define PICK(random, list) ((list)[g_rand_int_range(random, 0, G_N_ELEMENTS(list))])

typedef struct {
    bool is_moodle;
    bool in_teams;
    const char *names[STUDENTS];
    int teams[STUDENTS];
    const char *team_names[TEAMS];
    int work[STUDENTS]; /* the number of the submission that is theirs, or 0 */
    const char *download;
} World;

static char *without(const char *name, const char *pattern) {
    g_autoptr(GRegex) dropped = g_regex_new(pattern, 0, 0, NULL);
    return keep(g_regex_replace_literal(dropped, name, -1, 0, "", 0, NULL), g_free);
}

/* Students' ids are 101 and up, and so are Moodle's teams'. */
static void hand_in(const World *world, GRand *random, int student, int number) {
    int team = world->teams[student];
    const char *name = world->in_teams ? world->team_names[team] : world->names[student];
    const char *path = NULL;

    if (world->is_moodle) {
        const char *id = g_str_equal(name, "Default group")
                             ? ""
                             : text("_%d", 101 + (world->in_teams ? team : student));
        path = text("%s%s_assignsubmission_file/answers.yaml",
                    g_strdelimit(without(name, "[&<>\"'/]"), "_", ' '), id);
    } else {
        g_autofree char *lower = g_utf8_strdown(without(name, "\\W"), -1);
        path = text("%s%s_%d_%d_%s", lower, g_rand_boolean(random) ? "_LATE" : "", 101 + student,
                    9001 + student, PICK(random, FILES));
    }
    write_file(world->download, path, text("%d", number));
}

static World random_world(GRand *random) {
    World world = {.is_moodle = g_rand_boolean(random),
                   .in_teams = g_rand_boolean(random),
                   .download = new_folder()};
    int first_name = g_rand_int_range(random, 0, G_N_ELEMENTS(TEAM_NAMES));
    int work_of_team[TEAMS] = {0};
    bool sends[TEAMS];
    for (int team = 0; team < TEAMS; team++) {
        world.team_names[team] = TEAM_NAMES[(size_t)(first_name + team) % G_N_ELEMENTS(TEAM_NAMES)];
        sends[team] = g_rand_int_range(random, 0, 4) > 0;
    }

    for (int student = 0; student < STUDENTS; student++) {
        int team = world.teams[student] =
            student < TEAMS ? TEAMS - 1 - student : g_rand_int_range(random, 0, TEAMS);
        world.names[student] = PICK(random, NAMES);
        if (world.in_teams && work_of_team[team] != 0) {
            world.work[student] = work_of_team[team];
        } else if (sends[team]) {
            work_of_team[team] = world.work[student] = student + 1;
            hand_in(&world, random, student, student + 1);
        }
    }
    return world;
}

static Gradebook *sheet_of(const World *world, bool shows_groups) {
    char *sheet = text("%s", world->is_moodle ? "Identifier,Full name,Group,Grade,Maximum Grade\n"
                                              : "Student,ID,Section,Work (1)\n");
    for (int student = 0; student < STUDENTS; student++) {
        const char *group =
            world->in_teams && shows_groups ? world->team_names[world->teams[student]] : "";
        sheet = world->is_moodle
                    ? text("%sParticipant %d,%s,%s,,100\n", sheet, 101 + student,
                           world->names[student], group)
                    : text("%s%s,%d,A,\n", sheet, world->names[student], 101 + student);
    }
    return gradebook_read(sheet_parse("sheet.csv", bytes_of(sheet), NULL), NULL, NULL);
}

/* Returns how many lines got their grade. */
static int check_world(const World *world, const Course *course, bool shows_groups) {
    g_autoptr(Class) class = download_read(course, world->download, NULL, NULL);
    if (class == NULL) {
        return 0;
    }

    g_autoptr(GPtrArray) rows = rows_new(class);
    FOR_EACH (Row, row, rows) {
        const Handin *handin = g_ptr_array_index(row->student->handins, 0);
        require(handin->uploads->len == 1, "the work of two was taken as that of %s",
                row->student->label);
        row->recorded.score = g_ascii_strtod(
            read_file(((const Upload *)g_ptr_array_index(handin->uploads, 0))->stored), NULL);
    }

    g_autoptr(Gradebook) book = sheet_of(world, shows_groups);
    GradebookRequest request = {.gradebook = book, .missing_is_zero = true};
    g_autoptr(Matches) matches = gradebook_match(&request, class, rows);
    g_autoptr(GPtrArray) remarks = texts_new();
    json_auto_t *sent = json_object();
    g_autoptr(GString) upload = gradebook_fill(&request, matches, 100, sent, remarks);
    g_autoptr(Gradebook) filled =
        gradebook_read(sheet_parse("upload.csv", bytes_of(upload->str), NULL), NULL, NULL);
    const GPtrArray *lines = filled != NULL ? filled->lines : NULL;

    int graded = 0;
    for (int student = 0; student < STUDENTS; student++) {
        const GradebookLine *line = g_ptr_array_index(book->lines, student);
        const char *grade = "";
        FOR_EACH (GradebookLine, other, lines) {
            grade =
                g_str_equal(other->id, line->id) ? sheet_cell(other->row, filled->column) : grade;
        }
        require(grade[0] == '\0' || g_str_equal(grade, text("%d", world->work[student])),
                "line %d should be %d:\n%s%s", student + 1, world->work[student], upload->str,
                COMMAND((Launch){0}, "grep", "-r", ".", world->download).out);
        graded += grade[0] != '\0' && world->work[student] != 0;
    }
    return graded;
}

TEST(no_grade_lands_on_another_students_line) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(Course) course = course_with_presets(".");
    int graded = 0;

    for (int trial = 0; trial < TRIALS; trial++) {
        World world = random_world(random);
        /* Without the groups, nothing could tell a team from a student of its name and number. */
        bool has_namesake = false;
        for (int student = 0; student < TEAMS; student++) {
            has_namesake |= g_str_equal(world.names[student], "Team 1");
        }
        graded += check_world(&world, course, has_namesake || g_rand_int_range(random, 0, 4) > 0);
    }

    /* Filling nothing would be safe too. */
    assert_true(is_share_of(graded, (long)TRIALS * STUDENTS, 45));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(no_grade_lands_on_another_students_line)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
