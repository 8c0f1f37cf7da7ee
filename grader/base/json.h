/* What jansson leaves to its callers. */
#pragma once

#include <glib.h>
#include <jansson.h>

/* Jansson drops a string that is not UTF-8, and its key with it, so this makes it safe first.
 * NULL gives null. */
json_t *json_safe_text(const char *text);
json_t *json_texts(const GPtrArray *texts);

/* Takes the value. Returns it indented, with reals to so many digits, and a final line feed. */
char *json_document(json_t *value, int digits);

/* Appends it as a string in quotes, for JSON that is too large to build as a tree. */
void json_append_text(GString *out, const char *text);

/* Adds the strings of a list to one from texts_new. */
void json_read_texts(const json_t *list, GPtrArray *texts);

/* NULL unless the object has a string under that key. */
const char *json_text_at(const json_t *object, const char *key);
