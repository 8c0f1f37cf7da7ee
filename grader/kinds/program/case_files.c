#include "kinds/program/case_files.h"

#include "base/file.h"
#include "base/text.h"
#include "base/yaml_values.h"
#include "kinds/program/arguments.h"
#include "kinds/program/bench.h"
#include "kinds/program/weights.h"

#include <string.h>

enum { MOST_CASE_BYTES = 16 << 20 };

/* What people and contest packages keep among their cases. */
#define NO_PART_OF_A_CASE                                                                          \
    "(/(readme[^/]*|thumbs\\.db|desktop\\.ini|makefile)|~|/__MACOSX/.*|"                           \
    "\\.(md|desc|hint|ya?ml|png|jpe?g|svg|pdf|py|sh|statement|download))$"

/* The path under which a file is kept, and in `stem` that of its case. NULL if it fits no case. */
static char *usual_path(const char *path, char **stem) {
    g_auto(GStrv) inner = text_match("^(.*?)\\.(files|outputs)/(.*)$", path);
    g_auto(GStrv) parts = text_match("^(.*)\\.(in|ans|out|args|status)$", path);
    if (inner == NULL && parts == NULL) {
        return NULL;
    }

    char **match = inner != NULL ? inner : parts;
    g_autofree char *ending = g_ascii_strdown(match[2], -1);
    *stem = g_strdup(match[1]);
    return g_strconcat(*stem, ".", g_str_equal(ending, "out") ? "ans" : ending,
                       inner != NULL ? "/" : NULL, inner != NULL ? inner[3] : NULL, NULL);
}

static bool check_text(const char *path, const char *usual, GBytes *bytes, GError **error) {
    size_t size = 0;
    const char *text = g_bytes_get_data(bytes, &size);
    if (size >= 2 && (memcmp(text, "\xff\xfe", 2) == 0 || memcmp(text, "\xfe\xff", 2) == 0)) {
        return fail_input(error, "%s:1: this was saved as UTF-16. Save it as UTF-8", path);
    }

    g_auto(GStrv) number = g_str_has_suffix(usual, ".status") && size > 0
                               ? text_match("^\\s*\\d{1,3}\\s*$", text)
                               : NULL;
    if (g_str_has_suffix(usual, ".status") && number == NULL) {
        return fail_input(error, "%s:1: write the exit status here, as one number", path);
    }
    return !g_str_has_suffix(usual, ".args") || arguments_check_file(path, bytes, error);
}

/* A file that no case uses is most likely a slip in its name, and would drop a test unseen. */
static bool take_file(Exercise *exercise, GHashTable *stems, TreeFile file, GError **error) {
    g_autofree char *stem = NULL;
    g_autofree char *usual = usual_path(file.path, &stem);
    g_auto(GStrv) is_other = usual == NULL ? text_match(NO_PART_OF_A_CASE, file.path) : NULL;
    if (is_other != NULL || strstr(file.path, "/__MACOSX/") != NULL) {
        return true;
    }
    if (usual == NULL || !g_hash_table_contains(stems, stem)) {
        return fail_input(error,
                          "%s:1: no case uses this file. A case is X.in, which may be empty, with "
                          "any of X.ans, X.args and X.files/",
                          file.path);
    }
    if (g_bytes_get_size(file.bytes) > MOST_CASE_BYTES) {
        return fail_input(error, "%s:1: a case's file may have 16 MiB", file.path);
    }

    /* Beside X.ans, a contest's X.out is only what its statement shows. */
    if (tree_holds(exercise->case_files, usual) && !g_str_equal(usual, file.path)) {
        return true;
    }

    bool is_data = g_str_has_prefix(usual + strlen(stem), ".files/");
    bool is_inner = strchr(usual + strlen(stem), '/') != NULL;
    GBytes *kept = is_data ? g_bytes_ref(file.bytes) : text_as_typed(file.bytes);
    tree_add(exercise->case_files, usual, kept);
    return is_inner || check_text(file.path, usual, kept, error);
}

