#include "course/verify.h"

#include "base/c_source.h"
#include "base/checklist.h"
#include "base/file.h"
#include "base/text.h"
#include "base/yaml.h"
#include "course/rivals.h"
#include "course/template.h"
#include "grade/course_faults.h"
#include "grade/grade.h"
#include "kinds/kind.h"
#include "kinds/maps.h"
#include "model/lessons.h"
#include "submission/folder.h"

#include <string.h>

static void check_points(const Course *course, GPtrArray *list) {
    int sum = course_points(course);
    if (course->total < 0) {
        checklist_add(list, CHECK_WARNING,
                      "the points add up to %d, and course.yaml has no \"total\" to check that by",
                      sum);
    } else if (sum == course->total) {
        checklist_add(list, CHECK_OK, "the points add up to %d", sum);
    } else {
        checklist_add(list, CHECK_FAILED,
                      "the points add up to %d, but \"total\" in course.yaml is %d", sum,
                      course->total);
    }
}

static void check_quiz(const Course *course, GPtrArray *list) {
    if (course->questions->len == 0) {
        return;
    }

    checklist_add(list, course->has_key ? CHECK_OK : CHECK_FAILED, "%s",
                  course->has_key ? "the key answers every question of the quiz, and no other"
                                  : "the quiz has no key: reference/answers.yaml is missing");
    for (guint i = 0; course->has_key && course->reveal_answers && i < course->questions->len;
         i++) {
        if (((const Question *)g_ptr_array_index(course->questions, i))->reason == NULL) {
            checklist_add(list, CHECK_WARNING,
                          "reference/reasons.yaml has no reason for question %u", i + 1);
        }
    }
}

static void check_names(const Scenario *scenario, GPtrArray *list) {
    const Graph *graph = ((const Problem *)g_ptr_array_index(scenario->problems, 0))->graph;
    g_autoptr(GHashTable) seen = text_table_new();
    for (int node = 0; graph->cells == NULL && node < graph->node_count; node++) {
        g_autofree char *name = graph_node_name(graph, node);
        if (!g_hash_table_add(seen, g_utf8_casefold(name, -1))) {
            checklist_add(
                list, CHECK_WARNING,
                "%s: \"%s\" is a node of its own, and differs from another only in letter case",
                scenario->file, name);
            return;
        }
    }
}

/* Whether the course has searches, and this scenario runs none of them. */
static bool is_idle(const Course *course, const Scenario *scenario) {
    g_autoptr(GPtrArray) searches = exercises_on_graphs(course->exercises);
    FOR_EACH (Exercise, search, searches) {
        if (scenario_runs(scenario, search)) {
            return false;
        }
    }
    return searches->len > 0;
}

static void check_scenarios(const Course *course, GPtrArray *list) {
    int files = 0;

    FOR_EACH (char, path, course->unread) {
        checklist_add(list, CHECK_WARNING, "%s is not run: a scenario's name ends in .yaml", path);
    }

    FOR_EACH (Scenario, scenario, course->scenarios) {
        if (scenario_is_generated(scenario)) {
            continue;
        }

        files++;
        check_names(scenario, list);
        if (is_idle(course, scenario)) {
            checklist_add(list, CHECK_WARNING,
                          "%s is not run: the course has none of its exercises", scenario->file);
        }
    }
    scenarios_check(course, course->scenarios, list, NULL);

    checklist_add(list, CHECK_OK, "%d scenario file%s loaded, and each expected cost is true",
                  files, text_plural(files));
}

static void check_marks_in(const Course *course, const char *file, GPtrArray *list) {
    g_autofree char *path = g_build_filename(course->folder, file, NULL);
    g_autoptr(GBytes) bytes = file_read(path, YAML_MOST_BYTES, LINKS_FOLLOWED, NULL);
    g_auto(GStrv) lines = g_strsplit(bytes != NULL ? g_bytes_get_data(bytes, NULL) : "", "\n", -1);
    for (int i = 0; lines[i] != NULL; i++) {
        if (strstr(lines[i], TEMPLATE_MARK) != NULL) {
            checklist_add(list, CHECK_WARNING, "%s:%d still says " TEMPLATE_MARK, file, i + 1);
        }
    }
}

/* What `pathgrade new` left for the instructor to write, among the files that students read. */
static void check_marks(const Course *course, GPtrArray *list) {
    static const char *const files[][2] = {
        {"exercises/", ".c"}, {"exercises/include/", ".h"}, {"exercises/tests/", "_test.c"}};
    check_marks_in(course, "exercises/course.yaml", list);
    FOR_EACH (Exercise, exercise, course->exercises) {
        for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
            g_autofree char *file = g_strconcat(files[i][0], exercise->name, files[i][1], NULL);
            check_marks_in(course, file, list);
        }
    }
}

/* The first group of each match. */
static GPtrArray *names_in(GBytes *source, const char *pattern) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    GPtrArray *names = texts_new();

    g_regex_match(regex, g_bytes_get_data(source, NULL), 0, &match);
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        if (!texts_hold(names, name)) {
            texts_add(names, "%s", name);
        }
    }
    return names;
}

