#include "run/workspace.h"

#include "base/file.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

static bool put_all(const char *folder, GHashTable *files, GError **error) {
    GHashTableIter files_left;
    void *name = NULL;
    void *bytes = NULL;
    g_hash_table_iter_init(&files_left, files);
    while (g_hash_table_iter_next(&files_left, &name, &bytes)) {
        if (!file_put(folder, name, bytes, 0644, error)) {
            return false;
        }
    }
    return true;
}

/* Windows and macOS let "helpers.h" find Helpers.h, so each file is there in lower case too. A
 * copy of a course header, in any case and in any folder, holds the course's text. */
static GHashTable *files_to_stage(const Workspace *workspace) {
    GHashTable *staged = file_table_new();
    GHashTableIter files_left;
    void *name = NULL;
    void *bytes = NULL;
    g_hash_table_iter_init(&files_left, workspace->submission->sources);
    while (g_hash_table_iter_next(&files_left, &name, &bytes)) {
        g_autofree char *lower = g_ascii_strdown(name, -1);
        g_autofree char *base = g_path_get_basename(lower);
        GBytes *official = g_hash_table_lookup(workspace->course->headers, base);
        GBytes *text = official != NULL ? official : bytes;
        g_hash_table_insert(staged, g_strdup(name), g_bytes_ref(text));
        if (!g_hash_table_contains(workspace->submission->sources, lower)) {
            g_hash_table_insert(staged, g_steal_pointer(&lower), g_bytes_ref(text));
        }
    }
    return staged;
}

/* Code that was written in src/ reaches its headers as "../include/search.h". */
static bool make_source_folders(const Workspace *workspace, GHashTable *staged, GError **error) {
    g_autofree char *beside = g_build_filename(workspace->root, "include", NULL);
    g_autoptr(GList) names = g_hash_table_get_keys(staged);
    for (const GList *name = names; name != NULL; name = name->next) {
        g_autofree char *path = g_build_filename(workspace->sources, name->data, NULL);
        g_autofree char *folder = g_path_get_dirname(path);
        if (!g_file_test(folder, G_FILE_TEST_IS_DIR) &&
            !sandbox_make_folder(workspace->tools->sandbox, folder, false, error)) {
            return false;
        }
    }
    return symlink("sources/include", beside) == 0 ||
           fail_system(error, "cannot make %s: %s", beside, g_strerror(errno));
}

static bool stage(const Workspace *workspace, GError **error) {
    const Sandbox *sandbox = workspace->tools->sandbox;
    const Course *course = workspace->course;
    g_autofree char *include = g_build_filename(workspace->sources, "include", NULL);
    g_autoptr(GHashTable) staged = files_to_stage(workspace);
    return sandbox_make_folder(sandbox, workspace->root, false, error) &&
           sandbox_make_folder(sandbox, workspace->sources, false, error) &&
           sandbox_make_folder(sandbox, include, false, error) &&
           sandbox_make_folder(sandbox, workspace->suites, false, error) &&
           sandbox_make_folder(sandbox, workspace->made, true, error) &&
           make_source_folders(workspace, staged, error) &&
           put_all(workspace->sources, staged, error) && put_all(include, course->headers, error) &&
           put_all(workspace->suites, course->headers, error) &&
           put_all(workspace->suites, course->test_headers, error);
}

Workspace *workspace_new(const Toolchain *tools, const Course *course, const Submission *submission,
                         GError **error) {
    g_autoptr(Workspace) workspace = g_new0(Workspace, 1);
    workspace->tools = tools;
    workspace->course = course;
    workspace->submission = submission;
    /* Names of one length put the stack at one address, so wild reads repeat from run to run. */
    workspace->root =
        g_strdup_printf("%s/%08x%08x", tools->scratch, g_random_int(), g_random_int());
    workspace->sources = g_build_filename(workspace->root, "sources", NULL);
    workspace->suites = g_build_filename(workspace->root, "suites", NULL);
    workspace->made = g_build_filename(workspace->root, "made", NULL);
    return stage(workspace, error) ? g_steal_pointer(&workspace) : NULL;
}

void workspace_free(Workspace *workspace) {
    folder_remove(workspace->root);
    g_free(workspace->root);
    g_free(workspace->sources);
    g_free(workspace->suites);
    g_free(workspace->made);
    g_free(workspace);
}

bool workspace_run_tool(const Workspace *workspace, const char *folder,
                        const char *const *arguments, ChildResult *result, GError **error) {
    const Limits *limits = &workspace->course->limits;
    const char *const readable[] = {workspace->tools->runtime, NULL};
    ChildSpec spec = {.arguments = arguments,
                      .folder = folder,
                      .writable = workspace->made,
                      .readable = readable,
                      .cpu_ms = limits->compile_cpu_ms,
                      .memory_mb = limits->compile_memory_mb};
    return child_run(workspace->tools->sandbox, spec, result, error);
}
