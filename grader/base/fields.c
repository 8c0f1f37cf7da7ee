#include "base/fields.h"

#include "base/json.h"

#include <stdbool.h>

static json_t *write_text(const char *text) {
    /* A file's name may be any bytes, and JSON holds only UTF-8. */
    json_t *exact = json_string(text);
    return exact != NULL || text == NULL ? exact : json_safe_text(text);
}

static json_t *write_field(FieldType type, const void *place) {
    switch (type) {
    case FIELD_INT:
        return json_integer(*(const int *)place);
    case FIELD_LONG:
        return json_integer(*(const long *)place);
    case FIELD_REAL:
        return json_real(*(const double *)place);
    case FIELD_FLAG:
        return json_boolean(*(const bool *)place);
    case FIELD_TEXTS:
        return json_texts(*(GPtrArray *const *)place);
    case FIELD_JSON:
        return json_incref(*(json_t *const *)place);
    default:
        return write_text(*(const char *const *)place);
    }
}

static bool is_blank(const json_t *json) {
    return json == NULL || json_is_false(json) ||
           (json_is_number(json) && json_number_value(json) == 0) ||
           (json_is_array(json) && json_array_size(json) == 0);
}

json_t *fields_write(const Field *fields, const void *value) {
    json_t *object = json_object();
    for (const Field *field = fields; field->key != NULL; field++) {
        json_auto_t *json = write_field(field->type, (const char *)value + field->offset);
        if (!is_blank(json)) {
            json_object_set(object, field->key, json);
        }
    }
    return object;
}

static void read_field(FieldType type, json_t *json, void *place) {
    if (type == FIELD_INT && json_is_integer(json)) {
        *(int *)place = (int)json_integer_value(json);
    } else if (type == FIELD_LONG && json_is_integer(json)) {
        *(long *)place = json_integer_value(json);
    } else if (type == FIELD_REAL && json_is_number(json)) {
        *(double *)place = json_number_value(json);
    } else if (type == FIELD_FLAG && json_is_boolean(json)) {
        *(bool *)place = json_is_true(json);
    } else if (type == FIELD_TEXT && json_is_string(json)) {
        g_free(*(char **)place);
        *(char **)place = g_strdup(json_string_value(json));
    } else if (type == FIELD_NAME && json_is_string(json)) {
        *(const char **)place = g_intern_string(json_string_value(json));
    } else if (type == FIELD_TEXTS) {
        json_read_texts(json, *(GPtrArray **)place);
    } else if (type == FIELD_JSON && json != NULL) {
        json_decref(*(json_t **)place);
        *(json_t **)place = json_incref(json);
    }
}

void fields_read(const Field *fields, const json_t *object, void *value) {
    for (const Field *field = fields; field->key != NULL; field++) {
        read_field(field->type, json_object_get(object, field->key), (char *)value + field->offset);
    }
}
