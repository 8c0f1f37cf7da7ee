/* A YAML file as a tree that remembers its lines.
 *
 * Scalars stay text, so a node named `no` or `007` is not turned into something else. Every
 * refusal is an input error of the form "FILE:LINE: cause". */
#ifndef BASE_YAML_H
#define BASE_YAML_H

#include "base/error.h"

enum { YAML_MOST_BYTES = 16 << 20, YAML_MOST_DEPTH = 32, YAML_MOST_VALUES = 2500000 };

typedef enum { YAML_TEXT, YAML_LIST, YAML_MAP } YamlKind;
typedef enum { STYLE_PLAIN, STYLE_QUOTED, STYLE_LITERAL, STYLE_FOLDED } YamlStyle;

typedef struct Yaml {
    YamlKind kind;
    YamlStyle style;
    int line;
    int count; /* of items, or of keys */
    const char *file;
    GBytes *source;
    const char *text;   /* "" unless the kind is YAML_TEXT */
    struct Yaml *first; /* a list's first item, or a map's first key */
    struct Yaml *next;  /* the next item or key */
    struct Yaml *value; /* of a key */
} Yaml;

typedef struct {
    Yaml *root; /* empty text for an empty file */
    GBytes *source;
    GPtrArray *nodes;
    GStringChunk *strings;
} YamlFile;

YamlFile *yaml_parse(const char *name, GBytes *source, GError **error);
/* Leaves out the values of the NULL-ended `skipped` keys, which then count against no limit. */
YamlFile *yaml_parse_except(const char *name, GBytes *source, const char *const *skipped,
                            GError **error);
YamlFile *yaml_load(const char *path, GError **error);
void yaml_file_free(YamlFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(YamlFile, yaml_file_free)

void yaml_error(const Yaml *node, GError **error, const char *format, ...) G_GNUC_PRINTF(3, 4);
#define yaml_fail(node, error, ...) (yaml_error(node, error, __VA_ARGS__), (bool)false)

/* Whether nothing was written where this value belongs. */
bool yaml_is_blank(const Yaml *node);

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
bool yaml_flag(const Yaml *node, const char *what, bool *value, GError **error);
bool yaml_int(const Yaml *node, const char *what, int least, int most, int *value, GError **error);
bool yaml_amount(const Yaml *node, const char *what, double *value, GError **error);
bool yaml_choice(const Yaml *node, const char *what, const char *const *choices, int *value,
                 GError **error);
bool yaml_list(const Yaml *node, const char *what, GError **error);

#endif
