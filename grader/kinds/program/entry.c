#include "kinds/program/entry.h"

#include "base/fields.h"
#include "base/text.h"
#include "base/yaml_values.h"
#include "kinds/program/arguments.h"
#include "kinds/program/cases.h"
#include "kinds/program/judge.h"
#include "kinds/program/validator.h"
#include "kinds/program/weights.h"

#include <string.h>

static bool read_outputs(Exercise *exercise, const Yaml *entry, GError **error) {
    if (!arguments_read(exercise, entry, "outputs", error)) {
        return false;
    }

    FOR_EACH_JSON (name, json_object_get(exercise->settings, "outputs")) {
        g_auto(GStrv) is_inside = text_match("^([^/.][^/]*/)*[^/.][^/]*$", json_string_value(name));
        if (is_inside == NULL) {
            return yaml_fail(yaml_get(entry, "outputs"), error,
                             "\"%.60s\" is no file in the program's folder. Write such as sum.txt",
                             json_string_value(name));
        }
    }
    return true;
}

static bool read_exit_status(Exercise *exercise, const Yaml *node, GError **error) {
    bool is_judged = false;
    if (!yaml_flag(node, "exit_status", &is_judged, error)) {
        return false;
    }

    if (node != NULL) {
        json_object_set_new(exercise->settings, "exit_status", json_boolean(is_judged));
    }
    return true;
}

static bool read_course_faults(Exercise *exercise, const Yaml *list, GError **error) {
    if (list == NULL || !yaml_list(list, "course_faults", error)) {
        return list == NULL;
    }

    exercise->course_faults = texts_new();
    json_t *kept = json_array();
    json_object_set_new(exercise->settings, "course_faults", kept);
    FOR_EACH_YAML (item, list) {
        texts_add(exercise->course_faults, "%s", item->text);
        json_array_append_new(kept, json_string(item->text));
    }
    return true;
}

bool program_read_entry(Exercise *exercise, const Yaml *entry, GError **error) {
    exercise->functions = g_strsplit("main", " ", -1);
    exercise->uses = g_new0(char *, 1);
    return arguments_read(exercise, entry, "args", error) &&
           arguments_read(exercise, entry, "validator_args", error) &&
           read_outputs(exercise, entry, error) &&
           read_exit_status(exercise, yaml_get(entry, "exit_status"), error) &&
           read_course_faults(exercise, yaml_get(entry, "course_faults"), error) &&
           comparison_read(exercise, yaml_get(entry, "compare"), error);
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
    const Answer *answer = &program_case(run)->expected;
    g_autofree char *stem = g_strdup_printf("exercises/tests/%s/%s", exercise->name, name);
    g_autofree char *input = g_strconcat(stem, ".in", NULL);
    g_autofree char *printed = g_strconcat(stem, ".ans", NULL);
    g_autofree char *outputs = g_strconcat(stem, ".outputs", NULL);
    g_autofree char *status = g_strconcat(stem, ".status", NULL);

    tree_add(handout, input, g_bytes_ref(program_case(run)->input));
    tree_add(handout, printed, g_bytes_ref(answer->printed));
    if (answer->files != NULL) {
        tree_add_all(handout, outputs, answer->files);
    }
    if (judges_exit_status(exercise) && answer->status != 0) {
        tree_add_text(handout, status, g_strdup_printf("%d\n", answer->status));
    }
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
            add_case(handout, exercise, program_case(run)->path, run);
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
           (!bench_has(bench, HELPER_VALIDATOR) || validator_hand_out(bench, handout, error));
}
