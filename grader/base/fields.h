/* Stores a struct as a JSON object. One table of its fields serves both ways, so writing and
 * reading cannot disagree. */
#pragma once

#include <jansson.h>

typedef enum {
    FIELD_INT, /* an int, an unsigned or an enum */
    FIELD_LONG,
    FIELD_REAL,
    FIELD_FLAG,
    FIELD_TEXT,  /* owned, or NULL */
    FIELD_NAME,  /* interned, or NULL */
    FIELD_TEXTS, /* a list from texts_new */
    FIELD_JSON   /* a json_t, or NULL */
} FieldType;

/* A table of these ends in one without a key. */
typedef struct {
    const char *key;
    FieldType type;
    size_t offset;
} Field;

#define FIELD(Struct, key, type, member)                                                           \
    { key, FIELD_##type, offsetof(Struct, member) }

/* A field that is 0, false, NULL or an empty list is left out. */
json_t *fields_write(const Field *fields, const void *value);

/* A key that is missing, or has a value of another type, leaves its field as it was. */
void fields_read(const Field *fields, const json_t *object, void *value);

/* Goes through a list of objects. Anything else counts as an empty list. */
#define FOR_EACH_JSON(item, list)                                                                  \
    for (size_t item##_at = 0; item##_at < json_array_size(list); item##_at++)                     \
        for (json_t * (item) = json_array_get(list, item##_at); (item) != NULL; (item) = NULL)
