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