static void check_suite(const Exercise *exercise, GBytes *suite, GPtrArray *list) {
    if (suite == NULL) {
        return;
    }

    g_autoptr(GPtrArray) listed = texts_new();
    g_autoptr(GPtrArray) written = names_in(suite, "^TEST\\((\\w+)\\)");
    c_source_list_tests(suite, listed);
    FOR_EACH (char, name, written) {
        if (!texts_hold(listed, name)) {
            checklist_add(list, CHECK_WARNING, "%s: the test %s never runs. List it in main",
                          exercise->name, name);
        }
    }

    g_autoptr(GPtrArray) ids = names_in(suite, "\\brule_out\\(\\s*\"([^\"]+)\"");
    FOR_EACH (char, id, ids) {
        if (lesson_find(exercise->course, id) == NULL) {
            checklist_add(list, CHECK_WARNING, "%s: %s has no lesson in exercises/lessons.yaml",
                          exercise->name, id);
        }
    }
}

static void check_folders_of_cases(const Course *course, const char *part, GPtrArray *list) {
    g_autofree char *tests = g_build_filename(course->folder, part, "tests", NULL);
    g_autoptr(GPtrArray) names = folder_list(tests, NULL);

    FOR_EACH (char, name, names) {
        g_autofree char *whole = g_build_filename(tests, name, NULL);
        g_auto(GStrv) owner = text_match("^(.*?)(_check)?$", name);
        if (g_file_test(whole, G_FILE_TEST_IS_DIR) && owner != NULL &&
            exercises_find(course->known, owner[1]) == NULL) {
            checklist_add(list, CHECK_WARNING, "%s/tests/%s/ is not run: no exercise has that name",
                          part, name);
        }
    }
}

static void check_budgets(const Course *course, GPtrArray *list) {
    FOR_EACH (Scenario, scenario, course->scenarios) {
        FOR_EACH (Exercise, search, course->exercises) {
            if (scenario_budget(scenario, search) != NULL &&
                search->points[CRITERION_EFFICIENCY] == 0) {
                checklist_add(
                    list, CHECK_WARNING,
                    "%s: the budget for %s counts for nothing. Give it \"efficiency\" points",
                    scenario->file, search->name);
            }
        }
    }
}

static Result *grade_part(const Grading *grading, const char *part, GError **error) {
    g_autofree char *folder = g_build_filename(grading->course->folder, part, NULL);
    g_autoptr(Submission) submission = submission_read(grading->course, folder, error);
    g_autoptr(Result) result =
        submission != NULL ? grade_submission(grading, submission, error) : NULL;

    if (result == NULL) {
        return NULL;
    }

    FOR_EACH (ExerciseResult, exercise, result->exercises) {
        if (exercise->status == STATUS_ERROR) {
            return fail_system(error, "%s", exercise->error);
        }
    }
    return g_steal_pointer(&result);
}

/* A line may also be one that only saves time, so this is for a person to judge. */
static void check_strength(const ExerciseResult *graded, GPtrArray *list) {
    const char *name = graded->exercise->name;
    if (graded->edits_tried == 0) {
        return;
    }

    guint lines = graded->uncaught->len;
    if (lines == 0) {
        checklist_add(list, CHECK_OK, "%s: its cases catch all %d edits to the reference", name,
                      graded->edits_tried);
        return;
    }

    checklist_add(list, CHECK_OK,
                  "%s: of %d edits to the reference, its cases miss those on %u line%s. Add a case "
                  "for each that matters:",
                  name, graded->edits_tried, lines, text_plural(lines));
    FOR_EACH (char, line, graded->uncaught) {
        checklist_add(list, CHECK_NOTE, "reference/%s", line);
    }
}

static bool check_part(const Grading *grading, const char *part, Status wanted, GPtrArray *list,
                       GError **error) {
    g_autoptr(Result) result = grade_part(grading, part, error);
    if (result == NULL) {
        return false;
    }

    int score = result_score(result);
    int most = result_max_score(result);

    /* The key holds no traces. That it answers all else was checked when it was read. */
    if (wanted == STATUS_PASSED && score != SCORE_UNKNOWN &&
        questions_need_student(grading->course->questions)) {
        score += result->quiz.max_score - result->quiz.score;
    }

    if (score == (wanted == STATUS_PASSED ? most : 0)) {
        checklist_add(list, CHECK_OK, "%s/ scores %d of %d", part, score, most);
    } else {
        checklist_add(list, CHECK_FAILED, "%s/ scores %d of %d, and must score %s", part, score,
                      most, wanted == STATUS_PASSED ? "them all" : "nothing");
    }

    FOR_EACH (ExerciseResult, exercise, result->exercises) {
        const char *name = exercise->exercise->name;
        const char *file = exercise->exercise->file;
        check_strength(exercise, list);
        if (wanted == STATUS_PASSED && exercise->dropped_check != NULL) {
            checklist_add(list, CHECK_FAILED, "%s", exercise->dropped_check);
        }
        if (wanted == STATUS_PASSED &&
            (exercise->status == STATUS_NOT_STARTED || exercise->status == STATUS_MISSING)) {
            checklist_add(list, CHECK_FAILED, "reference/%s is \"%s\". Write your solution there",
                          file, STATUS_NAMES[exercise->status]);
        } else if (exercise->status != wanted) {
            bool harmless = wanted == STATUS_NOT_STARTED && exercise->status == STATUS_FAILED &&
                            exercise_result_score(exercise) == 0;
            checklist_add(list, harmless ? CHECK_WARNING : CHECK_FAILED,
                          "%s/%s is \"%s\". See: pathgrade grade %s --only %s --staff", part, file,
                          STATUS_NAMES[exercise->status], result->submission, name);
        } else if (exercise->warnings != NULL) {
            checklist_add(list, CHECK_WARNING, "%s/%s compiles with warnings", part, file);
        }
    }

    return true;
}

