/* Runs the compiler, and tells the student's errors from our own. */
#include "base/asset.h"
#include "base/file.h"
#include "base/text.h"
#include "run/build.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_EXCERPT_LINES = 24, LONGEST_EXCERPT_LINE = 240 };

/* DWARF 4, because valgrind 3.19 cannot read what clang writes by default. */
#define COMMON_OPTIONS                                                                             \
    "-std=gnu11", "-O0", "-gdwarf-4", "-fPIC", "-pipe", "-Wall", "-Iinclude", "-I.",               \
        "-fdiagnostics-color=never", "-fstack-protector-strong", "-fstack-clash-protection",       \
        "-fasynchronous-unwind-tables", "-fno-sanitize-recover=all", REFUSED_BY_GCC_14

#define REFUSED_BY_GCC_14                                                                          \
    "-Werror=implicit-function-declaration", "-Werror=implicit-int", "-Werror=int-conversion",     \
        "-Werror=incompatible-pointer-types"

#define GCC_OPTIONS "-fsanitize=bounds-strict", "-fmax-errors=5", "-fno-canonical-system-headers"
#define CLANG_OPTIONS                                                                              \
    "-fsanitize=array-bounds", "-ferror-limit=5", "-Qunused-arguments",                            \
        "-Wno-error=incompatible-pointer-types-discards-qualifiers"

/* gcc 14 refuses these warnings too, and an older gcc has no option that singles them out. */
#define ERROR_LINE                                                                                 \
    "^([^:\\s][^:\\n]*):(\\d+):(?:\\d+:)? (?:(?:fatal )?[Ee]rror: (.*)|warning: ('return' with "   \
    "(?:no|a) value.*|parameter names \\(without types\\).*))$"

bool build_refuse(Build *build, const char *id, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *detail = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    build->refusal = id;
    build->detail = text_safe_line(detail);
    return true;
}

char *build_excerpt(const Workspace *workspace, const GString *output) {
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

static bool run_compiler(const Workspace *workspace, const char *folder, const char *source,
                         const char *object, ChildResult *result, GError **error) {
    const char *compiler = workspace->tools->compiler;
    const char *const gcc[] = {compiler, COMMON_OPTIONS, GCC_OPTIONS, "-o", object,
                               "-xc",    "-c",           source,      NULL};
    const char *const clang[] = {compiler, COMMON_OPTIONS, CLANG_OPTIONS, "-o", object,
                                 "-xc",    "-c",           source,        NULL};
    return workspace_run_tool(workspace, folder, workspace->tools->is_clang ? clang : gcc, result,
                              error);
}

/* Before a student is blamed, the compiler must show that it can build a file known to be right.
 * That catches a full disk, missing C headers and a broken course header alike. */
static bool check_compiler(const Workspace *workspace, const char *name, GError **error) {
    g_autoptr(GString) code = g_string_new("#include <stdio.h>\n");
    g_autoptr(GList) headers = g_hash_table_get_keys(workspace->course->headers);
    for (const GList *header = headers; header != NULL; header = header->next) {
        g_string_append_printf(code, "#include \"%s\"\n", (const char *)header->data);
    }
    g_autoptr(GBytes) bytes = g_bytes_new(code->str, code->len);
    g_autofree char *source = g_strconcat("sound_", name, ".c", NULL);
    g_autofree char *object = g_strdup_printf("%s/sound_%s.o", workspace->made, name);
    g_auto(ChildResult) result = {0};
    if (!file_put(workspace->suites, source, bytes, 0644, error) ||
        !run_compiler(workspace, workspace->suites, source, object, &result, error)) {
        return false;
    }
    g_autofree char *excerpt = build_excerpt(workspace, result.output);
    return result.succeeded ||
           fail_system(error, "the compiler cannot build a file that is known to be right: %s",
                       excerpt);
}

static bool refuse_first_error(Build *build, const GString *output) {
    g_autofree char *text = text_safe(output->str, (gssize)output->len);
    g_autoptr(GRegex) pattern = g_regex_new(ERROR_LINE, G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(pattern, text, 0, &match)) {
        return false;
    }
    g_auto(GStrv) parts = g_match_info_fetch_all(match);
    build->place.file = g_strdup(parts[1]);
    build->place.line = (int)MIN(strtol(parts[2], NULL, 10), G_MAXINT);
    return build_refuse(build, "compile-error", "%.300s", parts[g_strv_length(parts) - 1]);
}

static bool explain_failure(const Workspace *workspace, const ChildResult *result, Build *build,
                            GError **error) {
    const Limits *limits = &workspace->course->limits;
    const char *output = result->output->str;
    if (result->cpu_ms >= limits->compile_cpu_ms * 9L / 10) {
        return build_refuse(build, "compile-time-limit", "the compiler was stopped after %d ms",
                            limits->compile_cpu_ms);
    }
    build->excerpt = build_excerpt(workspace, result->output);
    if (refuse_first_error(build, result->output)) {
        return true;
    }
    g_clear_pointer(&build->excerpt, g_free);
    if (strstr(output, "out of memory") != NULL || strstr(output, "memory exhausted") != NULL) {
        return build_refuse(build, "compile-memory-limit", "the compiler was stopped at %d MB",
                            limits->compile_memory_mb);
    }
    if (result->signalled || strstr(output, "Killed") != NULL ||
        strstr(output, "No space left on device") != NULL) {
        return fail_system(error, "the compiler was killed, or the disk is full");
    }
    build->excerpt = build_excerpt(workspace, result->output);
    return build_refuse(build, "compile-error", "the compiler could not build the file");
}

/* Nothing that a C compiler accepts has so many NULs so early. */
static bool looks_like_utf16(GBytes *source) {
    size_t size = 0;
    const char *bytes = g_bytes_get_data(source, &size);
    int nuls = 0;
    for (size_t i = 0; i < MIN(size, 16); i++) {
        nuls += bytes[i] == '\0';
    }
    return size >= 2 &&
           (nuls >= 7 || memcmp(bytes, "\xff\xfe", 2) == 0 || memcmp(bytes, "\xfe\xff", 2) == 0);
}

static bool refuse_utf16(Build *build, const char *name, GBytes *source) {
    if (source == NULL || !looks_like_utf16(source)) {
        return false;
    }
    g_autofree char *file = g_strdup(name);
    build_clear(build);
    build->place.file = g_strdup(file);
    return build_refuse(build, "source-is-utf-16", "%s was saved as UTF-16", file);
}

bool build_compile(const Workspace *workspace, ExerciseId exercise, Build *build, GError **error) {
    const Submission *submission = workspace->submission;
    const SubmittedFile *file = &submission->exercises[exercise];
    const char *name = EXERCISE_NAMES[exercise];
    if (refuse_utf16(build, file->name, file->bytes)) {
        return true;
    }
    build->compiled = g_strdup_printf("%s/%s.o", workspace->made, name);
    g_auto(ChildResult) result = {0};
    if (!run_compiler(workspace, workspace->sources, file->name, build->compiled, &result, error)) {
        return false;
    }
    if (result.succeeded && result.output->len > 0) {
        bool refused = refuse_first_error(build, result.output);
        *(refused ? &build->excerpt : &build->warnings) = build_excerpt(workspace, result.output);
    }
    if (!result.succeeded && (!check_compiler(workspace, name, error) ||
                              !explain_failure(workspace, &result, build, error))) {
        return false;
    }
    const char *culprit = build->place.file;
    if (culprit != NULL) {
        refuse_utf16(build, culprit, g_hash_table_lookup(submission->sources, culprit));
    }
    return true;
}

static bool is_built_in(const char *folder, const char *name, GBytes *bytes) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(GBytes) built_in = asset_get(path);
    return built_in != NULL && g_bytes_equal(built_in, bytes);
}

