/* A YAML file as a tree that remembers its lines.
 *
 * Scalars stay text, so a node named `no` or `007` is not turned into something else. Every
 * refusal is an input error of the form "FILE:LINE: cause". */
#pragma once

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
    bool touches_comment; /* As in "see line #3", where YAML ends the text at the "#". */
    const char *text;     /* "" unless the kind is YAML_TEXT */
    struct Yaml *first;   /* a list's first item, or a map's first key */
    struct Yaml *next;    /* the next item or key */
    struct Yaml *value;   /* of a key */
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
#define yaml_fail(node, error, ...) (yaml_error(node, error, __VA_ARGS__), failed())

/* Whether nothing was written where this value belongs. */
bool yaml_is_blank(const Yaml *node);

/* Goes through a list's items, or a map's keys. A NULL node has none. */
#define FOR_EACH_YAML(item, node)                                                                  \
    for (const Yaml *(item) = yaml_first(node); (item) != NULL; (item) = (item)->next)

static inline const Yaml *yaml_first(const Yaml *node) {
    return node != NULL ? node->first : NULL;
}
