/* Builds the tree from libyaml's events, which is where depth and size can be capped. */
#include "base/yaml.h"

#include "base/file.h"
#include "base/text.h"

#include <yaml.h>

typedef struct {
    yaml_parser_t parser;
    yaml_event_t event;
    YamlFile *file;
    const char *name;
    GHashTable *anchors;
    const char *const *skipped;
    const char *at; /* How far touches_comment has got, in the source and in characters. */
    const char *end;
    size_t at_index;
} Reader;

void yaml_error(const Yaml *node, GError **error, const char *format, ...) {
    g_autofree char *cause = TEXT_FROM_ARGUMENTS(format);
    fail_input(error, "%s:%d: %s", node->file, node->line, cause);
}

bool yaml_is_blank(const Yaml *node) {
    return node->kind == YAML_TEXT && node->style == STYLE_PLAIN && node->text[0] == '\0';
}

static Yaml *node_new(Reader *reader, YamlKind kind) {
    Yaml *node = g_new0(Yaml, 1);
    *node = (Yaml){.kind = kind,
                   .line = (int)reader->event.start_mark.line + 1,
                   .file = reader->name,

                   .text = ""};
    g_ptr_array_add(reader->file->nodes, node);
    return node;
}

static bool fail_syntax(const Reader *reader, GError **error) {
    const yaml_parser_t *parser = &reader->parser;
    const char *problem = parser->problem != NULL ? parser->problem : "out of memory";
    if (parser->error == YAML_READER_ERROR) {
        size_t size = 0;
        const char *bytes = g_bytes_get_data(reader->file->source, &size);
        int line = 1;
        for (size_t i = 0; i < MIN(size, parser->problem_offset); i++) {
            line += bytes[i] == '\n';
        }
        return fail_input(error, "%s:%d: %s. Save the file as plain text in UTF-8", reader->name,
                          line, problem);
    }

    g_autofree char *context =
        parser->context == NULL
            ? g_strdup("")
            : g_strdup_printf(", %s from line %zu", parser->context, parser->context_mark.line + 1);
    bool is_symbol = strstr(problem, "cannot start any token") != NULL;
    return fail_input(error, "%s:%zu: this is not valid YAML: %s%s%s", reader->name,
                      parser->problem_mark.line + 1, problem, context,
                      is_symbol ? ". Indent with spaces, and put a symbol such as % or @ in quotes"
                                : "");
}

static bool advance(Reader *reader, GError **error) {
    yaml_event_delete(&reader->event);
    return yaml_parser_parse(&reader->parser, &reader->event) || fail_syntax(reader, error);
}

/* Looks at what follows the scalar in hand. The parser's marks count characters, not bytes. */
static bool touches_comment(Reader *reader) {
    while (reader->at_index < reader->event.end_mark.index && reader->at < reader->end) {
        reader->at = g_utf8_next_char(reader->at);
        reader->at_index++;
    }
    return reader->end - reader->at > 2 && memcmp(reader->at, " #", 2) == 0 &&
           g_ascii_isalnum(reader->at[2]);
}

static bool read_scalar(Reader *reader, Yaml *node, GError **error) {
    static const YamlStyle styles[] = {[YAML_SINGLE_QUOTED_SCALAR_STYLE] = STYLE_QUOTED,
                                       [YAML_DOUBLE_QUOTED_SCALAR_STYLE] = STYLE_QUOTED,
                                       [YAML_LITERAL_SCALAR_STYLE] = STYLE_LITERAL,
                                       [YAML_FOLDED_SCALAR_STYLE] = STYLE_FOLDED};
    const char *text = (const char *)reader->event.data.scalar.value;

    if (strlen(text) != reader->event.data.scalar.length) {
        return yaml_fail(node, error, "this text holds a NUL character");
    }
    char *kept = g_string_chunk_insert(reader->file->strings, text);

    /* Ruby writes a name with accents this way, when it is unsure of the encoding. */
    if (g_strcmp0((const char *)reader->event.data.scalar.tag, "!binary") == 0 &&
        strlen(kept) > 1) {
        gsize size = 0;
        g_base64_decode_inplace(kept, &size);
        g_autofree char *safe = text_safe(kept, (gssize)size);
        kept = g_string_chunk_insert(reader->file->strings, safe);
    }

    node->text = kept;
    node->style = styles[reader->event.data.scalar.style];
    node->touches_comment =
        node->style == STYLE_PLAIN && kept[0] != '\0' && touches_comment(reader);
    return true;
}

