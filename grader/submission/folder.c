#include "submission/folder.h"

#include "base/file.h"
#include "base/text.h"
#include "submission/handin.h"
#include "submission/names.h"
#include "submission/uploads.h"

#include <string.h>

static bool holds_role(const Course *course, const char *folder, bool code_only) {
    g_autoptr(GPtrArray) names = folder_list(folder, NULL);
    FOR_EACH (char, name, names) {
        if ((name_role(course, name) != NULL || name_taker(course, name) != NULL) &&
            !(code_only && name_is_answers(name))) {
            return true;
        }
    }

    FOR_EACH (Exercise, exercise, course->exercises) {
        for (char **pattern = exercise->files; pattern != NULL && *pattern != NULL; pattern++) {
            g_autofree char *declared = path_folder(*pattern);
            g_autofree char *inner = g_build_filename(folder, declared, NULL);
            if (declared[0] != '\0' && g_file_test(inner, G_FILE_TEST_IS_DIR)) {
                return true;
            }
        }
    }
    return false;
}

bool folder_holds_submission(const Course *course, const char *folder) {
    return holds_role(course, folder, false);
}

Submission *submission_read(const Course *course, const char *folder, GError **error) {
    g_autofree char *shown = path_for_display(folder);
    g_autoptr(GPtrArray) uploads = uploads_new();
    if (!uploads_from_folder(uploads, shown, course_takes_folders(course) ? HANDIN_MOST_DEPTH : 1,
                             G_MAXUINT, error)) {
        return NULL;
    }
    return submission_assemble(course, shown, uploads, error);
}

char *submission_usual_folder(const Course *course, const char *folder) {
    g_autofree char *inner = g_build_filename(folder, "exercises", NULL);
    bool is_inside = !holds_role(course, folder, true) &&
                     !g_file_test(inner, G_FILE_TEST_IS_SYMLINK) &&
                     holds_role(course, inner, folder_holds_submission(course, folder));
    return path_for_display(is_inside ? inner : folder);
}

/* Looking deeper failed. Unless the usual folder holds code, the work may be in what was not read.
 */
static Submission *fall_back(const Course *course, const char *usual, const GError *cause,
                             GPtrArray *notes, GError **error) {
    if (cause->code != ERROR_INPUT || !holds_role(course, usual, true)) {
        g_propagate_error(error, g_error_copy(cause));
        return NULL;
    }

    texts_add(notes, "only %s was read: %s", usual, cause->message);
    return submission_read(course, usual, error);
}

/* The report lists these from the submission itself, so a note would repeat them. */
static bool is_told_already(const Submission *found, const char *choice) {
    return texts_hold(found->ignored, choice) || texts_hold(found->choices, choice);
}

Submission *submission_find(const Course *course, const Unpacker *unpacker, const char *folder,
                            GPtrArray *notes, GError **error) {
    g_autofree char *usual = submission_usual_folder(course, folder);
    g_autoptr(GPtrArray) uploads = uploads_new();
    g_autoptr(GPtrArray) choices = texts_new();
    bool listed =
        uploads_from_folder(uploads, folder, HANDIN_MOST_DEPTH, HANDIN_MOST_ENTRIES, NULL) &&
        uploads->len < HANDIN_MOST_ENTRIES;
    if (!listed) {
        return submission_read(course, usual, error);
    }

    g_autoptr(GError) cause = NULL;
    Submission *found = handin_submission(course, unpacker, uploads, NULL, choices, &cause);
    if (found == NULL) {
        return fall_back(course, usual, cause, notes, error);
    }

    g_autofree char *inside = g_strndup(found->folder, MAX(strlen(found->folder), 1) - 1);
    g_autofree char *whole = g_build_filename(folder, inside, NULL);
    g_autofree char *home = path_for_display(whole);
    FOR_EACH (char, choice, choices) {
        bool is_news =
            found->gathered || !g_str_equal(home, usual) || strstr(choice, WAS_LEFT_OUT) != NULL;
        if (is_news && !is_told_already(found, choice)) {
            texts_add(notes, "%s", choice);
        }
    }

    /* An archive is no place for an editor to open a file, or for the quiz to save one. */
    g_free(found->folder);
    found->folder = path_for_display(g_file_test(home, G_FILE_TEST_IS_DIR) ? home : folder);
    return found;
}

static bool holds_code(const Course *course, const Submission *submission) {
    FOR_EACH (Exercise, exercise, course->exercises) {
        if (submission_file(submission, exercise->name)->name != NULL) {
            return true;
        }
    }
    return false;
}

Submission *submission_from_archive(const Course *course, const Unpacker *unpacker,
                                    const char *path, GPtrArray *notes, GError **error) {
    g_autofree char *name = g_path_get_basename(path);
    if (!name_is_archive(name)) {
        return fail_input(error,
                          "%s is a file, and a submission is a folder, or an archive with a name "
                          "such as hw.zip. For one exercise, use --only",
                          path);
    }

    g_autoptr(GPtrArray) uploads = uploads_new();
    Upload *archive = upload_new(name);
    archive->stored = g_strdup(path);
    g_ptr_array_add(uploads, archive);

    g_autoptr(GPtrArray) choices = texts_new();
    Submission *found = handin_submission(course, unpacker, uploads, NULL, choices, error);
    if (found == NULL) {
        return NULL;
    }

    FOR_EACH (char, choice, choices) {
        if (!is_told_already(found, choice)) {
            texts_add(notes, "%s", choice);
        }
    }

    if (!holds_code(course, found)) {
        texts_add(notes, "%s holds no file that is named as an exercise", name);
    }

    g_free(found->folder);
    found->folder = path_for_display(path);
    return found;
}

static bool same_bytes(GBytes *left, GBytes *right) {
    return left == NULL || right == NULL ? left == right : g_bytes_equal(left, right);
}

/* Whether a file of `one` that is no exercise is missing from `other`, or differs there. */
static bool has_changed_helper(const Course *course, const Submission *one,
                               const Submission *other) {
    FOR_EACH_FILE (file, one->sources) {
        if (name_role(course, file.path) == NULL &&
            !same_bytes(file.bytes, g_tree_lookup(other->sources, file.path))) {
            return true;
        }
    }
    return false;
}

GPtrArray *submission_differences(const Course *course, const Submission *old,
                                  const Submission *new) {
    bool helper_changed =
        has_changed_helper(course, old, new) || has_changed_helper(course, new, old);

    GPtrArray *changed = g_ptr_array_new();
    g_autoptr(GPtrArray) roles = submission_roles(course);
    FOR_EACH (char, role, roles) {
        if ((helper_changed && !g_str_equal(role, QUIZ_NAME)) ||
            !same_bytes(submission_file(old, role)->bytes, submission_file(new, role)->bytes)) {
            g_ptr_array_add(changed, role);
        }
    }
    return changed;
}
