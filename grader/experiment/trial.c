#include "experiment/trial.h"

#include "run/link.h"

#include <unistd.h>

/* Some 3,000 lines. */
enum { MOST_SOURCE_BYTES = 100 << 10 };

Trial *trial_new(const Program *original, Recipe recipe, GError **error) {
    g_autoptr(Trial) trial = g_new0(Trial, 1);
    const Exercise *exercise = original->exercise;
    trial->workspace = *original->workspace;
    trial->workspace.is_for_trials = true;
    trial->program = (Program){.grading = original->grading,
                               .workspace = &trial->workspace,
                               .exercise = exercise,
                               .build.dialect = original->build.dialect,
                               .runner = original->runner,
                               .allowance = original->allowance,
                               .shares_processes = recipe.is_instrumented,
                               .course_faults = original->course_faults,
                               .is_reference = original->is_reference};

    g_autofree char *stem = g_strconcat(exercise->name, ".", recipe.stem, NULL);
    recipe.stem = stem;
    Build *build = &trial->program.build;
    bool is_made =
        build_compile(&trial->workspace, exercise, recipe, build, error) &&
        (build->refusal != NULL || build_link(&trial->workspace, exercise, true, build, error));
    return is_made ? g_steal_pointer(&trial) : NULL;
}

void trial_free(Trial *trial) {
    const Build *build = &trial->program.build;

    if (build->library != NULL) {
        unlink(build->library);
    }
    g_clear_pointer(&trial->program.cases, g_ptr_array_unref);
    build_clear(&trial->program.build);
    g_free(trial);
}

/* Adds the headers that the text includes, each after those that it includes itself. */
static void add_headers(GPtrArray *headers, const Program *program, GBytes *source, int depth) {
    enum { MOST_NESTED = 6 };
    g_autoptr(GArray) tokens = c_tokens(source);

    for (guint i = 1; i < tokens->len && depth < MOST_NESTED; i++) {
        const CToken *token = &g_array_index(tokens, CToken, i);
        if (!token->in_directive || token->kind != TOKEN_LITERAL || token->length < 2 ||
            !c_token_is(token - 1, "include")) {
            continue;
        }

        g_autofree char *path = g_strndup(token->text + 1, (gsize)token->length - 2);
        g_autofree char *name = g_path_get_basename(path);
        GBytes *header = g_tree_lookup(program->exercise->given, name);
        header = header != NULL ? header : g_tree_lookup(program->exercise->course->headers, name);
        header =
            header != NULL ? header : submission_source(program->workspace->submission, path, NULL);
        if (header != NULL && g_bytes_get_size(header) <= MOST_SOURCE_BYTES &&
            !g_ptr_array_find(headers, header, NULL)) {
            g_ptr_array_add(headers, header);
            add_headers(headers, program, header, depth + 1);
            g_ptr_array_remove(headers, header);
            g_ptr_array_add(headers, header);
        }
    }
}

Outline *program_outline(const Program *program, GBytes *source) {
    if (g_bytes_get_size(source) == 0 || g_bytes_get_size(source) > MOST_SOURCE_BYTES) {
        return NULL;
    }

    g_autoptr(GPtrArray) headers = g_ptr_array_new();
    add_headers(headers, program, source, 0);
    return outline_new(source, headers);
}
