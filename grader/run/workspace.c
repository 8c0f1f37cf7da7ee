#include "run/workspace.h"

#include "base/file.h"
#include "base/text.h"
#include "run/flags.h"

#include <errno.h>
#include <unistd.h>

enum { MOST_EXCERPT_LINES = 24, LONGEST_EXCERPT_LINE = 240 };

/* Windows and macOS let "helpers.h" find Helpers.h, so each file is there in lower case too. A
 * copy of a course header, in any case and in any folder, holds the course's text. */
static GTree *student_files(const Workspace *workspace) {
    GTree *sources = workspace->submission->sources;
    GTree *staged = tree_new();
    FOR_EACH_FILE (file, sources) {
        g_autofree char *lower = g_ascii_strdown(file.path, -1);
        g_autofree char *base = g_path_get_basename(lower);
        GBytes *official = g_tree_lookup(workspace->course->headers, base);
        GBytes *text = official != NULL ? official : file.bytes;

        tree_add(staged, file.path, g_bytes_ref(text));
        if (!tree_holds(sources, lower)) {
            tree_add(staged, lower, g_bytes_ref(text));
        }
    }
    return staged;
}

static bool stage(const Workspace *workspace, GError **error) {
    const Sandbox *sandbox = workspace->tools->sandbox;
    const Course *course = workspace->course;
    g_autoptr(GTree) sources = student_files(workspace);
    tree_add_all(sources, "include", course->headers);

    /* What the course supplies wins, in lower case too. */
    FOR_EACH (Exercise, exercise, course->known) {
        FOR_EACH_FILE (file, exercise->given) {
            g_autofree char *lower = g_ascii_strdown(file.path, -1);
            tree_add(sources, file.path, g_bytes_ref(file.bytes));
            tree_add(sources, lower, g_bytes_ref(file.bytes));
        }
    }
    if (!sandbox_make_folder(sandbox, workspace->root, false, error) ||
        !sandbox_make_folder(sandbox, workspace->sources, false, error) ||
        !sandbox_make_folder(sandbox, workspace->suites, false, error) ||
        !sandbox_make_folder(sandbox, workspace->made, true, error) ||
        !sandbox_put_files(sandbox, workspace->sources, sources, false, error) ||
        !sandbox_put_files(sandbox, workspace->suites, course->headers, false, error) ||
        !sandbox_put_files(sandbox, workspace->suites, course->test_headers, false, error)) {
        return false;
    }

    /* Code that was written in src/ reaches its headers as "../include/search.h". */
    g_autofree char *beside = g_build_filename(workspace->root, "include", NULL);
    return symlink("sources/include", beside) == 0 ||
           fail_system(error, "cannot make %s: %s", beside, g_strerror(errno));
}

Workspace *workspace_new(const Toolchain *tools, const Course *course, const Submission *submission,
                         GError **error) {
    g_autoptr(Workspace) workspace = g_new0(Workspace, 1);
    workspace->tools = tools;
    workspace->course = course;
    workspace->limits = course_widest_limits(course);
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
    const Limits *limits = &workspace->limits;
    const Toolchain *tools = workspace->tools;
    const char *const readable[] = {tools->runtime, tools->cmocka,  tools->libc,
                                    tools->libm,    tools->sysroot, NULL};
    ChildSpec spec = {.arguments = arguments,
                      .folder = folder,
                      .writable = workspace->made,
                      .readable = readable,
                      .may_fail = workspace->is_for_trials,
                      .cpu_ms = limits->compile_cpu_ms,
                      .memory_mb = limits->compile_memory_mb};
    return tool_run(tools->sandbox, spec, result, error);
}

bool workspace_compile(const Workspace *workspace, const char *folder, const char *flags,
                       const char *const *arguments, ChildResult *result, GError **error) {
    g_auto(GStrv) options = g_strsplit(flags, " ", -1);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, workspace->tools->compiler, LANGUAGE_FLAGS, NULL);
    g_strv_builder_addv(builder, (const char **)options);
    g_strv_builder_addv(builder, (const char **)arguments);

    g_auto(GStrv) command = g_strv_builder_end(builder);
    return workspace_run_tool(workspace, folder, (const char *const *)command, result, error);
}

char *workspace_excerpt(const Workspace *workspace, const GString *output) {
    g_autofree char *safe = text_safe(output->str, (gssize)output->len);
    g_autoptr(GString) text = g_string_new(safe);
    g_autofree char *made = g_strconcat(workspace->made, "/", NULL);
    g_string_replace(text, made, "", 0);
    g_string_replace(text, workspace->root, "", 0);

    g_auto(GStrv) lines = g_strsplit(g_strchomp(text->str), "\n", MOST_EXCERPT_LINES + 1);
    GString *excerpt = g_string_new(NULL);
    for (int i = 0; lines[i] != NULL && i < MOST_EXCERPT_LINES; i++) {
        long length = MIN(g_utf8_strlen(lines[i], -1), LONGEST_EXCERPT_LINE);
        g_string_append_len(excerpt, lines[i],
                            g_utf8_offset_to_pointer(lines[i], length) - lines[i]);
        g_string_append_c(excerpt, '\n');
    }
    return g_string_free(excerpt, FALSE);
}
