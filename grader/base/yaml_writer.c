#include "base/yaml_writer.h"

#include "base/fields.h"
#include "base/text.h"

#include <string.h>
#include <yaml.h>

/* A list or a map goes on one line if it holds only a few short words. */
enum { MOST_ON_A_LINE = 6, LONGEST_WORD = 24 };

static int collect(void *out, unsigned char *bytes, size_t size) {
    g_string_append_len(out, (const char *)bytes, (gssize)size);
    return 1;
}

static bool is_short(const json_t *value) {
    return !json_is_object(value) && !json_is_array(value) &&
           json_string_length(value) <= LONGEST_WORD;
}

static int add_text(yaml_document_t *document, const char *text) {
    /* Without quotes, these would mean that there is no value. */
    g_auto(GStrv) is_null = text_match("^(|~|null)$", text);
    yaml_scalar_style_t style =
        is_null != NULL ? YAML_SINGLE_QUOTED_SCALAR_STYLE : YAML_ANY_SCALAR_STYLE;
    if (strchr(text, '\n') != NULL) {
        style = YAML_LITERAL_SCALAR_STYLE;
    }
    return yaml_document_add_scalar(document, NULL, (const yaml_char_t *)text, -1, style);
}

static int add_value(yaml_document_t *document, json_t *value);

static int add_list(yaml_document_t *document, const json_t *items) {
    bool fits = json_array_size(items) <= MOST_ON_A_LINE;
    FOR_EACH_JSON (item, items) {
        fits &= is_short(item);
    }

    int list = yaml_document_add_sequence(
        document, NULL, fits ? YAML_FLOW_SEQUENCE_STYLE : YAML_BLOCK_SEQUENCE_STYLE);
    FOR_EACH_JSON (item, items) {
        yaml_document_append_sequence_item(document, list, add_value(document, item));
    }
    return list;
}

static int add_map(yaml_document_t *document, json_t *object) {
    const char *key = NULL;
    json_t *value = NULL;
    bool fits = json_object_size(object) <= MOST_ON_A_LINE;
    json_object_foreach (object, key, value) {
        fits &= json_is_number(value);
    }

    int map = yaml_document_add_mapping(document, NULL,
                                        fits ? YAML_FLOW_MAPPING_STYLE : YAML_BLOCK_MAPPING_STYLE);
    json_object_foreach (object, key, value) {
        int key_node = add_text(document, key);
        yaml_document_append_mapping_pair(document, map, key_node, add_value(document, value));
    }
    return map;
}

static int add_value(yaml_document_t *document, json_t *value) {
    if (json_is_object(value)) {
        return add_map(document, value);
    }
    if (json_is_array(value)) {
        return add_list(document, value);
    }
    if (json_is_string(value)) {
        return add_text(document, json_string_value(value));
    }

    g_autofree char *word = json_is_real(value) ? text_exact_number(json_real_value(value))
                                                : json_dumps(value, JSON_ENCODE_ANY);
    return add_text(document, word);
}

char *yaml_document(json_t *value) {
    yaml_document_t document;
    yaml_document_initialize(&document, NULL, NULL, NULL, 1, 1);
    add_value(&document, value);
    json_decref(value);

    GString *out = g_string_new(NULL);
    yaml_emitter_t emitter;
    yaml_emitter_initialize(&emitter);
    yaml_emitter_set_output(&emitter, collect, out);
    yaml_emitter_set_unicode(&emitter, 1);
    yaml_emitter_set_width(&emitter, -1);
    yaml_emitter_dump(&emitter, &document);
    yaml_emitter_delete(&emitter);
    return g_string_free(out, FALSE);
}
