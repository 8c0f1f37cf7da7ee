/* Runs the compiler, and tells the student's errors from our own. */
#include "run/compile.h"

#include "base/file.h"
#include "base/text.h"
#include "run/flags.h"
#include "run/machine.h"

#include <string.h>

/* gcc 14 refuses these warnings too, and an older gcc has no option that singles them out. */
#define ERROR_LINE                                                                                 \
    "^([^:\\s][^:\\n]*):(\\d+):(?:\\d+:)? (?:(?:fatal )?[Ee]rror: (.*)|warning: ('return' with "   \
    "(?:no|a) value.*|parameter names \\(without types\\).*))$"

/* What the harness has for an instrumented build. */
#define INSTRUMENTS                                                                                \
    "extern int pathgrade_edit; void pathgrade_line(int); void pathgrade_return(void); "           \
    "void pathgrade_printed(void);\n"

#define COURSE_FIRST "-Iinclude -I."
/* libc's headers then declare only what standard C has, so that index and y1 are free names. */
#define STANDARD_NAMES "-std=c11 -fasm " MATH_CONSTANTS " " COURSE_FIRST
#define MATH_CONSTANTS                                                                             \
    "-DM_SQRT2=1.41421356237309504880 -DM_SQRT1_2=0.70710678118654752440 "                         \
    "-DM_PI=3.14159265358979323846 -DM_E=2.7182818284590452354 -DM_LN2=0.69314718055994530942"
#define NAME_CLASH                                                                                 \
    "redeclared as|conflicting types|redefinition of|follows non-static|expected identifier"
#define LIBC_FIRST "-iquote include -iquote . -idirafter include -idirafter ."

bool build_refuse(Build *build, const char *id, const char *format, ...) {
    g_autofree char *detail = TEXT_FROM_ARGUMENTS(format);
    build->refusal = id;
    build->detail = text_safe_line(detail);
    return true;
}

/* An inline function with no other definition is the student's helper, as it was before C99. Only
 * code that says "extern inline" relies on the later meaning. */
const char *compile_dialect(const Submission *submission) {
    bool is_c99 = submission_mentions(submission, "extern inline") ||
                  submission_mentions(submission, "inline extern");
    return is_c99 ? "" : " -fgnu89-inline";
}

/* One of the course's headers may have the name of one of libc's, as search.h does. */
static bool may_mean_libc(const Workspace *workspace) {
    bool may = false;
    FOR_EACH_FILE (header, workspace->course->headers) {
        g_autofree char *bracketed = g_strconcat("<", header.path, ">", NULL);
        may |= submission_mentions(workspace->submission, bracketed);
    }
    return may;
}

/* The first is the usual one. Another is tried only where it could help. */
static const char *dialect_to_try(const Workspace *workspace, int attempt, const GString *errors) {
    static const char *const dialects[] = {
        COURSE_FIRST, LIBC_FIRST, STANDARD_NAMES,
        STANDARD_NAMES " -Dstrdup=__builtin_strdup -Dstrndup=__builtin_strndup"};

    if (attempt == 0 || (attempt == 1 && may_mean_libc(workspace))) {
        return dialects[attempt];
    }
    return attempt > 1 && g_regex_match_simple(NAME_CLASH, errors->str, G_REGEX_RAW, 0)
               ? dialects[attempt]
               : NULL;
}

bool compile_student_file(const Workspace *workspace, const char *flags,
                          const char *const *arguments, const char **dialect, ChildResult *result,
                          GError **error) {
    enum { DIALECTS = 4 };
    bool is_settled = *dialect != NULL;

    for (int attempt = 0; attempt < DIALECTS; attempt++) {
        const char *tried =
            is_settled ? *dialect : dialect_to_try(workspace, attempt, result->output);
        if (tried == NULL) {
            continue;
        }

        g_autofree char *all =
            g_strconcat(tried, compile_dialect(workspace->submission), " ", flags, NULL);
        g_auto(ChildResult) outcome = {0};
        if (!workspace_compile(workspace, workspace->sources, all, arguments, &outcome, error)) {
            return false;
        }

        /* If none builds, the usual dialect's errors are the ones to read. */
        if (attempt == 0 || outcome.succeeded) {
            child_result_clear(result);
            *result = outcome;
            outcome.output = NULL;
            *dialect = tried;
        }
        if (is_settled || result->succeeded || result->out_of_time) {
            break;
        }
    }
    return true;
}

static char *grading_flags(const Workspace *workspace, Recipe recipe) {
    bool is_clang = workspace->tools->is_clang;
    const char *checks = is_clang ? CHECKING_FLAGS " " CLANG_CHECKS : CHECKING_FLAGS " " GCC_CHECKS;

    return g_strjoin(" ", STUDENT_FLAGS,
                     recipe.is_old_c ? GRADING_FLAGS : GRADING_FLAGS " " MODERN_C_FLAGS,
                     is_clang ? CLANG_FLAGS : GCC_FLAGS, recipe.is_bare ? BARE_FLAGS : checks,
                     recipe.flags, NULL);
}

/* Before a student is blamed, the compiler must show that it can build a file known to be right.
 * That catches a full disk, missing C headers and a broken course header alike. */