/* An anchor is known only once its value is complete, so aliases cannot form a cycle. */
static bool read_alias(Reader *reader, Yaml *node, GError **error) {
    const char *anchor = (const char *)reader->event.data.alias.anchor;
    const Yaml *target = g_hash_table_lookup(reader->anchors, anchor);
    if (target == NULL) {
        return yaml_fail(node, error, "*%s names no value that is complete above it", anchor);
    }

    *node = *target;
    node->next = node->value = NULL;
    return true;
}

static bool check_unique_keys(const Yaml *map, GError **error) {
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (Yaml *key = map->first; key != NULL; key = key->next) {
        if (key->kind != YAML_TEXT) {
            return yaml_fail(key, error, "a key must be plain text");
        }
        const Yaml *earlier = g_hash_table_lookup(seen, key->text);
        if (earlier != NULL) {
            return yaml_fail(key, error, "\"%.60s\" is given twice; the first is on line %d",
                             key->text, earlier->line);
        }
        g_hash_table_insert(seen, (char *)key->text, key);
    }

    return true;
}

static Yaml *read_node(Reader *reader, int depth, GError **error);

/* Returns blank text. A scalar with an anchor is still read, since an alias may follow. */
static Yaml *skip_node(Reader *reader, int depth, GError **error) {
    enum { MOST_SKIPPED_DEPTH = 200 };
    Yaml *blank = node_new(reader, YAML_TEXT);
    for (int open = 0;;) {
        yaml_event_type_t type = reader->event.type;
        open += type == YAML_SEQUENCE_START_EVENT || type == YAML_MAPPING_START_EVENT;
        open -= type == YAML_SEQUENCE_END_EVENT || type == YAML_MAPPING_END_EVENT;
        if (open > MOST_SKIPPED_DEPTH) {
            yaml_error(blank, error, "values are nested more than %d deep", MOST_SKIPPED_DEPTH);
            return NULL;
        }
        if (type == YAML_SCALAR_EVENT && reader->event.data.scalar.anchor != NULL &&
            read_node(reader, depth, error) == NULL) {
            return NULL;
        }
        if (open == 0 || !advance(reader, error)) {
            return open == 0 ? blank : NULL;
        }
    }
}

static bool read_value(Reader *reader, Yaml *key, int depth, GError **error) {
    if (!advance(reader, error)) {
        return false;
    }

    if (g_strv_contains(reader->skipped, key->text)) {
        key->value = skip_node(reader, depth, error);
    } else {
        key->value = read_node(reader, depth, error);
    }
    return key->value != NULL;
}

static bool read_children(Reader *reader, Yaml *parent, int depth, GError **error) {
    for (Yaml **link = &parent->first; advance(reader, error); link = &(*link)->next) {
        yaml_event_type_t type = reader->event.type;
        if (type == YAML_SEQUENCE_END_EVENT || type == YAML_MAPPING_END_EVENT) {
            return parent->kind == YAML_LIST || check_unique_keys(parent, error);
        }

        Yaml *child = *link = read_node(reader, depth + 1, error);
        if (child == NULL) {
            return false;
        }

        parent->count++;
        if (parent->kind == YAML_MAP && !read_value(reader, child, depth + 1, error)) {
            return false;
        }
    }
    return false;
}