static bool take_cases(Exercise *exercise, GTree *found, GError **error) {
    g_autoptr(GHashTable) stems = text_table_new();
    FOR_EACH_FILE (file, found) {
        g_autofree char *stem = NULL;
        g_autofree char *usual = usual_path(file.path, &stem);
        if (usual != NULL && g_str_equal(usual + strlen(stem), ".in")) {
            g_hash_table_add(stems, g_steal_pointer(&stem));
        }
    }

    FOR_EACH_FILE (file, found) {
        if (!take_file(exercise, stems, file, error)) {
            return false;
        }
    }
    return true;
}

/* Windows and macOS let the folder's name differ in letter case. */
static bool add_cases(GTree *found, const Exercise *exercise, const char *part, GError **error) {
    g_autofree char *tests = g_build_filename(exercise->course->folder, part, "tests", NULL);
    g_autofree char *usual = tests_path(exercise, part, "");
    g_autoptr(GPtrArray) names = folder_list(tests, NULL);

    FOR_EACH (char, name, names) {
        g_autofree char *whole = g_build_filename(tests, name, NULL);
        if (text_same_name(name, exercise->name) && g_file_test(whole, G_FILE_TEST_IS_DIR) &&
            !tree_add_copy(found, usual, whole, error)) {
            return false;
        }
    }
    return true;
}

/* One in another language, or with a slip in its name, must not be passed over without a word. */
static bool add_helpers(Exercise *exercise, const char *part, GError **error) {
    g_autofree char *folder = g_build_filename(exercise->course->folder, part, "tests", NULL);
    g_autofree char *pattern = g_strdup_printf("^%s_(check|generate)(\\.[^~]*)?$", exercise->name);
    g_autofree char *known =
        g_strdup_printf("^(?-i)%s_(check(|\\.(c|cc|cpp|cxx|py|so))|generate\\.c)$", exercise->name);
    g_autoptr(GPtrArray) names = folder_list(folder, NULL);

    FOR_EACH (char, name, names) {
        g_auto(GStrv) helper = text_match(pattern, name);
        g_auto(GStrv) is_beside = text_match("\\.(h|hpp|o|md|bak|orig)$", name);
        g_auto(GStrv) is_known = text_match(known, name);
        g_autofree char *path = g_build_filename(part, "tests", name, NULL);
        g_autofree char *whole = g_build_filename(folder, name, NULL);

        /* A file without an ending is the program that somebody built by hand. */
        bool is_built = strchr(name, '.') == NULL && !g_file_test(whole, G_FILE_TEST_IS_DIR);
        if (helper == NULL || is_beside != NULL || is_built) {
            continue;
        }
        if (is_known == NULL) {
            return fail_input(error,
                              "%s would never run. A generator is %s_generate.c, and a validator "
                              "is %s_check.c, .cc, .cpp or .py",
                              path, exercise->name, exercise->name);
        }
        if (!tree_add_copy(exercise->case_files, path, whole, error)) {
            return false;
        }
    }
    return true;
}

static bool every_case_has_its_answer(const Exercise *exercise) {
    FOR_EACH_FILE (file, exercise->case_files) {
        g_autofree char *answer =
            is_input_of_case(file.path)
                ? g_strdup_printf("%.*s.ans", (int)(strlen(file.path) - strlen(".in")), file.path)
                : NULL;
        if (g_str_has_suffix(file.path, GENERATOR_ENDING) ||
            (answer != NULL && !tree_holds(exercise->case_files, answer))) {
            return false;
        }
    }
    return true;
}

bool program_load_files(Exercise *exercise, const Yaml *entry, GError **error) {
    static const char *const parts[] = {"exercises", "reference"};
    g_autoptr(GTree) found = tree_new();

    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        if (!add_cases(found, exercise, parts[i], error) ||
            !add_helpers(exercise, parts[i], error)) {
            return false;
        }
    }
    if (!take_cases(exercise, found, error)) {
        return false;
    }
    if (g_tree_nnodes(exercise->case_files) == 0) {
        return yaml_fail(entry, error, "%s has no cases. Write one in exercises/tests/%s/first.in",
                         exercise->name, exercise->name);
    }

    exercise->needs_no_solution = every_case_has_its_answer(exercise);
    return weights_read(exercise, yaml_get(entry, "weights"), error);
}
