#include "explore/debug.h"

#include "base/asset.h"
#include "base/file.h"
#include "compile/flags.h"

enum { MOST_PROGRAM_BYTES = 512 << 20 };

static GBytes *case_source(const Exercise *search, const Problem *problem) {
    const Graph *graph = problem->graph;
    GString *out = g_string_new("#include \"search.h\"\n");
    g_string_append_printf(out,
                           "Path (*const case_search)(const Graph *, Node, Node) = %s;\n"
                           "const int case_node_count = %d;\n"
                           "const Node case_start = %d, case_goal = %d;\n"
                           "const int case_first[] = {\n",
                           search->name, graph->node_count, problem->start, problem->goal);

    for (int node = 0; node <= graph->node_count; node++) {
        g_string_append_printf(out, "%d,\n", graph->first[node]);
    }

    g_string_append(out, "};\nconst Edge case_edges[] = {\n");
    for (int i = 0; i <= graph->arc_count; i++) {
        g_string_append_printf(out, "{%d, %a},\n", graph->arcs[i].to, graph->arcs[i].cost);
    }

    g_string_append(out, "};\nconst double case_estimates[] = {\n");
    for (int node = 0; node < graph->node_count; node++) {
        g_string_append_printf(out, "%a,\n", problem_estimate(problem, node));
    }

    g_string_append(out, "};\nconst char *const case_names[] = {\n");
    for (int node = 0; node < graph->node_count; node++) {
        g_autofree char *name = graph_node_name(graph, node);
        g_autofree char *escaped = g_strescape(name, NULL);
        g_string_append_printf(out, "\"%s\",\n", escaped);
    }
    return g_string_free_to_bytes(g_string_append(out, "};\n"));
}

static bool put_main(const Workspace *workspace, const Exercise *exercise, const Problem *problem,
                     GError **error) {
    g_autoptr(GBytes) blocks = asset_get("blocks.a");
    g_autoptr(GBytes) program =
        problem != NULL ? asset_get("standalone.c") : g_bytes_ref(exercise->suite);
    g_autoptr(GBytes) data =
        problem != NULL ? case_source(exercise, problem) : g_bytes_new_static("", 0);
    return file_put(workspace->suites, "blocks.a", blocks, 0644, error) &&
           file_put(workspace->suites, "main.c", program, 0644, error) &&
           file_put(workspace->suites, "case.c", data, 0644, error);
}

static bool compile(const Workspace *workspace, const char *folder, const char *flags,
                    const char *const *arguments, GError **error) {
    g_auto(ChildResult) result = {0};
    if (!workspace_compile(workspace, folder, flags, arguments, &result, error)) {
        return false;
    }
    g_autofree char *excerpt = workspace_excerpt(workspace, result.output);
    return result.succeeded || fail_input(error, "the program does not build:\n%s", excerpt);
}

GBytes *debug_build(const Workspace *workspace, const Exercise *exercise, const Problem *problem,
                    GError **error) {
    const Toolchain *tools = workspace->tools;
    const SubmittedFile *file = submission_file(workspace->submission, exercise->name);
    if (file->bytes == NULL) {
        return fail_input(error, "%s has no usable %s.c", workspace->submission->folder,
                          exercise->name);
    }

    g_autofree char *home = g_canonicalize_filename(workspace->submission->folder, NULL);
    g_autofree char *moved = g_strdup_printf("-fdebug-prefix-map=%s=%s", workspace->sources, home);
    g_autofree char *object = g_build_filename(workspace->made, "student.o", NULL);
    g_autofree char *program = g_build_filename(workspace->made, "program", NULL);
    const char *flags =
        tools->is_clang ? STUDENT_FLAGS " " CLANG_FLAGS : STUDENT_FLAGS " " GCC_FLAGS;
    const char *const student[] = {moved,
                                   "-fsanitize-undefined-trap-on-error",
                                   "-Dmain=leftover_main",
                                   "-o",
                                   object,
                                   "-xc",
                                   "-c",
                                   file->name,
                                   NULL};

    /* The student's own queue_push, if there is one, wins over the course's. */
    const char *libraries = problem == NULL ? "-lcmocka" : NULL;
    const char *const whole[] = {"-o",       program, "main.c",  "case.c", object,
                                 "blocks.a", "-lm",   libraries, NULL};

    if (!put_main(workspace, exercise, problem, error) ||
        !compile(workspace, workspace->sources, flags, student, error) ||
        !compile(workspace, workspace->suites, "-I. -Wl,--allow-multiple-definition", whole,
                 error)) {
        return NULL;
    }
    return file_read(program, MOST_PROGRAM_BYTES, LINKS_REFUSED, error);
}
