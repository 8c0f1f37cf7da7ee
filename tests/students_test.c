/* Grades the programs in tests/corpus/students/, under the course's seed or the one given as an
 * argument, and checks them against the index there. */
#include "base/each.h"
#include "base/text.h"
#include "support/support.h"

static const char *seed = COURSE_SEED;

typedef struct {
    const char *name;
    const char *exercise;
    int least_percent;
    int most_percent;
    char **ids;
    const char *says;
    const char
        *folder; /* shared with programs for other exercises, so valgrind starts less often */
} Student;

static Student student_from(const char *line) {
    char **cells = keep(g_strsplit(line, "|", -1), (GDestroyNotify)g_strfreev);
    require(g_strv_length(cells) == 5, "not five cells: %s", line);
    for (int i = 0; i < 5; i++) {
        g_strstrip(cells[i]);
    }

    char *path = files_matching(text("tests/corpus/students/%s/*.c", cells[0]))->pdata[0];
    return (Student){.name = cells[0],
                     .exercise = replaced(strrchr(path, '/') + 1, ".c", ""),
                     .least_percent = (int)strtol(cells[1], NULL, 10),
                     .most_percent = (int)strtol(cells[2], NULL, 10),
                     .ids = keep(g_strsplit(cells[3], " ", -1), (GDestroyNotify)g_strfreev),
                     .says = cells[4]};
}

static void put_in_a_folder(Student *student, GPtrArray *folders) {
    char *file = text("%s.c", student->exercise);
    guint number = 0;
    while (number < folders->len &&
           g_file_test(text("%s/%s", (char *)folders->pdata[number], file), G_FILE_TEST_EXISTS)) {
        number++;
    }
    if (number == folders->len) {
        g_ptr_array_add(folders, new_folder());
    }

    student->folder = folders->pdata[number];
    write_file(student->folder, file,
               read_file(text("tests/corpus/students/%s/%s", student->name, file)));
}

static void assert_as_indexed(const Student *student, json_t *graded) {
    char *label = text("%s, seed %s: %s", student->name, seed,
                       json_text(json_object_get(graded, "findings")));
    double percent = 100.0 * int_at(graded, "score") / int_at(graded, "max_score");
    require(percent >= student->least_percent && percent <= student->most_percent, "%.0f%% for %s",
            percent, label);
    require(student->most_percent - student->least_percent <= 40,
            "%s has a band that tests nothing", student->name);
    assert_losses_add_up(graded);
    require(contains(json_text(graded), student->says), "\"%s\" is not said of %s", student->says,
            label);

    const char *const *ids = (const char *const *)student->ids;
    GPtrArray *found = finding_ids(graded);
    FOR_EACH (char, id, found) {
        require(g_strv_contains(ids, id) || g_strv_contains(ids, "..."), "%s for %s", id, label);
    }
    for (const char *const *id = ids; *id != NULL; id++) {
        if (**id == '!') {
            require(!texts_hold(found, *id + 1), "%s for %s", *id + 1, label);
        } else {
            require(g_str_equal(*id, "...") || texts_hold(found, *id), "no %s for %s", *id, label);
        }
    }
}

static void assert_cases_fail_again(const Student *student, json_t *graded, const char *course) {
    json_t *findings = json_object_get(graded, "findings");

    for (size_t i = 0; i < json_array_size(findings); i++) {
        json_t *finding = json_array_get(findings, i);
        const char *yaml = json_string_value(json_object_get(finding, "counterexample"));
        const char *id = string_at(finding, "id");
        if (yaml == NULL) {
            continue;
        }

        Run again = GRADE(student->folder, "--course", course, "--only", student->exercise,
                          "--scenario", write_file(new_folder(), "case.yaml", yaml));
        require(texts_hold(finding_ids(exercise_in(again, student->exercise)), id),
                "%s does not get %s again from:\n%s", student->name, id, yaml);
    }
}

TEST(each_program_gets_what_the_index_asks_for) {
    g_auto(GStrv) lines = g_strsplit(read_file("tests/corpus/students/index.txt"), "\n", -1);
    g_autoptr(GPtrArray) students = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) folders = g_ptr_array_new();
    for (char **line = lines; *line != NULL; line++) {
        if (g_ascii_isalnum(**line)) {
            Student student = student_from(*line);
            put_in_a_folder(&student, folders);
            g_ptr_array_add(students, g_memdup2(&student, sizeof student));
        }
    }
    assert_int_equal(students->len, files_matching("tests/corpus/students/*/")->len);

    const char *course = course_with_seed(seed);
    FOR_EACH (char, folder, folders) {
        Run run = GRADE(folder, "--course", course);
        FOR_EACH (Student, student, students) {
            if (student->folder != folder) {
                continue;
            }

            json_t *graded = exercise_in(run, student->exercise);
            assert_as_indexed(student, graded);
            /* It takes a valgrind for each, so one seed has to do. */
            if (g_str_equal(seed, "1")) {
                assert_cases_fail_again(student, graded, course);
            }
        }
    }
}

int main(int count, char **arguments) {
    seed = count > 1 ? arguments[1] : seed;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_program_gets_what_the_index_asks_for),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
