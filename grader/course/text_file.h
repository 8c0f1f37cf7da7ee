/* A file of lines that a scenario points at. */
#pragma once

#include "base/yaml_values.h"
#include "model/scenario.h"

typedef struct {
    char *path;
    GPtrArray *lines; /* trimmed, unless `keeps_spaces` is set */
    bool keeps_spaces;
} TextFile;

void text_file_clear(TextFile *file);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TextFile, text_file_clear)

/* Takes the path, and lists it among the scenario's attachments. */
bool text_file_read(Scenario *scenario, char *path, TextFile *file, GError **error);

/* The same, for the file that a value names, from the scenario's own folder. */
bool text_file_read_beside(Scenario *scenario, const Yaml *name_node, const char *what,
                           TextFile *file, GError **error);

/* The words of a line. */
char **split_fields(const char *line);

/* `text` may be NULL, which is no number. */
bool read_whole(const char *text, int least, int most, int *value);
