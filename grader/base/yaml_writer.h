/* Writes a value as YAML, for a person to read. */
#pragma once

#include <jansson.h>

/* Takes the value. */
char *yaml_document(json_t *value);