static gboolean differs_from_built_in(void *name, void *bytes, void *folder) {
    return !is_built_in(folder, name, bytes);
}

char *build_suite(const Workspace *workspace, const Exercise *exercise, GError **error) {
    const Course *course = workspace->course;
    g_autofree char *source = g_strconcat(EXERCISE_NAMES[exercise->id], "_test.c", NULL);
    g_autofree char *name = g_strconcat(EXERCISE_NAMES[exercise->id], "_test.o", NULL);
    g_autofree char *object = g_build_filename(workspace->made, name, NULL);
    if (is_built_in("tests", source, exercise->suite) &&
        g_hash_table_find(course->test_headers, differs_from_built_in, "tests") == NULL &&
        g_hash_table_find(course->headers, differs_from_built_in, "include") == NULL) {
        g_autoptr(GBytes) built = asset_get(name);
        return file_put(workspace->made, name, built, 0644, error) ? g_steal_pointer(&object)
                                                                   : NULL;
    }
    /* As the Makefile does. Without -g, no line of a suite is mistaken for the student's. */
    const char *const arguments[] = {workspace->tools->compiler,
                                     "-std=gnu11",
                                     "-fPIC",
                                     "-I.",
                                     "-Dmain=pathgrade_suite_main",
                                     "-D_cmocka_run_group_tests=pathgrade_run_tests",
                                     "-o",
                                     object,
                                     "-c",
                                     source,
                                     NULL};
    g_auto(ChildResult) result = {0};
    if (!file_put(workspace->suites, source, exercise->suite, 0644, error) ||
        !workspace_run_tool(workspace, workspace->suites, arguments, &result, error)) {
        return NULL;
    }
    if (!result.succeeded) {
        g_autofree char *excerpt = build_excerpt(workspace, result.output);
        error_set(error, ERROR_INPUT, "the course's exercises/tests/%s does not compile:\n%s",
                  source, excerpt);
        return NULL;
    }
    return g_steal_pointer(&object);
}

void build_clear(Build *build) {
    g_free(build->detail);
    g_free(build->excerpt);
    g_free(build->place.file);
    g_free(build->warnings);
    g_free(build->compiled);
    g_free(build->library);
    *build = (Build){0};
}
