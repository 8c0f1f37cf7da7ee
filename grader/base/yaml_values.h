/* Typed values out of the YAML tree, each with a message for what people get wrong. */
#pragma once

#include "base/yaml.h"

/* Requires a map whose keys are among the NULL-ended `known`, each once, in any letter case. */
bool yaml_check_keys(const Yaml *map, const char *what, const char *const *known, GError **error);

/* The value of a key, or NULL. */
const Yaml *yaml_get(const Yaml *map, const char *key);

/* The value of a key that must be there. */
const Yaml *yaml_need(const Yaml *map, const char *key, GError **error);

/* Each of these reads one value. A NULL node leaves the default in `value`, and succeeds. */
bool yaml_text(const Yaml *node, const char *what, const char **value, GError **error);
/* As yaml_text, and refuses words that YAML cut short, as in "see line #3". */
bool yaml_prose(const Yaml *node, const char *what, const char **value, GError **error);

/* As yaml_prose, made safe and put on one line. This one fails for a NULL node, with no error. */
bool yaml_line(const Yaml *node, const char *what, char **line, GError **error);
bool yaml_flag(const Yaml *node, const char *what, bool *value, GError **error);
bool yaml_int(const Yaml *node, const char *what, int least, int most, int *value, GError **error);
bool yaml_amount(const Yaml *node, const char *what, double *value, GError **error);
bool yaml_choice(const Yaml *node, const char *what, const char *const *choices, int *value,
                 GError **error);
bool yaml_list(const Yaml *node, const char *what, GError **error);

/* The same, but it may be negative. */
bool yaml_number(const Yaml *node, const char *what, double *value, GError **error);
