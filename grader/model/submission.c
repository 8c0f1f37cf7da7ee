#include "model/submission.h"

#include "base/c_source.h"
#include "base/file.h"
#include "base/text.h"
#include "model/needed_files.h"

#include <string.h>

static void file_free(void *data) {
    SubmittedFile *file = data;
    g_free(file->name);
    g_bytes_unref(file->bytes);
    g_free(file->refusal);
    g_free(file);
}

Submission *submission_new(const char *folder) {
    Submission *submission = g_new0(Submission, 1);
    submission->folder = g_strdup(folder);
    submission->sources = tree_new();
    submission->misnamed = tree_new();
    submission->files = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, file_free);
    submission->ignored = texts_new();
    submission->choices = texts_new();
    return submission;
}

Submission *submission_of_solution(const Exercise *exercise) {
    Submission *files = submission_new("reference");
    tree_add_all(files->sources, "", exercise->solution);
    FOR_EACH_FILE (header, exercise->course->secret_headers) {
        tree_add(files->sources, header.path + strlen("reference/"), g_bytes_ref(header.bytes));
    }

    if (exercise->reference != NULL) {
        submission_add_file(files, exercise->name, exercise->file, exercise->reference, NULL);
    }
    return files;
}

void submission_free(Submission *submission) {
    g_free(submission->folder);
    g_tree_unref(submission->sources);
    g_tree_unref(submission->misnamed);
    g_hash_table_unref(submission->files);
    g_ptr_array_unref(submission->ignored);
    g_ptr_array_unref(submission->choices);
    g_free(submission);
}

void submission_add_file(Submission *submission, const char *role, const char *name, GBytes *bytes,
                         const char *refusal) {
    SubmittedFile *file = g_new(SubmittedFile, 1);
    *file = (SubmittedFile){g_strdup(name), bytes != NULL ? g_bytes_ref(bytes) : NULL,
                            g_strdup(refusal)};
    g_hash_table_insert(submission->files, (char *)role, file);

    if (bytes != NULL && !g_str_equal(role, QUIZ_NAME)) {
        tree_add(submission->sources, name, g_bytes_ref(bytes));
    }
}

const SubmittedFile *submission_file(const Submission *submission, const char *role) {
    static const SubmittedFile missing = {0};
    const SubmittedFile *file = g_hash_table_lookup(submission->files, role);
    return file != NULL ? file : &missing;
}

GPtrArray *submission_files_of(const Submission *submission, const Exercise *exercise) {
    const SubmittedFile *own = submission_file(submission, exercise->name);
    return needed_files(exercise, submission->sources, own->bytes != NULL ? own->name : NULL);
}

bool submission_is_stub(const Submission *submission, const Exercise *exercise) {
    g_autoptr(GPtrArray) names = submission_files_of(submission, exercise);

    FOR_EACH (char, name, names) {
        if (!c_source_is_stub(g_tree_lookup(submission->sources, name))) {
            return false;
        }
    }
    return true;
}

GPtrArray *submission_roles(const Course *course) {
    GPtrArray *roles = g_ptr_array_new();
    FOR_EACH (Exercise, exercise, course->known) {
        g_ptr_array_add(roles, (char *)exercise->name);
    }
    g_ptr_array_add(roles, QUIZ_NAME);
    return roles;
}

bool submission_mentions(const Submission *submission, const char *text) {
    FOR_EACH_FILE (file, submission->sources) {
        size_t size = 0;
        const char *source = g_bytes_get_data(file.bytes, &size);
        if (size > 0 && memmem(source, size, text, strlen(text)) != NULL) {
            return true;
        }
    }
    return false;
}

/* Tools give a name without its folders. Where two files have it, either would be a guess. */
static const char *only_file_named(const Submission *submission, const char *name) {
    const char *found = NULL;
    int count = 0;

    FOR_EACH_FILE (file, submission->sources) {
        if (g_str_equal(path_name(file.path), name)) {
            found = file.path;
            count++;
        }
    }
    return count == 1 ? found : NULL;
}

GBytes *submission_source(const Submission *submission, const char *file, const char **path) {
    file += g_str_has_prefix(file, "./") ? 2 : 0;
    const char *name =
        tree_holds(submission->sources, file) ? file : only_file_named(submission, path_name(file));
    if (name == NULL) {
        return NULL;
    }

    void *source = NULL;
    g_tree_lookup_extended(submission->sources, name, (void **)path, &source);
    return source;
}

GTree *submission_graded_files(const Submission *submission) {
    GTree *files = tree_new();
    tree_add_all(files, "", submission->sources);

    const SubmittedFile *answers = submission_file(submission, QUIZ_NAME);
    if (answers->bytes != NULL) {
        tree_add(files, answers->name, g_bytes_ref(answers->bytes));
    }
    return files;
}