static Yaml *read_node(Reader *reader, int depth, GError **error) {
    const yaml_event_t *event = &reader->event;
    Yaml *node = node_new(reader, YAML_TEXT);
    g_autofree char *anchor = NULL;
    bool read = false;

    if (depth > YAML_MOST_DEPTH) {
        yaml_error(node, error, "values are nested more than %d deep", YAML_MOST_DEPTH);
    } else if (reader->file->nodes->len > YAML_MOST_VALUES) {
        yaml_error(node, error, "the file holds more than %d values", YAML_MOST_VALUES);
    } else if (event->type == YAML_ALIAS_EVENT) {
        read = read_alias(reader, node, error);
    } else if (event->type == YAML_SCALAR_EVENT) {
        anchor = g_strdup((const char *)event->data.scalar.anchor);
        read = read_scalar(reader, node, error);
    } else {
        bool is_map = event->type == YAML_MAPPING_START_EVENT;
        node->kind = is_map ? YAML_MAP : YAML_LIST;
        anchor = g_strdup((const char *)(is_map ? event->data.mapping_start.anchor
                                                : event->data.sequence_start.anchor));
        read = read_children(reader, node, depth, error);
    }

    if (read && anchor != NULL) {
        g_hash_table_insert(reader->anchors, g_steal_pointer(&anchor), node);
    }
    return read ? node : NULL;
}

static bool read_stream(Reader *reader, GError **error) {
    YamlFile *file = reader->file;
    file->root = node_new(reader, YAML_TEXT);
    while (advance(reader, error)) {
        if (reader->event.type == YAML_STREAM_END_EVENT) {
            return true;
        }
        if (reader->event.type != YAML_DOCUMENT_START_EVENT) {
            continue;
        }

        Yaml *root = advance(reader, error) ? read_node(reader, 1, error) : NULL;
        if (root == NULL) {
            return false;
        }
        if (yaml_is_blank(file->root)) {
            file->root = root;
        } else if (!yaml_is_blank(root)) {
            return yaml_fail(root, error, "a second document starts here. Remove the \"---\"");
        }
    }

    return false;
}

YamlFile *yaml_parse(const char *name, GBytes *source, GError **error) {
    return yaml_parse_except(name, source, (const char *const[]){NULL}, error);
}

YamlFile *yaml_parse_except(const char *name, GBytes *source, const char *const *skipped,
                            GError **error) {
    g_autoptr(YamlFile) file = g_new0(YamlFile, 1);
    file->source = g_bytes_ref(source);
    file->nodes = texts_new();
    file->strings = g_string_chunk_new(1024);
    g_autoptr(GHashTable) anchors = text_table_new();
    Reader reader = {.file = file,
                     .name = g_string_chunk_insert(file->strings, name),
                     .anchors = anchors,
                     .skipped = skipped};

    size_t size = 0;
    const unsigned char *bytes = g_bytes_get_data(source, &size);
    bytes = size > 0 ? bytes : (const unsigned char *)"";
    bool has_byte_order_mark = size >= 3 && memcmp(bytes, "\xef\xbb\xbf", 3) == 0;
    reader.at = (const char *)bytes + (has_byte_order_mark ? 3 : 0);
    reader.end = (const char *)bytes + size;

    yaml_parser_initialize(&reader.parser);
    yaml_parser_set_input_string(&reader.parser, bytes, size);
    bool read = read_stream(&reader, error);
    yaml_event_delete(&reader.event);
    yaml_parser_delete(&reader.parser);
    return read ? g_steal_pointer(&file) : NULL;
}

YamlFile *yaml_load(const char *path, GError **error) {
    g_autofree char *name = path_for_display(path);
    g_autoptr(GBytes) source = file_read(name, YAML_MOST_BYTES, LINKS_FOLLOWED, error);
    return source == NULL ? NULL : yaml_parse(name, source, error);
}

void yaml_file_free(YamlFile *file) {
    g_bytes_unref(file->source);
    g_ptr_array_unref(file->nodes);
    g_string_chunk_free(file->strings);
    g_free(file);
}
