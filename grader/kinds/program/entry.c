#include "kinds/program/entry.h"

#include "base/text.h"
#include "base/yaml_values.h"
#include "kinds/program/cases.h"
#include "kinds/program/compare.h"
#include "kinds/program/weights.h"

#include <string.h>

enum { MOST_ARGUMENTS = 60, MOST_ARGUMENT_BYTES = 4000, MOST_CASE_BYTES = 16 << 20 };

static bool read_arguments(Exercise *exercise, const Yaml *node, GError **error) {
    if (node == NULL) {
        return true;
    }

    /* YAML reads a bare {input} as a map. */
    json_t *arguments = json_array();
    json_object_set_new(exercise->settings, "args", arguments);
    size_t bytes = 0;
    for (const Yaml *item = node->kind == YAML_LIST ? node->first : node; item != NULL;
         item = node->kind == YAML_LIST ? item->next : NULL) {
        bool is_input =
            item->kind == YAML_MAP && item->count == 1 && g_str_equal(item->first->text, "input");
        g_auto(GStrv) words = node->kind == YAML_LIST || is_input
                                  ? NULL
                                  : g_regex_split_simple("\\s+", item->text, G_REGEX_RAW, 0);
        if (item->kind != YAML_TEXT && !is_input) {
            return yaml_fail(item, error, "args is a list of words, as in [-v, \"{input}\"]");
        }

        for (char **word = words; word != NULL && *word != NULL; word++) {
            json_array_append_new(arguments, json_string(*word));
        }
        if (words == NULL) {
            json_array_append_new(arguments, json_string(is_input ? "{input}" : item->text));
        }
        bytes += strlen(item->text);
    }
    return (json_array_size(arguments) <= MOST_ARGUMENTS && bytes <= MOST_ARGUMENT_BYTES) ||
           yaml_fail(node, error, "a program may have 60 arguments, of 4,000 bytes in all");
}

static bool read_comparison(Exercise *exercise, const Yaml *node, GError **error) {
    static const char *const words[] = {"words", "exact", NULL};
    int word = 0;
    double within = 0;

    if (node == NULL || node->kind != YAML_MAP) {
        bool is_read = yaml_choice(node, "compare", words, &word, error);
        json_object_set_new(exercise->settings, "compare", json_string(words[word]));
        return is_read;
    }

    bool is_read = yaml_check_keys(node, "compare", (const char *[]){"within", NULL}, error) &&
                   yaml_need(node, "within", error) != NULL &&
                   yaml_amount(yaml_get(node, "within"), "within", &within, error);
    json_object_set_new(exercise->settings, "compare", json_pack("{s:f}", "within", within));
    return is_read;
}

bool program_read_entry(Exercise *exercise, const Yaml *entry, GError **error) {
    exercise->functions = g_strsplit("main", " ", -1);
    exercise->uses = g_new0(char *, 1);
    return read_arguments(exercise, yaml_get(entry, "args"), error) &&
           read_comparison(exercise, yaml_get(entry, "compare"), error);
}

static bool check_arguments(const char *path, GBytes *text, GError **error) {
    g_autofree char *words = g_strstrip(g_strdup(g_bytes_get_data(text, NULL)));
    int count = 0;

    bool is_sound = words[0] == '\0' || g_shell_parse_argv(words, &count, NULL, NULL);
    return (is_sound && count <= MOST_ARGUMENTS && strlen(words) <= MOST_ARGUMENT_BYTES) ||
           fail_input(
               error,
               "%s:1: write up to 60 arguments, as a shell would take them, and close each quote",
               path);
}

/* A file that no case uses is most likely a slip in its name, and would drop a test unseen. */
static bool take_file(Exercise *exercise, GTree *all, TreeFile file, GError **error) {
    g_auto(GStrv) data = text_match("^(.*?)\\.files/", file.path);
    g_auto(GStrv) parts =
        data != NULL ? NULL : text_match("^(?-i)(.*)\\.(in|ans|args)$", file.path);
    g_auto(GStrv) note = text_match("/(readme[^/]*|[^/]*\\.md|[^/]*~)$", file.path);
    g_autofree char *input = data != NULL || parts != NULL
                                 ? g_strconcat(data != NULL ? data[1] : parts[1], ".in", NULL)
                                 : NULL;
    size_t size = 0;
    const char *bytes = g_bytes_get_data(file.bytes, &size);

    if (data == NULL && note != NULL) {
        return true;
    }
    if (input == NULL || !tree_holds(all, input)) {
        return fail_input(error,
                          "%s:1: no case uses this file. A case is X.in, which may be empty, with "
                          "any of X.ans, X.args and X.files/",
                          file.path);
    }
    if (size > MOST_CASE_BYTES) {
        return fail_input(error, "%s:1: a case's file may have 16 MiB", file.path);
    }
    if (data == NULL && size >= 2 &&
        (memcmp(bytes, "\xff\xfe", 2) == 0 || memcmp(bytes, "\xfe\xff", 2) == 0)) {
        return fail_input(error, "%s:1: this was saved as UTF-16. Save it as UTF-8", file.path);
    }

    bool is_text = size == 0 || memchr(bytes, '\0', size) == NULL;
    GBytes *kept = data == NULL && is_text ? text_as_typed(file.bytes) : g_bytes_ref(file.bytes);
    tree_add(exercise->case_files, file.path, kept);
    return parts == NULL || !g_str_equal(parts[2], "args") ||
           check_arguments(file.path, kept, error);
}

