/* Grades every program in tests/corpus/, under the course's seed or the one given as an argument.
 */
#include "base/each.h"
#include "base/text.h"
#include "course/scenario_file.h"
#include "support/support.h"

static const char *seed = COURSE_SEED;

enum { MOST_OPERATIONS = 40 };

/* Only memcheck sees some of these, and their examples are not shrunk. */
static const char *const MEMORY_IDS[] = {
    "memory-leak",   "uninitialised-read", "use-after-free",   "heap-overrun",
    "array-overrun", "invalid-free",       "overlapping-copy", NULL};

typedef struct {
    const char *patch;
    const char *id;
    const char *exercise;
} Program;

/* Programs for different exercises share a submission, so that valgrind starts less often. */
typedef struct {
    const char *folder;
    bool needs_memcheck;
    int count;
    Program programs[11];
} Bundle;

/* Only gcc has nested functions. To clang such a file is no program at all. */
static bool is_beyond_the_compiler(const char *file) {
    return g_strcmp0(g_getenv("PATHGRADE_CC"), "clang") == 0 &&
           contains(read_file(file), "GNU nested function");
}

TEST(every_correct_program_gets_full_marks) {
    GPtrArray *folders = files_matching("tests/corpus/correct/*");
    GPtrArray *bases = files_matching("tests/corpus/wrong/bases/*");
    g_ptr_array_extend(folders, bases, NULL, NULL);
    const char *course = course_with_seed(seed);
    guint programs = 0;
    FOR_EACH (char, folder, folders) {
        Run run = GRADE(folder, "--course", course);
        GPtrArray *files = files_matching(text("%s/*.c", folder));
        FOR_EACH (char, file, files) {
            json_t *exercise = exercise_in(run, replaced(strrchr(file, '/') + 1, ".c", ""));
            if (is_beyond_the_compiler(file)) {
                finding_in(exercise, "compile-error");
                continue;
            }
            require(has_full_marks(exercise), "%s, seed %s: %s", file, seed,
                    json_text(json_object_get(exercise, "findings")));
        }
        programs += files->len;
    }
    assert_true(programs >= 30);
}

static bool has_room(const Bundle *bundle, const Program *program) {
    for (int i = 0; i < bundle->count; i++) {
        if (g_str_equal(bundle->programs[i].exercise, program->exercise)) {
            return false;
        }
    }
    return bundle->needs_memcheck == g_strv_contains(MEMORY_IDS, program->id);
}

static GPtrArray *bundle_wrong_programs(void) {
    GPtrArray *bundles =
        keep(g_ptr_array_new_with_free_func(g_free), (GDestroyNotify)g_ptr_array_unref);
    GPtrArray *patches = files_matching("tests/corpus/wrong/*/*.patch");
    assert_true(patches->len >= 50);
    FOR_EACH (char, patch, patches) {
        g_auto(GStrv) parts = g_strsplit(patch, "/", -1);
        Program program = {patch, text("%s", parts[3]),
                           text("%.*s", (int)strcspn(parts[4], "-."), parts[4])};
        Bundle *home = NULL;
        FOR_EACH (Bundle, bundle, bundles) {
            home = home == NULL && has_room(bundle, &program) ? bundle : home;
        }
        if (home == NULL) {
            home = g_new0(Bundle, 1);
            home->folder = new_folder();
            home->needs_memcheck = g_strv_contains(MEMORY_IDS, program.id);
            g_ptr_array_add(bundles, home);
        }
        apply_patch(patch, home->folder);
        home->programs[home->count++] = program;
    }
    return bundles;
}

/* The row of tests/corpus/rows.txt that lists the program, or else its mistake. */
static char *row_of(const Program *program) {
    const char *rows = read_file("tests/corpus/rows.txt");
    const char *names[] = {text("%s/%s", program->id, program->exercise), program->id};

    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_auto(GStrv) row = text_match(text("\\n(\\w+):[^:]*\\s%s\\s", names[i]), rows);
        if (row != NULL) {
            return text("%s", row[1]);
        }
    }
    require(false, "%s is not filed in rows.txt", program->patch);
}

