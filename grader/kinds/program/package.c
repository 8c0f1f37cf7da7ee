#include "kinds/program/package.h"

#include "base/asset.h"
#include "base/file.h"
#include "base/text.h"
#include "base/yaml_values.h"

#include <string.h>

/* The format leaves these to the judge. They are Kattis's own. */
enum { USUAL_CPU_MS = 1000, USUAL_MEMORY_MB = 1024, POINTS = 10 };

typedef struct {
    const char *name; /* of the exercise */
    const char *folder;
    const Yaml *problem;
    Draft *draft;
    GString *entry;
    GPtrArray *notes;
} Package;

/* The files under a folder of the package, by their paths there. It need not exist. */
static GTree *files_under(const Package *package, const char *folder, GError **error) {
    g_autofree char *whole = g_build_filename(package->folder, folder, NULL);
    g_autoptr(GTree) files = tree_new();
    bool is_read =
        !g_file_test(whole, G_FILE_TEST_IS_DIR) || tree_add_copy(files, "", whole, error);
    return is_read ? g_steal_pointer(&files) : NULL;
}

static void add_words(GPtrArray *words, const Yaml *node) {
    g_auto(GStrv) parts = node != NULL ? g_strsplit_set(node->text, " \t\n", -1) : NULL;
    for (char **part = parts; part != NULL && *part != NULL; part++) {
        if (**part != '\0') {
            texts_add(words, "%s", *part);
        }
    }
    for (const Yaml *item = node != NULL && node->kind == YAML_LIST ? node->first : NULL;
         item != NULL; item = item->next) {
        texts_add(words, "%s", item->text);
    }
}

static bool check_type(const Package *package, GError **error) {
    static const char *const keys[] = {"validation", "type"};

    for (size_t key = 0; key < G_N_ELEMENTS(keys); key++) {
        const Yaml *node = yaml_get(package->problem, keys[key]);
        g_autoptr(GPtrArray) words = texts_new();
        add_words(words, node);

        g_autofree char *type = text_joined(words, " ");
        g_auto(GStrv) other = text_match("interactive|multi-pass|submit-answer", type);
        if (other != NULL) {
            return yaml_fail(
                node, error,
                "this problem is %s, and a program here only reads an input and answers", other[0]);
        }
        if (strstr(type, "scor") != NULL) {
            texts_add(package->notes, "its groups' scores are not carried over: set \"weights\"");
        }
    }
    return true;
}

/* Groups of cases may each set the validator's flags. An exercise has one set, so they must agree.
 */
static bool read_group_flags(GPtrArray *flags, TreeFile file, const Package *package,
                             GError **error) {
    g_autofree char *path = g_build_filename(package->folder, "data", file.path, NULL);
    g_autoptr(YamlFile) group = yaml_parse(path, file.bytes, error);
    if (group == NULL) {
        return false;
    }

    g_autoptr(GPtrArray) own = texts_new();
    add_words(own, yaml_get(group->root, "output_validator_flags"));
    add_words(own, yaml_get(group->root, "output_validator_args"));
    g_autofree char *these = text_joined(own, " ");
    g_autofree char *earlier = text_joined(flags, " ");

    if (yaml_get(group->root, "args") != NULL) {
        texts_add(package->notes, "the args in data/%s are not carried over: write X.args",
                  file.path);
    }
    if (flags->len == 0) {
        texts_add_all(flags, own);
    }
    return earlier[0] == '\0' || own->len == 0 || g_str_equal(these, earlier) ||
           fail_input(error,
                      "%s:1: these flags for the validator differ from another group's, and an "
                      "exercise has one set",
                      path);
}

