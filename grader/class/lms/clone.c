#include "class/lms/clone.h"

#include "base/text.h"
#include "submission/handin.h"
#include "submission/names.h"
#include "submission/uploads.h"

#include <string.h>

/* NULL if git fails. The clone's settings are the student's. The commands used here run nothing
 * that those name, unless they may fetch a missing object; and a pipe in place of a file would hold
 * them for ever. */
static char *ask_git(const char *folder, const char *const *words, const GPtrArray *paths) {
    g_autofree char *repository = g_build_filename(folder, ".git", NULL);
    if (!g_file_test(repository, G_FILE_TEST_IS_DIR)) {
        return NULL;
    }

    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "timeout", "10", "git", "-c", "core.quotePath=false", "-c",
                            "core.fsmonitor=false", "--git-dir", repository, NULL);
    g_strv_builder_addv(builder, (const char **)words);
    FOR_EACH (char, path, paths) {
        g_strv_builder_add(builder, path);
    }

    g_auto(GStrv) command = g_strv_builder_end(builder);
    char *environment[] = {"PATH=/usr/bin:/bin:/usr/local/bin", "GIT_ALLOW_PROTOCOL=none",
                           "GIT_NO_LAZY_FETCH=1", NULL};
    g_autofree char *output = NULL;
    int status = 1;
    g_spawn_sync(NULL, command, environment, G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL, NULL,
                 NULL, &output, NULL, &status, NULL);
    return status == 0 ? g_steal_pointer(&output) : NULL;
}

gint64 clone_commit_time(const char *folder) {
    g_autofree char *commit =
        ask_git(folder, (const char *[]){"cat-file", "commit", "HEAD", NULL}, NULL);
    g_auto(GStrv) time =
        commit != NULL ? text_match("\\ncommitter [^\\n]*> (\\d{1,11}) [-+]", commit) : NULL;
    return time != NULL ? g_ascii_strtoll(time[1], NULL, 10) : 0;
}

/* What may be graded, as git's patterns. A course's own headers arrive with later handouts. */
static GPtrArray *graded_paths(const Course *course) {
    GPtrArray *paths = texts_new();

    FOR_EACH (Exercise, exercise, course->exercises) {
        texts_add(paths, ":(top,icase,glob)**/*%s*.c", exercise->name);
        texts_add(paths, ":(top,icase,glob)**/%s", exercise->file);
        for (char **pattern = exercise->files; pattern != NULL && *pattern != NULL; pattern++) {
            texts_add(paths, ":(top,icase,glob)**/%s", *pattern);
        }
    }
    if (course->questions->len > 0) {
        texts_add(paths, ":(top,icase,glob)**/answers*");
    }
    texts_add(paths, ":(top,glob)**/*.h");
    texts_add(paths, ":(top,glob,exclude)**/exercises/include/**");
    texts_add(paths, ":(top,glob,exclude)**/exercises/tests/**");
    return paths;
}

static GPtrArray *files_of(const char *folder, const char *commit) {
    GPtrArray *files = uploads_new();
    g_autofree char *listing =
        ask_git(folder, (const char *[]){"ls-tree", "-r", "-l", "--full-tree", commit, NULL}, NULL);
    g_auto(GStrv) lines = g_strsplit(listing != NULL ? listing : "", "\n", HANDIN_MOST_ENTRIES);

    for (char **line = lines; *line != NULL && files->len < SUBMISSION_MOST_FILES; line++) {
        g_auto(GStrv) parts =
            text_match("^100\\d+ blob (\\w+) +(\\d{1,6})\\t([^.\"][^\\n]*)$", *line);
        bool is_work =
            parts != NULL && (name_is_source(parts[3]) || name_is_answers(path_name(parts[3])));
        char *bytes =
            is_work ? ask_git(folder, (const char *[]){"cat-file", "blob", parts[1], NULL}, NULL)
                    : NULL;
        if (bytes != NULL) {
            Upload *file = upload_new(parts[3]);
            file->bytes = g_bytes_new_take(bytes, strlen(bytes));
            g_ptr_array_add(files, file);
        }
    }
    return files;
}

/* The handout's own commit is on time too, and is no attempt. */
static bool holds_work(const Course *course, const GPtrArray *files) {
    FOR_EACH (Upload, file, files) {
        const char *role = name_role(course, path_name(file->path));
        if (role != NULL && exercises_find(course->exercises, role) != NULL &&
            upload_is_started(course, file)) {
            return true;
        }
    }
    return false;
}

void clone_add_attempts(Student *student, const Course *course, gint64 due) {
    Handin *latest = g_ptr_array_index(student->handins, 0);
    if (latest->time <= due) {
        return;
    }

    g_autoptr(GPtrArray) paths = graded_paths(course);
    g_autofree char *log = ask_git(
        student->clone,
        (const char *[]){"rev-list", "--timestamp", "--max-count=1000", "HEAD", "--", NULL}, paths);
    g_auto(GStrv) commits = g_strsplit(log != NULL ? g_strchomp(log) : "", "\n", -1);

    for (char **commit = commits; *commit != NULL; commit++) {
        char *hash = NULL;
        gint64 time = g_ascii_strtoll(*commit, &hash, 10);
        latest->time = commit == commits ? time : latest->time;
        if (time > due) {
            continue;
        }

        g_autoptr(GPtrArray) files =
            commit != commits ? files_of(student->clone, g_strstrip(hash)) : NULL;
        if (holds_work(course, files)) {
            g_ptr_array_extend_and_steal(student_handin(student, time)->uploads,
                                         g_steal_pointer(&files));
        }
        return;
    }
}