static bool check_searches_differ(const Grading *grading, GPtrArray *checklist, GError **error) {
    g_autoptr(GPtrArray) searches = exercises_on_graphs(grading->course->exercises);
    FOR_EACH (Exercise, search, searches) {
        if (!maps_of(search)->check_is_distinct(grading, search, checklist, error)) {
            return false;
        }
    }
    return true;
}

static void tell_course_fault(const Exercise *exercise, const char *name, GPtrArray *list) {
    static const char leak_at[] = GIVEN_LEAK " at ";
    if (!g_str_has_prefix(name, leak_at) && !g_str_equal(name, GIVEN_LEAK)) {
        checklist_add(list, CHECK_WARNING,
                      "%s: the given %s misuses memory, with the reference too. That costs no "
                      "student anything, but mend it if you can",
                      exercise->name, name);
    } else if (g_str_has_prefix(name, leak_at)) {
        checklist_add(list, CHECK_WARNING,
                      "%s: what is allocated through the given %s is never freed, with the "
                      "reference too. So no student pays for a leak under that line",
                      exercise->name, name + strlen(leak_at));
    }
}

static bool check_own_files(const Grading *grading, GPtrArray *list, GError **error) {
    FOR_EACH (Exercise, exercise, grading->course->exercises) {
        const Kind *kind = exercise->kind;
        if (kind->verify != NULL && !kind->verify(grading, exercise, list, error)) {
            return false;
        }

        g_autoptr(GPtrArray) faults = course_faults_find(grading, exercise, error);
        if (faults == NULL) {
            return false;
        }
        FOR_EACH (char, name, faults) {
            tell_course_fault(exercise, name, list);
        }
    }
    return true;
}

/* An exercise whose answers are all written down may do without a solution. */
static bool check_reference(const Grading *grading, GPtrArray *list, GError **error) {
    const Course *course = grading->course;
    g_autoptr(GPtrArray) parts = g_ptr_array_new();
    if (course->questions->len > 0) {
        g_ptr_array_add(parts, QUIZ_NAME);
    }

    FOR_EACH (Exercise, exercise, course->exercises) {
        if (exercise->needs_no_solution && exercise_solution_file(exercise) == NULL) {
            checklist_add(list, CHECK_OK,
                          "%s has no solution, and needs none: each case has its answer",
                          exercise->name);
        } else {
            g_ptr_array_add(parts, (char *)exercise->name);
        }
    }

    if (parts->len > 0 && !course->has_reference) {
        checklist_add(list, CHECK_FAILED,
                      "there is no reference/, so nothing shows that full marks can be had");
    }

    Grading narrowed = *grading;
    narrowed.only = parts;
    return parts->len == 0 || !course->has_reference ||
           check_part(&narrowed, "reference", STATUS_PASSED, list, error);
}

bool verify_course(const Grading *grading, GPtrArray *checklist, GError **error) {
    const Course *course = grading->course;
    Grading thorough = *grading;
    thorough.tries_edits = true;

    check_points(course, checklist);
    check_quiz(course, checklist);
    check_scenarios(course, checklist);
    check_budgets(course, checklist);
    check_marks(course, checklist);
    check_folders_of_cases(course, "exercises", checklist);
    check_folders_of_cases(course, "reference", checklist);
    FOR_EACH (Exercise, exercise, course->exercises) {
        check_suite(exercise, exercise->suite, checklist);
        check_suite(exercise, exercise->hidden_suite, checklist);
    }

    if (!check_own_files(&thorough, checklist, error) ||
        !check_reference(&thorough, checklist, error) ||
        !check_part(&thorough, "exercises", STATUS_NOT_STARTED, checklist, error)) {
        return false;
    }

    /* These say little while the reference itself is wrong. */
    return !checklist_passed(checklist) || (check_searches_differ(grading, checklist, error) &&
                                            check_wrong_programs(grading, checklist, error));
}
