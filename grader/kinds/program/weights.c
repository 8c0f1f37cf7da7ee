#include "kinds/program/weights.h"

#include "base/each.h"
#include "base/text.h"
#include "base/tree.h"
#include "base/yaml_values.h"
#include "kinds/program/case.h"

#include <string.h>

/* Every name that `weights` may use: each case's path, and the folders on the way to it. */
static GPtrArray *list_names(const Exercise *exercise, bool with_hidden) {
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    GPtrArray *names = texts_new();
    g_ptr_array_add(names, g_strdup(GENERATED));

    FOR_EACH_FILE (file, exercise->case_files) {
        if (!is_input_of_case(file.path) || (is_hidden_file(file.path) && !with_hidden)) {
            continue;
        }

        g_autofree char *path = case_path_of(file.path);
        for (char *end = path + strlen(path); end != NULL; end = strrchr(path, '/')) {
            *end = '\0';
            if (!g_hash_table_contains(seen, path)) {
                g_ptr_array_add(names, g_strdup(path));
                g_hash_table_add(seen, g_ptr_array_index(names, names->len - 1));
            }
        }
    }
    return names;
}

bool weights_read(Exercise *exercise, const Yaml *map, GError **error) {
    if (map == NULL) {
        return true;
    }
    if (map->kind != YAML_MAP) {
        return yaml_fail(map, error,
                         "weights are for cases or their folders, as in {big: 3, generated: 5}");
    }

    g_autoptr(GPtrArray) names = list_names(exercise, true);
    g_ptr_array_add(names, NULL);
    json_t *weights = json_object();
    json_object_set_new(exercise->settings, "weights", weights);

    FOR_EACH_YAML (key, map) {
        int index = 0;
        int weight = 0;
        if (!yaml_choice(key, "a case or a folder of cases", (const char *const *)names->pdata,
                         &index, error) ||
            !yaml_int(key->value, "a weight", 1, MOST_POINTS, &weight, error)) {
            return false;
        }
        json_object_set_new(weights, g_ptr_array_index(names, index), json_integer(weight));
    }
    return true;
}

json_t *weights_of_public_cases(const Exercise *exercise) {
    const json_t *all = json_object_get(exercise->settings, "weights");
    g_autoptr(GPtrArray) names = list_names(exercise, false);
    json_t *weights = json_object();

    FOR_EACH (char, name, names) {
        json_object_set(weights, name, json_object_get(all, name));
    }
    return weights;
}

/* The name in `weights` that is nearest to the case, interned; or NULL. */
static const char *group_of(const json_t *weights, const Case *run) {
    if (run->is_generated) {
        return g_intern_static_string(GENERATED);
    }

    g_autofree char *path = g_strdup(program_case(run)->path);
    for (char *end = path + strlen(path); end != NULL; end = strrchr(path, '/')) {
        *end = '\0';
        if (json_object_get(weights, path) != NULL) {
            return g_intern_string(path);
        }
    }
    return NULL;
}

void weights_apply(const Exercise *exercise, const GPtrArray *cases) {
    const json_t *weights = json_object_get(exercise->settings, "weights");
    g_autoptr(GHashTable) sizes = g_hash_table_new(NULL, NULL);
    double written = 0;

    FOR_EACH (Case, run, cases) {
        const char *group = group_of(weights, run);
        int size = GPOINTER_TO_INT(g_hash_table_lookup(sizes, group));
        g_hash_table_insert(sizes, (char *)group, GINT_TO_POINTER(size + 1));

        if (group == NULL) {
            written++;
        } else if (size == 0 && !run->is_generated) {
            written += json_number_value(json_object_get(weights, group));
        }
    }

    FOR_EACH (Case, run, cases) {
        const char *group = group_of(weights, run);
        if (group != NULL) {
            const json_t *stated = json_object_get(weights, group);
            double together = stated != NULL ? json_number_value(stated) : MAX(written, 1);
            run->weight = together / GPOINTER_TO_INT(g_hash_table_lookup(sizes, group));
        }
    }
}