static bool add_if_there(GTree *tree, const Course *course, char *path, GError **error) {
    g_autofree char *own = path;
    g_autofree char *whole = g_build_filename(course->folder, own, NULL);
    return !g_file_test(whole, G_FILE_TEST_EXISTS) || tree_add_copy(tree, own, whole, error);
}

bool program_load_files(Exercise *exercise, const Yaml *entry, GError **error) {
    const Course *course = exercise->course;
    g_autoptr(GTree) found = tree_new();
    if (!add_if_there(found, course, g_strconcat("exercises/tests/", exercise->name, NULL),
                      error) ||
        !add_if_there(found, course, g_strconcat("reference/tests/", exercise->name, NULL),
                      error) ||
        !add_if_there(exercise->case_files, course, helper_path(exercise, HELPER_GENERATOR),
                      error) ||
        !add_if_there(exercise->case_files, course, helper_path(exercise, HELPER_VALIDATOR),
                      error) ||
        !add_if_there(exercise->case_files, course, packed_validator_path(exercise), error)) {
        return false;
    }

    FOR_EACH_FILE (file, found) {
        if (!take_file(exercise, found, file, error)) {
            return false;
        }
    }
    if (g_tree_nnodes(exercise->case_files) == 0) {
        return yaml_fail(entry, error, "%s has no cases. Write one in exercises/tests/%s/first.in",
                         exercise->name, exercise->name);
    }
    return weights_read(exercise, yaml_get(entry, "weights"), error);
}

/* Of hidden cases there is only the count. */
void program_write_entry(const Exercise *exercise, json_t *entry) {
    int hidden = exercise->withheld_tests;
    FOR_EACH_FILE (file, exercise->case_files) {
        hidden += is_hidden_file(file.path) && is_input_of_case(file.path);
    }

    json_auto_t *weights = weights_of_public_cases(exercise);
    json_object_update(entry, exercise->settings);
    json_object_del(entry, "weights");
    if (json_object_size(weights) > 0) {
        json_object_set(entry, "weights", weights);
    }
    if (hidden > 0) {
        json_object_set_new(entry, "withheld_tests", json_integer(hidden));
    }
}

static void add_case(GTree *handout, const Exercise *exercise, const char *name, const Case *run) {
    g_autofree char *input = g_strdup_printf("exercises/tests/%s/%s.in", exercise->name, name);
    g_autofree char *answer = g_strdup_printf("exercises/tests/%s/%s.ans", exercise->name, name);

    tree_add(handout, input, g_bytes_ref(program_case(run)->input));
    tree_add(handout, answer, g_bytes_ref(program_case(run)->expected));
}

bool program_hand_out(const Grading *grading, const Exercise *exercise, GTree *handout,
                      GError **error) {
    enum { GENERATED_HANDED_OUT = 24 };
    g_autoptr(Bench) bench = bench_new(grading, exercise);
    g_autoptr(GPtrArray) cases = program_cases(bench, error);
    if (cases == NULL) {
        return false;
    }

    FOR_EACH_FILE (file, exercise->case_files) {
        if (g_str_has_prefix(file.path, "exercises/")) {
            tree_add(handout, file.path, g_bytes_ref(file.bytes));
        }
    }
    FOR_EACH (Case, run, cases) {
        if (!run->is_hidden && !run->is_generated) {
            add_case(handout, exercise, run->name, run);
        }
    }

    /* These come from another seed, so they give none of the graded ones away. */
    int count = bench_has(bench, HELPER_REFERENCE) ? GENERATED_HANDED_OUT : 0;
    g_autoptr(GPtrArray) generated =
        program_generated_cases(bench, exercise->course->seed == 1 ? 2 : 1, count, error);
    for (guint i = 0; generated != NULL && i < generated->len; i++) {
        g_autofree char *name = g_strdup_printf("generated-%02u", i + 1);
        add_case(handout, exercise, name, g_ptr_array_index(generated, i));
    }
    return generated != NULL &&
           (!bench_has(bench, HELPER_VALIDATOR) || bench_pack_validator(bench, handout, error));
}
