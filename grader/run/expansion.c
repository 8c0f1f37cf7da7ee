#include "run/expansion.h"

#include "base/text.h"

#include <string.h>

/* Where a line of the preprocessor's output came from. */
typedef struct {
    const char *own_file; /* NULL in a file of the course's or the system's */
    int line;
} Origin;

static const char *own_file_at(const Workspace *workspace, const Exercise *exercise,
                               const char *path) {
    path += g_str_has_prefix(path, "./") ? strlen("./") : 0;
    bool is_of_course = tree_holds(exercise->given, path) ||
                        (g_str_has_prefix(path, "include/") &&
                         tree_holds(exercise->course->headers, path + strlen("include/")));

    const char *name = NULL;
    if (!is_of_course) {
        submission_source(workspace->submission, path, &name);
    }
    return name;
}

/* A marker is `# LINE "FILE" FLAGS`. Flag 1 enters a header, and 2 leaves one. Any other change of
 * name comes from a #line, and the text is still the same file's. */
static void follow_marker(GArray *stack, const char *own_file, int line, const char *flags) {
    if (g_str_has_prefix(flags, " 1")) {
        g_array_append_val(stack, ((Origin){.own_file = own_file}));
    } else if (g_str_has_prefix(flags, " 2") && stack->len > 1) {
        g_array_set_size(stack, stack->len - 1);
    }
    g_array_index(stack, Origin, stack->len - 1).line = line;
}

static void add_line(Expansion *expansion, Origin origin, const char *text) {
    if (origin.own_file == NULL && g_str_has_prefix(text, "#define ")) {
        const char *name = text + strlen("#define ");
        g_hash_table_add(expansion->macros, g_strndup(name, strcspn(name, "( ")));
    }
    if (origin.own_file == NULL || text[strspn(text, " \t")] == '\0') {
        return;
    }

    /* A line that uses a macro may come out in pieces. */
    const char *earlier = expansion_line(expansion, origin.own_file, origin.line);
    bool keeps_earlier = earlier != NULL && text[0] != '#';
    if (!keeps_earlier) {
        g_hash_table_insert(expansion->lines,
                            g_strdup_printf("%s:%d", origin.own_file, origin.line), g_strdup(text));
    }
}

static void read_lines(Expansion *expansion, const Workspace *workspace, const Exercise *exercise,
                       const char *file) {
    g_autoptr(GRegex) marker =
        g_regex_new("^# (\\d{1,9}) \"(.*)\"([ \\d]*)$", G_REGEX_RAW, 0, NULL);
    g_auto(GStrv) lines = g_strsplit(g_bytes_get_data(expansion->text, NULL), "\n", -1);
    g_autoptr(GArray) stack = g_array_new(FALSE, FALSE, sizeof(Origin));
    g_array_append_val(stack, ((Origin){file, 1}));

    /* gcc lists its own macros first, under names such as <built-in>, without entering them. */
    bool is_in_preamble = false;
    for (char **line = lines; *line != NULL; line++) {
        g_autoptr(GMatchInfo) match = NULL;
        Origin *origin = &g_array_index(stack, Origin, stack->len - 1);
        if (!g_str_has_prefix(*line, "# ") || !g_regex_match(marker, *line, 0, &match)) {
            add_line(expansion, is_in_preamble ? (Origin){0} : *origin, *line);
            origin->line++;
            continue;
        }

        g_auto(GStrv) parts = g_match_info_fetch_all(match);
        g_autofree char *path = g_strcompress(parts[2]);
        const char *own_file = own_file_at(workspace, exercise, path);
        follow_marker(stack, own_file, (int)g_ascii_strtoll(parts[1], NULL, 10), parts[3]);
        is_in_preamble = path[0] == '<' && g_hash_table_size(expansion->lines) == 0;
        if (own_file != NULL) {
            array_add_once(expansion->files, (char *)own_file);
        }
    }
}

Expansion *expansion_new(const Workspace *workspace, const Exercise *exercise, const char *file,
                         const char *flags, const Build *build, GError **error) {
    g_autofree char *path = g_strconcat(build->compiled, ".i", NULL);
    g_autofree char *all = g_strjoin(" ", "-E -dD -w", flags, NULL);
    const char *const arguments[] = {"-o", path, "-xc", file, NULL};
    const char *dialect = build->dialect;
    g_auto(ChildResult) result = {0};

    if (!compile_student_file(workspace, all, arguments, &dialect, &result, error)) {
        return NULL;
    }
    if (!result.succeeded) {
        return fail_system(error, "the compiler cannot preprocess a file that it has compiled");
    }

    GBytes *text = object_bytes(path, error);
    if (text == NULL) {
        return NULL;
    }

    Expansion *expansion = g_new(Expansion, 1);
    *expansion =
        (Expansion){.text = text,
                    .files = g_ptr_array_new(),
                    .lines = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                    .macros = text_table_new()};
    read_lines(expansion, workspace, exercise, file);
    return expansion;
}

void expansion_free(Expansion *expansion) {
    g_bytes_unref(expansion->text);
    g_ptr_array_unref(expansion->files);
    g_hash_table_unref(expansion->lines);
    g_hash_table_unref(expansion->macros);
    g_free(expansion);
}

const char *expansion_line(const Expansion *expansion, const char *file, int line) {
    g_autofree char *place = g_strdup_printf("%s:%d", file, line);
    return g_hash_table_lookup(expansion->lines, place);
}
