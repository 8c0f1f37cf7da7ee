#include "model/needed_files.h"

#include "base/c_source.h"
#include "base/c_tokens.h"
#include "base/file.h"
#include "base/text.h"

#include <string.h>

/* The names in the files that are taken so far. */
typedef struct {
    GHashTable *used;
    GHashTable *defined;
    GPtrArray *in_headers; /* those that any header declares */
} Names;

/* A header's words count only in its macros and its functions. */
static void add_used(Names *names, GBytes *source, bool is_header) {
    g_autoptr(GArray) tokens = c_tokens(source);
    int depth = 0;

    for (guint i = 0; i < tokens->len; i++) {
        const CToken *token = &g_array_index(tokens, CToken, i);
        depth += c_token_is(token, "{") - c_token_is(token, "}");
        if (token->kind == TOKEN_WORD && (!is_header || token->in_directive || depth > 0)) {
            g_hash_table_add(names->used, g_strndup(token->text, (gsize)token->length));
        }
    }
}

static void add_code(Names *names, GBytes *source) {
    g_autoptr(GPtrArray) defined = texts_new();
    c_source_list_defined(source, true, defined);
    FOR_EACH (char, name, defined) {
        g_hash_table_add(names->defined, g_strdup(name));
    }
    add_used(names, source, false);
}

static void add_headers(Names *names, GTree *files) {
    FOR_EACH_FILE (file, files) {
        if (g_str_has_suffix(file.path, ".h")) {
            add_used(names, file.bytes, true);
            c_source_list_declared(file.bytes, names->in_headers);
        }
    }
}

/* A file with a main is another program, unless a header declares what it offers. */
static bool is_needed(const Names *names, const GPtrArray *offered) {
    bool is_a_program =
        texts_hold(offered, "main") && g_hash_table_contains(names->defined, "main");

    FOR_EACH (char, name, offered) {
        if (g_hash_table_contains(names->used, name) &&
            !g_hash_table_contains(names->defined, name) &&
            (!is_a_program || texts_hold(names->in_headers, name))) {
            return true;
        }
    }
    return false;
}

static void add_needed(GPtrArray *taken, const GPtrArray *others, const Exercise *exercise,
                       GTree *sources) {
    g_autoptr(GHashTable) used = text_table_new();
    g_autoptr(GHashTable) defined = text_table_new();
    g_autoptr(GPtrArray) in_headers = texts_new();
    Names names = {used, defined, in_headers};

    for (char **function = exercise->functions; *function != NULL; function++) {
        g_hash_table_add(used, g_strdup(*function));
    }
    add_headers(&names, sources);
    add_headers(&names, exercise->given);
    FOR_EACH_FILE (file, exercise->given) {
        if (g_str_has_suffix(file.path, ".c")) {
            add_code(&names, file.bytes);
        }
    }
    FOR_EACH (char, path, taken) {
        add_code(&names, g_tree_lookup(sources, path));
    }

    g_autoptr(GPtrArray) offers = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    FOR_EACH (char, path, others) {
        GPtrArray *offered = texts_new();
        c_source_list_defined(g_tree_lookup(sources, path), false, offered);
        g_ptr_array_add(offers, offered);
    }

    /* A file that is taken defines all that it offers, so none is taken twice. */
    for (guint next = 0; next < others->len;) {
        char *path = g_ptr_array_index(others, next);
        if (is_needed(&names, g_ptr_array_index(offers, next++))) {
            g_ptr_array_add(taken, path);
            add_code(&names, g_tree_lookup(sources, path));
            next = 0;
        }
    }
}

static int depth_of(const char *path) {
    int depth = 0;
    for (; *path != '\0'; path++) {
        depth += *path == '/';
    }
    return depth;
}

static bool gives_main(const Exercise *exercise) {
    FOR_EACH_FILE (file, exercise->given) {
        if (c_source_defines_main(file.bytes)) {
            return true;
        }
    }
    return false;
}

static bool are_in_one_folder(const char *path, const char *other) {
    g_autofree char *folder = path_folder(path);
    return path_name(other) - other == (ptrdiff_t)strlen(folder) && g_str_has_prefix(other, folder);
}

/* The weightiest reason first: it has the main, it has the exercise's name, it is near the top. Of
 * two in one folder, main.c is the program and the other a test. */
static const char *choose_first(const Exercise *exercise, GTree *sources, const GPtrArray *paths) {
    bool wants_main = exercise->has_main && !gives_main(exercise);
    const char *best = NULL;
    int best_claim = G_MININT;

    FOR_EACH (char, path, paths) {
        bool has_main = wants_main && c_source_defines_main(g_tree_lookup(sources, path));
        bool is_named = g_ascii_strcasecmp(path_name(path), path_name(exercise->file)) == 0;
        int claim = 1000 * has_main + 100 * is_named - depth_of(path);
        bool wins_tie = best != NULL && claim == best_claim && has_main &&
                        g_str_equal(path_name(path), "main.c") && are_in_one_folder(path, best);

        if (claim > best_claim || wins_tie) {
            best = path;
            best_claim = claim;
        }
    }
    return best;
}

GPtrArray *needed_files(const Exercise *exercise, GTree *sources, const char *own) {
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    FOR_EACH_FILE (file, sources) {
        bool is_code = g_str_has_suffix(file.path, ".c") || g_str_has_suffix(file.path, ".C");
        if (is_code && exercise_takes_file(exercise, file.path)) {
            g_ptr_array_add(all, (char *)file.path);
        }
    }

    GPtrArray *taken = g_ptr_array_new();
    const char *first = own != NULL ? own : choose_first(exercise, sources, all);
    if (first == NULL) {
        return taken;
    }

    g_autofree char *home = path_folder(first);
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    int below_home = 0;
    g_ptr_array_add(taken, (char *)first);

    FOR_EACH (char, path, all) {
        g_autofree char *folder = path_folder(path);
        if (g_str_equal(path, first)) {
            continue;
        }

        if (g_str_equal(folder, home) || !exercise_takes_loosely(exercise, path)) {
            g_ptr_array_add(taken, path);
        } else {
            g_ptr_array_insert(others, g_str_has_prefix(path, home) ? below_home++ : -1, path);
        }
    }

    if (others->len > 0) {
        add_needed(taken, others, exercise, sources);
    }
    return taken;
}
