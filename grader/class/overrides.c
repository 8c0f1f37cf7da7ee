#include "class/overrides.h"

#include "base/moment.h"
#include "base/yaml_values.h"

enum { MOST_DAYS = 3650 };

static void override_free(void *override) {
    g_free(((Override *) override)->reason);
    g_free(override);
}

static bool read_extension(Override *override, const Yaml *node, GError **error) {
    const char *text = NULL;
    if (node == NULL || !yaml_text(node, "extension", &text, error)) {
        return node == NULL;
    }

    g_auto(GStrv) days = text_match("^(\\d{1,4}) *(?:d|days?)?$", text);
    override->extra_days = days != NULL ? (int)strtol(days[1], NULL, 10) : 0;
    override->never_late = text_same_name(text, "true") || text_same_name(text, "yes");
    return days != NULL || override->never_late || moment_parse(text, &override->due) ||
           yaml_fail(node, error,
                     "an extension is a date such as 2026-05-01 23:59, a number of days, or true; "
                     "not \"%.60s\"",
                     text);
}

static bool read_override(Override *override, const Yaml *map, GError **error) {
    static const char *const keys[] = {"score", "reason", "extension", "days_late", NULL};
    const char *reason = "";
    *override = (Override){.score = NAN, .days_late = -1};

    bool read = yaml_check_keys(map, "an override", keys, error) &&
                yaml_amount(yaml_get(map, "score"), "score", &override->score, error) &&
                yaml_prose(yaml_get(map, "reason"), "reason", &reason, error) &&
                yaml_int(yaml_get(map, "days_late"), "days_late", 0, MOST_DAYS,
                         &override->days_late, error) &&
                read_extension(override, yaml_get(map, "extension"), error) &&
                (override->days_late < 0 || yaml_get(map, "extension") == NULL ||
                 yaml_fail(map, error,
                           "give \"days_late\" or \"extension\", not both: days_late is the count "
                           "that is penalised")) &&
                (isnan(override->score) || reason[0] != '\0' ||
                 yaml_fail(map, error, "a score needs its \"reason\""));
    override->reason = g_strstrip(text_safe_line(reason));
    return read;
}

static bool give(const Override *override, const Yaml *key, const GPtrArray *rows,
                 GPtrArray *remarks, GError **error) {
    Row *found = NULL;
    g_autofree char *wanted = identity_folded(key->text);
    FOR_EACH (Row, row, rows) {
        g_auto(GStrv) names = student_names(row->student);
        if (!g_strv_contains((const char *const *)names, wanted)) {
            continue;
        }
        if (found != NULL) {
            return yaml_fail(key, error, "\"%s\" could be %s or %s. Use one of those", key->text,
                             found->student->key, row->student->key);
        }
        found = row;
    }

    if (found == NULL) {
        texts_add(remarks,
                  "%s:%d: nobody in this download is \"%s\", so that override was not used",
                  key->file, key->line, key->text);
        return true;
    }
    if (found->override != NULL) {
        return yaml_fail(key, error, "%s has an override already", found->student->label);
    }

    found->override = override;
    return true;
}

GPtrArray *overrides_apply(const char *path, const GPtrArray *rows, GPtrArray *remarks,
                           GError **error) {
    g_autoptr(YamlFile) file = yaml_load(path, error);
    g_autoptr(GPtrArray) overrides = g_ptr_array_new_with_free_func(override_free);
    if (file == NULL) {
        return NULL;
    }
    if (file->root->kind != YAML_MAP && !yaml_is_blank(file->root)) {
        return yaml_fail(file->root, error,
                         "write each override as \"STUDENT: {score: 90, reason: ...}\"");
    }

    FOR_EACH_YAML (key, file->root) {
        Override *override = g_new0(Override, 1);
        g_ptr_array_add(overrides, override);
        if (!read_override(override, key->value, error) ||
            !give(override, key, rows, remarks, error)) {
            return NULL;
        }
    }
    return g_steal_pointer(&overrides);
}