static void assert_in_band(json_t *exercise, const Program *program) {
    const char *row = row_of(program);
    int score = int_at(exercise, "score");
    int most = int_at(exercise, "max_score");
    double percent = 100.0 * score / most;

    bool fits = (g_str_equal(row, "blemish") && score == most - 1) ||
                (g_str_equal(row, "edge") && percent >= 60 && percent <= 90) ||
                (g_str_equal(row, "heart") && percent >= 40 && percent <= 75) ||
                (g_str_equal(row, "another") && percent >= 25 && percent <= 40) ||
                (g_str_equal(row, "nothing") && score == 0);
    require(fits, "%s, seed %s: %d of %d is not in the band of %s", program->patch, seed, score,
            most, row);
    assert_losses_add_up(exercise);
}

static void assert_named(Run run, const Program *program) {
    json_t *exercise = exercise_in(run, program->exercise);
    json_t *findings = json_object_get(exercise, "findings");
    require(int_at(exercise, "score") < int_at(exercise, "max_score"), "%s passes under seed %s",
            program->patch, seed);
    for (size_t i = 0; i < json_array_size(findings); i++) {
        json_t *finding = json_array_get(findings, i);
        /* A mistake in logic may well lead to a true fault in memory too. */
        bool is_side_effect = g_str_equal(string_at(finding, "criterion"), "memory") &&
                              !g_strv_contains(MEMORY_IDS, program->id);
        require(is_side_effect || g_str_equal(string_at(finding, "id"), program->id),
                "%s, seed %s: %s", program->patch, seed, json_text(finding));
    }
    finding_in(exercise, program->id);
    assert_in_band(exercise, program);
}

/* A run has one container and whole priorities, so two mistakes cannot show in it. */
static bool needs_run(const Program *program) {
    return preset(program->exercise)->container != CONTAINER_NONE &&
           !g_str_equal(program->id, "pqueue-truncates-priorities") &&
           !g_str_equal(program->id, "containers-share-state");
}

static void assert_small_and_reproducible(Run run, const Program *program, const char *folder,
                                          bool reproduce) {
    json_t *findings = json_object_get(exercise_in(run, program->exercise), "findings");
    for (size_t i = 0; i < json_array_size(findings); i++) {
        json_t *finding = json_array_get(findings, i);
        if (maps_of(preset(program->exercise)) == NULL) {
            size_t count = json_array_size(json_object_get(finding, "operations"));
            require(count <= MOST_OPERATIONS && (count > 0 || !needs_run(program)),
                    "%s has a run of %zu operations", program->patch, count);
            continue;
        }
        char *path = write_file(folder, "case.yaml", string_at(finding, "counterexample"));
        g_autoptr(Scenario) scenario = scenario_load(path, presets(), NULL);
        require(scenario != NULL, "%s does not load", read_file(path));
        const Problem *problem = g_ptr_array_index(scenario->problems, 0);
        require(problem->graph->node_count <= 6, "%s:\n%s", program->patch, read_file(path));
        if (reproduce) {
            Run again =
                GRADE(folder, "--only", program->exercise, "--scenario", path, "--no-memcheck");
            finding_in(exercise_in(again, program->exercise), program->id);
        }
    }
}

TEST(every_wrong_program_gets_its_own_mistake_named) {
    GPtrArray *bundles = bundle_wrong_programs();
    const char *course = course_with_seed(seed);
    /* make test has no time for valgrind on mistakes in logic. The other seeds add it. */
    bool is_first = g_str_equal(seed, COURSE_SEED);
    FOR_EACH (Bundle, bundle, bundles) {
        Run run = GRADE(bundle->folder, "--course", course,
                        !is_first || bundle->needs_memcheck ? NULL : "--no-memcheck");
        for (int i = 0; i < bundle->count; i++) {
            assert_named(run, &bundle->programs[i]);
            if (!bundle->needs_memcheck) {
                assert_small_and_reproducible(run, &bundle->programs[i], bundle->folder, is_first);
            }
        }
    }
}

int main(int count, char **arguments) {
    seed = count > 1 ? arguments[1] : seed;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_correct_program_gets_full_marks),
        cmocka_unit_test(every_wrong_program_gets_its_own_mistake_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
