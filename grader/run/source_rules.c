#include "run/source_rules.h"

#include "base/c_tokens.h"
#include "base/text.h"
#include "run/expansion.h"

#include <string.h>

/* A compiler puts calls of these in by itself: to clear an array, to copy a struct, or in the place
 * of a simple printf or sprintf. */
static const char *const INSERTED[] = {"memset", "memcpy", "memmove", "memcmp", "puts",   "putchar",
                                       "putc",   "fputc",  "fputs",   "fwrite", "strlen", "strcpy",
                                       "stpcpy", "strchr", "strcmp",  NULL};

/* A header's prototype is outside any braces, and follows no "=". */
static bool is_used_in_code(const Expansion *expansion, const char *name) {
    g_autoptr(GArray) tokens = c_tokens(expansion->text);
    g_autofree char *built_in = g_strconcat("__builtin_", name, NULL);
    bool is_in_value = false;
    int depth = 0;

    for (guint i = 0; i < tokens->len; i++) {
        const CToken *token = &g_array_index(tokens, CToken, i);
        if (token->in_directive) {
            continue;
        }

        depth += c_token_is(token, "{") - c_token_is(token, "}");
        is_in_value = c_token_is(token, "=") || (is_in_value && !c_token_is(token, ";"));
        if ((depth > 0 || is_in_value) &&
            (c_token_is(token, name) || c_token_is(token, built_in))) {
            return true;
        }
    }
    return false;
}

/* glibc has names of its own for some, as __isoc99_scanf. */
static const char *first_forbidden_function(const Exercise *exercise, const ObjectFile *object,
                                            const Expansion *expansion) {
    FOR_EACH (char, needed, object->needed) {
        const char *name = g_str_has_prefix(needed, "__isoc") ? strchr(needed + 2, '_') : NULL;
        name = name != NULL ? name + 1 : needed;
        if (g_strv_contains((const char *const *)exercise->forbidden, name) &&
            (!g_strv_contains(INSERTED, name) || is_used_in_code(expansion, name))) {
            return name;
        }
    }
    return NULL;
}

static bool calls_by_name(const Expansion *expansion, const char *file, GBytes *source,
                          const char *name) {
    g_autoptr(GArray) tokens = c_tokens(source);
    for (guint i = 1; i + 1 < tokens->len; i++) {
        const CToken *token = &g_array_index(tokens, CToken, i);
        if (c_token_is(token, name) && c_token_is(token + 1, "(") &&
            !c_token_is(token - 1, "define") && expansion_line(expansion, file, token->line)) {
            return true;
        }
    }
    return false;
}

/* Some functions are macros, as isdigit is, and leave no call behind. */
static const char *first_forbidden_macro(const Workspace *workspace, const Exercise *exercise,
                                         const Expansion *expansion) {
    for (char **name = exercise->forbidden; *name != NULL; name++) {
        FOR_EACH (char, file, expansion->files) {
            GBytes *source = g_tree_lookup(workspace->submission->sources, file);
            if (g_hash_table_contains(expansion->macros, *name) &&
                calls_by_name(expansion, file, source, *name)) {
                return *name;
            }
        }
    }
    return NULL;
}

static bool check_calls(const Workspace *workspace, const Exercise *exercise, const char *file,
                        const Expansion *expansion, Build *build, GError **error) {
    g_autoptr(GBytes) bytes = object_bytes(build->compiled, error);
    g_autoptr(ObjectFile) object = bytes != NULL ? object_read(bytes, error) : NULL;
    if (object == NULL) {
        return false;
    }

    const char *name = first_forbidden_function(exercise, object, expansion);
    name = name != NULL ? name : first_forbidden_macro(workspace, exercise, expansion);
    return name == NULL || build_refuse(build, "forbidden-call",
                                        "%s calls %s, which this exercise forbids", file, name);
}

/* The first line that turns warnings off, or 0. The preprocessor passes on a pragma that ignores
 * one, however it was spelt. It obeys those that make a file the system's, and drops them. */
static int line_that_silences(const Expansion *expansion, const char *file, GBytes *source) {
    g_autoptr(GArray) tokens = c_tokens(source);

    for (guint i = 1; i < tokens->len; i++) {
        const CToken *token = &g_array_index(tokens, CToken, i);
        bool is_marker = c_token_is(token - 1, "#") && token->kind == TOKEN_NUMBER;
        if (is_marker || memmem(token->text, (size_t)token->length, "system_header", 13) != NULL) {
            return token->line;
        }
    }

    g_autoptr(GRegex) ignores =
        g_regex_new("^\\s*#\\s*pragma\\s+\\w+\\s+diagnostic\\s+ignored", G_REGEX_RAW, 0, NULL);
    g_autofree char *lead = g_strconcat(file, ":", NULL);
    GHashTableIter lines;
    const char *place = NULL;
    const char *text = NULL;
    int first = 0;

    g_hash_table_iter_init(&lines, expansion->lines);
    while (g_hash_table_iter_next(&lines, (void **)&place, (void **)&text)) {
        if (g_str_has_prefix(place, lead) && g_regex_match(ignores, text, 0, NULL)) {
            int line = MAX((int)g_ascii_strtoll(place + strlen(lead), NULL, 10), 1);
            first = first == 0 ? line : MIN(first, line);
        }
    }
    return first;
}

static void warn_of_silence(const Workspace *workspace, const Expansion *expansion, Build *build) {
    FOR_EACH (char, file, expansion->files) {
        int line = line_that_silences(expansion, file,
                                      g_tree_lookup(workspace->submission->sources, file));
        if (line > 0) {
            g_autofree char *name = text_safe_line(file);
            g_autofree char *earlier = build->warnings;
            build->warnings = g_strdup_printf("%s%s:%d: warning: this line turns warnings off. "
                                              "Remove it, and mend what they say\n",
                                              earlier != NULL ? earlier : "", name, line);
        }
    }
}

bool build_check_source(const Workspace *workspace, const Exercise *exercise, const char *file,
                        const char *flags, Build *build, GError **error) {
    bool has_points_for_warnings = exercise->points[CRITERION_WARNINGS] > 0;
    if (exercise->forbidden == NULL && !has_points_for_warnings) {
        return true;
    }

    g_autoptr(Expansion) expansion = expansion_new(workspace, exercise, file, flags, build, error);
    if (expansion != NULL && has_points_for_warnings) {
        warn_of_silence(workspace, expansion, build);
    }
    return expansion != NULL && (exercise->forbidden == NULL ||
                                 check_calls(workspace, exercise, file, expansion, build, error));
}