static bool check_compiler(const Workspace *workspace, const char *name, GError **error) {
    g_autoptr(GString) code = g_string_new("#include <stdio.h>\n");
    FOR_EACH_FILE (header, workspace->course->headers) {
        g_string_append_printf(code, "#include \"%s\"\n", header.path);
    }

    g_autoptr(GBytes) bytes = g_bytes_new(code->str, code->len);
    g_autofree char *source = g_strconcat("sound_", name, ".c", NULL);
    g_autofree char *object = g_strdup_printf("%s/sound_%s.o", workspace->made, name);
    g_autofree char *flags = grading_flags(workspace, (Recipe){.flags = COURSE_FIRST});
    const char *const arguments[] = {"-o", object, "-c", source, NULL};
    g_auto(ChildResult) result = {0};
    if (!file_put(workspace->suites, source, bytes, 0644, error) ||
        !workspace_compile(workspace, workspace->suites, flags, arguments, &result, error)) {
        return false;
    }

    g_autofree char *excerpt = workspace_excerpt(workspace, result.output);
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
    const Limits *limits = &workspace->limits;
    const char *output = result->output->str;
    if (result->out_of_time) {
        return build_refuse(build, "compile-time-limit", "the compiler was stopped after %d ms",
                            limits->compile_cpu_ms);
    }

    build->excerpt = workspace_excerpt(workspace, result->output);
    if (refuse_first_error(build, result->output)) {
        return true;
    }

    g_clear_pointer(&build->excerpt, g_free);
    bool ran_out =
        strstr(output, "out of memory") != NULL || strstr(output, "memory exhausted") != NULL;
    if (ran_out && machine_allows_memory(limits->compile_memory_mb)) {
        return build_refuse(build, "compile-memory-limit", "the compiler was stopped at %d MB",
                            limits->compile_memory_mb);
    }

    /* Only an error at a line is evidence against the student. */
    g_autofree char *excerpt = workspace_excerpt(workspace, result->output);
    return fail_system(error, "the compiler failed without naming a line: %s", excerpt);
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

/* An edited text goes beside the file, so that it finds the same headers, and takes its name. */
static char *put_edited(const Workspace *workspace, const char *name, Recipe recipe,
                        GError **error) {
    GBytes *edited = recipe.edited != NULL ? g_tree_lookup(recipe.edited, name) : NULL;
    if (edited == NULL) {
        return g_strdup(name);
    }

    size_t size = 0;
    const char *text = g_bytes_get_data(edited, &size);
    size_t mark = size >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    g_autofree char *quoted = g_strescape(name, NULL);
    GString *whole = g_string_new(NULL);
    g_string_printf(whole, "%s#line 1 \"%s\"\n", recipe.is_instrumented ? INSTRUMENTS : "", quoted);
    g_string_append_len(whole, text + mark, (gssize)(size - mark));

    g_autoptr(GBytes) bytes = g_string_free_to_bytes(whole);
    g_autofree char *path = g_strconcat(name, ".", recipe.stem, NULL);
    return file_put(workspace->sources, path, bytes, 0644, error) ? g_steal_pointer(&path) : NULL;
}

bool build_compile_file(const Workspace *workspace, const char *name, Recipe recipe, Build *build,
                        GError **error) {
    GTree *sources = workspace->submission->sources;
    if (refuse_utf16(build, name, g_tree_lookup(sources, name))) {
        return true;
    }

    g_autofree char *path = put_edited(workspace, name, recipe, error);
    g_autofree char *flags = grading_flags(workspace, recipe);
    const char *const arguments[] = {"-o", build->compiled, "-xc", "-c", path, NULL};
    g_auto(ChildResult) result = {0};
    if (path == NULL ||
        !compile_student_file(workspace, flags, arguments, &build->dialect, &result, error)) {
        return false;
    }

    /* An edit that does not compile is only dropped, so there is nobody to blame. */
    if (workspace->is_for_trials && !result.succeeded) {
        build->excerpt = g_strdup(result.output->str);
        return build_refuse(build, "compile-error", "%s", "");
    }

    if (result.succeeded && result.output->len > 0) {
        bool refused = !recipe.is_old_c && refuse_first_error(build, result.output);
        char **text = refused ? &build->excerpt : &build->warnings;
        g_autofree char *earlier = *text;
        g_autofree char *excerpt = workspace_excerpt(workspace, result.output);
        *text = g_strconcat(earlier != NULL ? earlier : "", excerpt, NULL);
    }
    if (!result.succeeded && (!check_compiler(workspace, recipe.stem, error) ||
                              !explain_failure(workspace, &result, build, error))) {
        return false;
    }

    const char *culprit = build->place.file;
    if (culprit != NULL) {
        refuse_utf16(build, culprit, g_tree_lookup(sources, culprit));
    }
    return true;
}

void build_clear(Build *build) {
    g_free(build->stem);
    g_free(build->detail);
    g_free(build->excerpt);
    g_free(build->place.file);
    g_free(build->warnings);
    g_free(build->compiled);
    g_free(build->library);
    g_free(build->hidden_library);
    g_clear_pointer(&build->object, object_free);
    g_clear_pointer(&build->own_versions, g_ptr_array_unref);
    g_clear_pointer(&build->excused_sites, g_array_unref);
    g_clear_pointer(&build->own_sites, g_array_unref);
    *build = (Build){0};
}
