/* Typed values out of the tree, each with a message for what people get wrong. */
#include "base/text.h"
#include "base/yaml.h"

#include <string.h>

void yaml_error(const Yaml *node, GError **error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    error_set(error, ERROR_INPUT, "%s:%d: %s", node->file, node->line, cause);
}

bool yaml_is_blank(const Yaml *node) {
    return node->kind == YAML_TEXT && node->style == STYLE_PLAIN && node->text[0] == '\0';
}

static int index_of(const char *name, const char *const *choices) {
    for (int i = 0; choices[i] != NULL; i++) {
        if (text_same_name(name, choices[i])) {
            return i;
        }
    }
    return -1;
}

bool yaml_check_keys(const Yaml *map, const char *what, const char *const *known, GError **error) {
    if (map->kind != YAML_MAP) {
        return yaml_fail(map, error, "%s must hold lines of the form \"%s: ...\"", what, known[0]);
    }
    for (const Yaml *key = map->first; key != NULL; key = key->next) {
        if (index_of(key->text, known) < 0) {
            g_autofree char *suggestion = text_suggestion(key->text, known);
            return yaml_fail(key, error, "%s has no key \"%.60s\". %s", what, key->text,
                             suggestion);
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
    for (const Yaml *entry = map->first; entry != NULL; entry = entry->next) {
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
    if (node == NULL || node->style != STYLE_PLAIN || node->text[0] == '\0') {
        return yaml_text(node, what, value, error);
    }
    size_t size = 0;
    const char *source = g_bytes_get_data(node->source, &size);
    g_autofree char *typed = g_strconcat(" ", node->text, " #", NULL);
    const char *found = memmem(source, size - 1, typed, strlen(typed));
    bool is_cut = found != NULL && found > source && strchr(":-", found[-1]) != NULL &&
                  g_ascii_isalnum(found[strlen(typed)]);
    return is_cut ? yaml_fail(node, error,
                              "YAML ends %s at the \"#\". Put it in quotes or, if that is a "
                              "comment, put a space after the \"#\"",
                              what)
                  : yaml_text(node, what, value, error);
}

bool yaml_choice(const Yaml *node, const char *what, const char *const *choices, int *value,
                 GError **error) {
    const char *text = NULL;
    if (node == NULL || !yaml_text(node, what, &text, error)) {
        return node == NULL;
    }
    *value = index_of(text, choices);
    if (*value < 0) {
        g_autofree char *suggestion = text_suggestion(text, choices);
        return yaml_fail(node, error, "%s cannot be \"%.60s\". %s", what, text, suggestion);
    }
    return true;
}

bool yaml_flag(const Yaml *node, const char *what, bool *value, GError **error) {
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on", NULL};
    int index = *value;
    bool read = yaml_choice(node, what, words, &index, error);
    *value = index % 2 == 1;
    return read;
}

bool yaml_amount(const Yaml *node, const char *what, double *value, GError **error) {
    const char *text = NULL;
    if (node == NULL || !yaml_text(node, what, &text, error)) {
        return node == NULL;
    }
    if (!text_to_number(text, value)) {
        return yaml_fail(node, error, "%s must be a finite number%s, not \"%.60s\"", what,
                         strchr(text, ',') != NULL ? " with a decimal point and no comma" : "",
                         text);
    }
    return *value >= 0 || yaml_fail(node, error, "%s cannot be negative: it is %.60s", what, text);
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
