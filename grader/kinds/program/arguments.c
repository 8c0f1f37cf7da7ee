#include "kinds/program/arguments.h"

#include "base/fields.h"
#include "base/yaml_values.h"
#include "kinds/program/case.h"

#include <string.h>

/* The harness has room for these with "{input}" spelt out, and for a validator's own three. */
enum { MOST_WORDS = 60, MOST_WORD_BYTES = 4000 };

/* Spaces part the words, and quotes join them. Nothing else has a meaning: a backslash is itself
 * unless a space or a quote follows, so that data\in.txt stays as it is. NULL if a quote is left
 * open. */
static char **split_words(const char *text) {
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    char quote = '\0';

    for (const char *at = text + strspn(text, " \t\r\n"); *at != '\0';
         at += strspn(at, " \t\r\n")) {
        g_autoptr(GString) word = g_string_new(NULL);
        for (; *at != '\0' && (quote != '\0' || !g_ascii_isspace(*at)); at++) {
            const char *escaped = quote == '\0' ? " \"'" : "\"";
            if (at[0] == '\\' && quote != '\'' && at[1] != '\0' && strchr(escaped, at[1]) != NULL) {
                g_string_append_c(word, *++at);
            } else if (*at == quote) {
                quote = '\0';
            } else if (quote == '\0' && (*at == '"' || *at == '\'')) {
                quote = *at;
            } else {
                g_string_append_c(word, *at);
            }
        }
        at += *at == '\f';
        g_strv_builder_add(words, word->str);
    }
    return quote == '\0' ? g_strv_builder_end(words) : NULL;
}

static bool add_item(json_t *words, const Yaml *item, bool is_listed) {
    /* YAML reads a bare {input} as a map. */
    if (item->kind == YAML_MAP && item->count == 1 && g_str_equal(item->first->text, "input")) {
        return json_array_append_new(words, json_string("{input}")) == 0;
    }
    if (item->kind == YAML_TEXT && is_listed) {
        return json_array_append_new(words, json_string(item->text)) == 0;
    }

    g_auto(GStrv) parts = item->kind == YAML_TEXT ? split_words(item->text) : NULL;
    for (char **part = parts; part != NULL && *part != NULL; part++) {
        json_array_append_new(words, json_string(*part));
    }
    return parts != NULL;
}

bool arguments_read(Exercise *exercise, const Yaml *entry, const char *key, GError **error) {
    const Yaml *node = yaml_get(entry, key);
    if (node == NULL) {
        return true;
    }

    json_t *words = json_array();
    bool is_list = node->kind == YAML_LIST;
    size_t bytes = 0;
    json_object_set_new(exercise->settings, key, words);

    for (const Yaml *item = is_list ? node->first : node; item != NULL;
         item = is_list ? item->next : NULL) {
        if (!add_item(words, item, is_list)) {
            return yaml_fail(item, error, "%s is a list of words, as in [-v, \"{input}\"]", key);
        }
        bytes += strlen(item->text);
    }
    return (json_array_size(words) <= MOST_WORDS && bytes <= MOST_WORD_BYTES) ||
           yaml_fail(node, error, "a program may have 60 arguments, of 4,000 bytes in all");
}

static char **words_of_file(GBytes *text) {
    g_autofree char *whole = g_strndup(g_bytes_get_data(text, NULL), g_bytes_get_size(text));
    return split_words(whole != NULL ? whole : "");
}

bool arguments_check_file(const char *path, GBytes *text, GError **error) {
    g_auto(GStrv) words = g_bytes_get_size(text) <= MOST_WORD_BYTES ? words_of_file(text) : NULL;
    return (words != NULL && g_strv_length(words) <= MOST_WORDS) ||
           fail_input(error,
                      "%s:1: write up to 60 arguments, of 4,000 bytes in all, and close each quote",
                      path);
}

char **arguments_of(const Exercise *exercise, GBytes *written) {
    g_autoptr(GStrvBuilder) usual = g_strv_builder_new();
    FOR_EACH_JSON (word, json_object_get(exercise->settings, "args")) {
        g_strv_builder_add(usual, json_string_value(word));
    }

    char **arguments = written != NULL ? words_of_file(written) : g_strv_builder_end(usual);
    for (char **argument = arguments; *argument != NULL; argument++) {
        GString *text = g_string_new(*argument);
        g_string_replace(text, "{input}", INPUT_FILE, 0);
        g_free(*argument);
        *argument = g_string_free(text, FALSE);
    }
    return arguments;
}
