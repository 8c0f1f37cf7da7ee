#include "base/json.h"

#include "base/text.h"

json_t *json_safe_text(const char *text) {
    if (text == NULL) {
        return json_null();
    }
    g_autofree char *safe = text_safe(text, -1);
    return json_string(safe);
}

json_t *json_texts(const GPtrArray *texts) {
    json_t *list = json_array();
    FOR_EACH (char, text, texts) {
        json_array_append_new(list, json_safe_text(text));
    }
    return list;
}

char *json_document(json_t *value, int digits) {
    g_autofree char *dumped =
        json_dumps(value, JSON_INDENT(2) | (size_t)JSON_REAL_PRECISION(digits));
    json_decref(value);
    return g_strconcat(dumped, "\n", NULL);
}

void json_append_text(GString *out, const char *text) {
    json_auto_t *string = json_safe_text(text);
    g_autofree char *quoted = json_dumps(string, JSON_ENCODE_ANY);
    g_string_append(out, quoted);
}

void json_read_texts(const json_t *list, GPtrArray *texts) {
    for (size_t i = 0; json_is_string(json_array_get(list, i)); i++) {
        texts_add(texts, "%s", json_string_value(json_array_get(list, i)));
    }
}

const char *json_text_at(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}
