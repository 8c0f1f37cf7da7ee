#include "course/text_file.h"

#include "base/file.h"
#include "base/text.h"

#include <string.h>

enum { MOST_BYTES = 128 << 20, MOST_LINES = 6500000 };

void text_file_clear(TextFile *file) {
    g_free(file->path);
    g_clear_pointer(&file->lines, g_ptr_array_unref);
}

bool text_file_read(Scenario *scenario, char *path, TextFile *file, GError **error) {
    file->path = path;
    g_ptr_array_add(scenario->attachments, g_strdup(path));

    g_autoptr(GBytes) bytes = file_read(path, MOST_BYTES, LINKS_FOLLOWED, error);
    if (bytes == NULL) {
        return false;
    }

    const char *text = g_bytes_get_data(bytes, NULL);
    if (strlen(text) != g_bytes_get_size(bytes)) {
        return fail_input(error, "%s:1: this is not plain text. Save it as UTF-8", file->path);
    }

    text += g_str_has_prefix(text, "\xef\xbb\xbf") ? 3 : 0;
    file->lines = texts_new();
    while (*text != '\0') {
        if (file->lines->len == MOST_LINES) {
            return fail_input(error, "%s:%d: the file has too many lines", path, MOST_LINES);
        }

        size_t length = strcspn(text, "\r\n");
        char *line = g_strndup(text, length);
        g_ptr_array_add(file->lines, file->keeps_spaces ? line : g_strstrip(line));
        text += length + (text[length] != '\0') + (strncmp(text + length, "\r\n", 2) == 0);
    }
    return true;
}

bool text_file_read_beside(Scenario *scenario, const Yaml *name_node, const char *what,
                           TextFile *file, GError **error) {
    const char *name = NULL;
    if (!yaml_text(name_node, what, &name, error)) {
        return false;
    }

    g_autofree char *folder = g_path_get_dirname(name_node->file);
    char *path = g_path_is_absolute(name) ? g_strdup(name) : g_build_filename(folder, name, NULL);
    bool read = text_file_read(scenario, path, file, error);
    g_prefix_error(error, "%s:%d: ", name_node->file, name_node->line);
    return read;
}

char **split_fields(const char *line) {
    char **fields = g_strsplit_set(line, " \t", -1);
    int kept = 0;
    for (char **field = fields; *field != NULL; field++) {
        char *text = g_steal_pointer(field);
        if (text[0] == '\0') {
            g_free(text);
        } else {
            fields[kept++] = text;
        }
    }
    return fields;
}

bool read_whole(const char *text, int least, int most, int *value) {
    gint64 number = 0;
    bool read = text != NULL && g_ascii_string_to_signed(text, 10, least, most, &number, NULL);
    *value = (int)number;
    return read;
}
