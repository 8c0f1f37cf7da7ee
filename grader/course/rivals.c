#include "course/rivals.h"

#include "base/checklist.h"
#include "base/text.h"
#include "grade/grade.h"
#include "kinds/kind.h"

#include <string.h>

/* The exercise with the longest name that the file's name begins with, or NULL. */
static const Exercise *exercise_of_file(const Course *course, const char *path) {
    g_autofree char *name = g_path_get_basename(path);
    const Exercise *found = NULL;
    FOR_EACH (Exercise, exercise, course->exercises) {
        size_t length = strlen(exercise->name);
        if (g_ascii_strncasecmp(name, exercise->name, length) == 0 &&
            !g_ascii_isalnum(name[length]) && (found == NULL || length > strlen(found->name))) {
            found = exercise;
        }
    }
    return found;
}

static Result *grade_alone(const Grading *grading, const Exercise *exercise, GBytes *source,
                           GError **error) {
    g_autoptr(Submission) submission = submission_new("reference/wrong");
    tree_add_all(submission->sources, "", exercise->solution);
    submission_add_file(submission, exercise->name, exercise->file, source, NULL);

    g_autoptr(GPtrArray) only = g_ptr_array_new();
    g_ptr_array_add(only, (char *)exercise->name);

    Grading narrowed = *grading;
    narrowed.only = only;
    return grade_submission(&narrowed, submission, error);
}

static bool check_wrong_program(const Grading *grading, TreeFile file, GPtrArray *checklist,
                                GError **error) {
    const Exercise *exercise = exercise_of_file(grading->course, file.path);
    if (exercise == NULL) {
        checklist_add(
            checklist, CHECK_FAILED,
            "%s is not run. Begin its name with an exercise's, as in NAME-forgets-the-start.c",
            file.path);
        return true;
    }

    g_autoptr(Result) result = grade_alone(grading, exercise, file.bytes, error);
    if (result == NULL) {
        return false;
    }

    const ExerciseResult *graded = g_ptr_array_index(result->exercises, 0);
    int score = exercise_result_score(graded);
    int most = exercise_result_max_score(graded);
    if (graded->status == STATUS_ERROR) {
        return fail_system(error, "%s", graded->error);
    }

    if (graded->status != STATUS_FAILED && graded->status != STATUS_PASSED) {
        checklist_add(checklist, CHECK_FAILED, "%s is \"%s\", so it tests nothing", file.path,
                      STATUS_NAMES[graded->status]);
    } else if (score == most) {
        checklist_add(checklist, CHECK_FAILED, "%s gets full marks. Add a %s that it fails",
                      file.path, exercise->kind->trial);
    } else {
        const Finding *first =
            graded->findings->len > 0 ? g_ptr_array_index(graded->findings, 0) : NULL;
        checklist_add(checklist, CHECK_OK, "%s scores %d of %d (%s)", file.path, score, most,
                      first != NULL ? first->id : "no finding");
    }
    return true;
}

bool check_wrong_programs(const Grading *grading, GPtrArray *checklist, GError **error) {
    g_autofree char *folder = g_build_filename(grading->course->folder, "reference", "wrong", NULL);
    g_autoptr(GTree) files = tree_new();
    if (g_file_test(folder, G_FILE_TEST_IS_DIR) &&
        !tree_add_copy(files, "reference/wrong", folder, error)) {
        return false;
    }

    FOR_EACH_FILE (file, files) {
        g_auto(GStrv) is_code = text_match("\\.c$", file.path);
        if (is_code != NULL && !check_wrong_program(grading, file, checklist, error)) {
            return false;
        }
    }
    return true;
}