static bool add_cases(Package *package, GPtrArray *flags, GError **error) {
    g_autoptr(GTree) data = files_under(package, "data", error);
    g_autoptr(GPtrArray) of_groups = texts_new();
    int counts[2] = {0, 0};
    if (data == NULL) {
        return false;
    }

    FOR_EACH_FILE (file, data) {
        g_auto(GStrv) settings = text_match("^((sample|secret)/.*|[^/]*)\\.yaml$", file.path);
        g_auto(GStrv) parts = text_match("^(sample|secret)/(.*\\.(in|ans|files/.*))$", file.path);
        if (parts == NULL && settings != NULL &&
            !read_group_flags(of_groups, file, package, error)) {
            return false;
        }
        if (parts == NULL) {
            continue;
        }

        bool is_secret = g_str_equal(parts[1], "secret");
        g_autofree char *path = g_build_filename(is_secret ? "reference" : "exercises", "tests",
                                                 package->name, parts[2], NULL);
        tree_add(package->draft->files, path, g_bytes_ref(file.bytes));
        counts[is_secret] += g_str_equal(parts[3], "in");
    }

    texts_add_all(flags, of_groups);
    texts_add(
        package->notes,
        "its %d sample%s went to exercises/tests/%s/, and %d secret case%s to reference/tests/%s/",
        counts[0], text_plural(counts[0]), package->name, counts[1], text_plural(counts[1]),
        package->name);
    return counts[0] + counts[1] > 0 ||
           fail_input(error, "%s has no cases in data/sample/ or data/secret/", package->folder);
}

/* The format's own validator ignores letter case and spacing, unless a flag says otherwise. */
static bool add_comparison(Package *package, const GPtrArray *flags, GError **error) {
    static const char *const tolerances[][2] = {{"float_tolerance", "within"},
                                                {"float_absolute_tolerance", "within_absolute"},
                                                {"float_relative_tolerance", "within_relative"}};
    g_string_append_printf(package->entry, "\n  compare: {ignore_case: %s%s",
                           texts_hold(flags, "case_sensitive") ? "false" : "true",
                           texts_hold(flags, "space_change_sensitive") ? ", exact: true" : "");

    for (size_t i = 0; i < G_N_ELEMENTS(tolerances); i++) {
        guint at = 0;
        double amount = 0;
        if (!g_ptr_array_find_with_equal_func((GPtrArray *)flags, tolerances[i][0], g_str_equal,
                                              &at)) {
            continue;
        }
        if (at + 1 == flags->len || !text_to_number(g_ptr_array_index(flags, at + 1), &amount)) {
            return fail_input(error, "%s: the flag %s needs a number", package->folder,
                              tolerances[i][0]);
        }

        g_autofree char *number = text_exact_number(amount);
        g_string_append_printf(package->entry, ", %s: %s", tolerances[i][1], number);
    }
    g_string_append_c(package->entry, '}');
    return true;
}

static void add_validator_args(Package *package, const GPtrArray *flags) {
    for (guint i = 0; i < flags->len; i++) {
        g_autoptr(GString) flag = g_string_new(g_ptr_array_index(flags, i));
        g_string_replace(flag, "'", "''", 0);
        g_string_append_printf(package->entry, "%s'%s'%s", i == 0 ? "\n  validator_args: [" : ", ",
                               flag->str, i + 1 == flags->len ? "]" : "");
    }
}

/* The legacy version may keep one there and not use it. */
static bool add_validator(Package *package, const GPtrArray *flags, GError **error) {
    const Yaml *validation = yaml_get(package->problem, "validation");
    bool is_custom = validation != NULL && g_str_has_prefix(validation->text, "custom");
    g_autoptr(GTree) files =
        files_under(package, is_custom ? "output_validators" : "output_validator", error);
    if (files == NULL || (!is_custom && g_tree_nnodes(files) == 0)) {
        return files != NULL && add_comparison(package, flags, error);
    }

    g_autoptr(GPtrArray) programs = texts_new();
    FOR_EACH_FILE (file, files) {
        g_auto(GStrv) source =
            text_match("^([^/]*).*(?<=\\.c|\\.cc|\\.cpp|\\.cxx|\\.py)$", file.path);
        g_autofree char *path =
            g_strdup_printf("reference/tests/%s_check/%s", package->name, file.path);
        tree_add(package->draft->files, path, g_bytes_ref(file.bytes));
        if (source != NULL && !texts_hold(programs, source[1])) {
            texts_add(programs, "%s", source[1]);
        }
    }

    add_validator_args(package, flags);
    texts_add(package->notes, "its validator went to reference/tests/%s_check/", package->name);
    return programs->len == 1 || (programs->len > 1 && !is_custom) ||
           fail_input(error, "%s must have one output validator, in C, C++ or Python",
                      package->folder);
}

