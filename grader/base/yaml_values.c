#include "base/yaml_values.h"

#include "base/text.h"

#include <string.h>

/* As text_choose, for a node's text. */
static int choose(const Yaml *node, const char *const *choices, const char *what, const char *verb,
                  GError **error) {
    g_autofree char *complaint =
        g_strdup_printf("%s:%d: %s %s", node->file, node->line, what, verb);
    return text_choose(node->text, choices, complaint, error);
}

bool yaml_check_keys(const Yaml *map, const char *what, const char *const *known, GError **error) {
    if (map->kind != YAML_MAP) {
        return yaml_fail(map, error, "%s must hold lines of the form \"%s: ...\"", what, known[0]);
    }

    FOR_EACH_YAML (key, map) {
        if (strchr(key->text, ':') != NULL && yaml_is_blank(key->value)) {
            return yaml_fail(key, error, "\"%.60s\" needs a space after the colon", key->text);
        }
        if (choose(key, known, what, "has no key", error) < 0) {
            return false;
        }
        if (yaml_get(map, key->text) != key->value) {
            return yaml_fail(key, error, "\"%s\" is given twice", key->text);
        }
    }
    return true;
}

const Yaml *yaml_get(const Yaml *map, const char *key) {
    if (map == NULL || map->kind != YAML_MAP) {
        return NULL;
    }

    FOR_EACH_YAML (entry, map) {
        if (text_same_name(entry->text, key)) {
            return entry->value;
        }
    }
    return NULL;
}

const Yaml *yaml_need(const Yaml *map, const char *key, GError **error) {
    const Yaml *value = yaml_get(map, key);
    if (value == NULL) {
        yaml_error(map, error, "\"%s\" is missing", key);
    }
    return value;
}

bool yaml_text(const Yaml *node, const char *what, const char **value, GError **error) {
    if (node == NULL) {
        return true;
    }
    if (node->kind != YAML_TEXT) {
        return yaml_fail(node, error, "%s must be one value. Put text that holds \": \" in quotes",
                         what);
    }
    if (node->text[0] == '\0') {
        return yaml_fail(node, error, "%s is empty", what);
    }

    *value = node->text;
    return true;
}

bool yaml_prose(const Yaml *node, const char *what, const char **value, GError **error) {
    if (node != NULL && node->touches_comment) {
        return yaml_fail(node, error,
                         "YAML ends %s at the \"#\". Put it in quotes or, if that is a "
                         "comment, put a space after the \"#\"",
                         what);
    }
    return yaml_text(node, what, value, error);
}

bool yaml_line(const Yaml *node, const char *what, char **line, GError **error) {
    const char *text = NULL;
    if (node == NULL || !yaml_prose(node, what, &text, error)) {
        return false;
    }

    *line = g_strstrip(text_safe_line(text));
    return true;
}

bool yaml_choice(const Yaml *node, const char *what, const char *const *choices, int *value,
                 GError **error) {
    const char *text = NULL;
    if (node == NULL || !yaml_text(node, what, &text, error)) {
        return node == NULL;
    }
    *value = choose(node, choices, what, "cannot be", error);
    return *value >= 0;
}

bool yaml_flag(const Yaml *node, const char *what, bool *value, GError **error) {
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on", NULL};
    int index = *value;
    bool read = yaml_choice(node, what, words, &index, error);
    *value = index % 2 == 1;
    return read;
}

bool yaml_number(const Yaml *node, const char *what, double *value, GError **error) {
    const char *text = NULL;
    if (node == NULL || !yaml_text(node, what, &text, error)) {
        return node == NULL;
    }
    if (!text_to_number(text, value)) {
        return yaml_fail(node, error, "%s must be a finite number%s, not \"%.60s\"", what,
                         strchr(text, ',') != NULL ? " with a decimal point and no comma" : "",
                         text);
    }
    return true;
}

bool yaml_amount(const Yaml *node, const char *what, double *value, GError **error) {
    return yaml_number(node, what, value, error) &&
           (node == NULL || *value >= 0 ||
            yaml_fail(node, error, "%s cannot be negative: it is %.60s", what, node->text));
}

bool yaml_int(const Yaml *node, const char *what, int least, int most, int *value, GError **error) {
    const char *text = NULL;
    if (node == NULL || !yaml_text(node, what, &text, error)) {
        return node == NULL;
    }

    double number = 0;
    if (!text_to_number(text, &number) || number < least || number > most ||
        number != (int)number) {
        return yaml_fail(node, error, "%s must be a whole number from %d to %d, not \"%.60s\"",
                         what, least, most, text);
    }

    *value = (int)number;
    return true;
}

bool yaml_list(const Yaml *node, const char *what, GError **error) {
    return node == NULL || node->kind == YAML_LIST ||
           yaml_fail(node, error, "%s must be a list, such as [a, b]", what);
}