static double seconds_allowed(const Package *package) {
    static const char *const files[][2] = {{".timelimit", "^\\s*([\\d.]+)"},
                                           {"domjudge-problem.ini", "(?m)^timelimit\\W+([\\d.]+)"}};
    const Yaml *stated = yaml_get(yaml_get(package->problem, "limits"), "time_limit");
    double seconds = 0;
    if (stated != NULL && text_to_number(stated->text, &seconds)) {
        return seconds;
    }

    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autofree char *path = g_build_filename(package->folder, files[i][0], NULL);
        g_autoptr(GBytes) text = file_read(path, YAML_MOST_BYTES, LINKS_FOLLOWED, NULL);
        g_auto(GStrv) match =
            text != NULL ? text_match(files[i][1], g_bytes_get_data(text, NULL)) : NULL;
        if (match != NULL && text_to_number(match[1], &seconds)) {
            return seconds;
        }
    }

    texts_add(package->notes, "it states no time limit, so cpu_ms is %d", USUAL_CPU_MS);
    return USUAL_CPU_MS / 1000.0;
}

static bool add_limits(Package *package, GError **error) {
    int memory_mb = USUAL_MEMORY_MB;
    const Yaml *memory = yaml_get(yaml_get(package->problem, "limits"), "memory");
    if (!yaml_int(memory, "memory", 4, 65536, &memory_mb, error)) {
        return false;
    }

    /* A contest's programs are built so. */
    double cpu_ms = 1000 * seconds_allowed(package);
    g_string_append_printf(package->entry,
                           "\n  cflags: [-O2]\n  limits: {cpu_ms: %.0f, memory_mb: %d}",
                           CLAMP(cpu_ms, 50, 3600000), memory_mb);
    return true;
}

static bool add_submissions(Package *package, GError **error) {
    g_autoptr(GTree) files = files_under(package, "submissions", error);
    g_autofree char *solution = g_strdup_printf("reference/%s.c", package->name);
    GTree *added = package->draft->files;
    if (files == NULL) {
        return false;
    }

    FOR_EACH_FILE (file, files) {
        g_auto(GStrv) parts = text_match("^(?-i)(accepted|wrong_answer|time_limit_exceeded|run_"
                                         "time_error|rejected)/([^/]*\\.c)$",
                                         file.path);
        bool is_right = parts != NULL && g_str_equal(parts[1], "accepted");
        if (parts == NULL || (is_right && tree_holds(added, solution))) {
            continue;
        }

        g_autofree char *path = is_right ? g_strdup(solution)
                                         : g_strdup_printf("reference/wrong/%s-%s-%s",
                                                           package->name, parts[1], parts[2]);
        tree_add(added, path, g_bytes_ref(file.bytes));
        texts_add(package->notes, "submissions/%s went to %s", file.path, path);
    }
    return true;
}

bool program_read_package(const char *name, const char *folder, Draft *draft, GPtrArray *notes,
                          GError **error) {
    g_autofree char *settings = g_build_filename(folder, "problem.yaml", NULL);
    if (!g_file_test(settings, G_FILE_TEST_IS_REGULAR)) {
        return fail_input(error,
                          "%s is no problem package. Name the folder that holds problem.yaml, and "
                          "unpack it first if it is an archive",
                          folder);
    }

    g_autoptr(YamlFile) file = yaml_load(settings, error);
    if (file == NULL) {
        return false;
    }

    g_autoptr(GString) entry = g_string_new(NULL);
    g_autoptr(GPtrArray) flags = texts_new();
    g_autofree char *stub = g_strdup_printf("exercises/%s.c", name);
    Package package = {name, folder, file->root, draft, entry, notes};
    *draft = (Draft){.points = POINTS, .format = COURSE_FORMAT, .files = tree_new()};

    g_string_printf(entry, "  points: {tests: %d}", POINTS);
    add_words(flags, yaml_get(file->root, "validator_flags"));
    tree_add(draft->files, stub, asset_get("templates/new-problem.txt"));

    bool is_read = check_type(&package, error) && add_cases(&package, flags, error) &&
                   add_validator(&package, flags, error) && add_limits(&package, error) &&
                   add_submissions(&package, error);
    draft->entry = g_strdup(entry->str);
    return is_read;
}
