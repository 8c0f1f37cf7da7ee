#include "base/tree.h"

#include "base/each.h"
#include "base/file.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <sys/stat.h>

enum { MOST_FILE_BYTES = 256 << 20, MOST_PATH_BYTES = 1000 };

static int compare_paths(const void *left, const void *right, void *unused G_GNUC_UNUSED) {
    return strcmp(left, right);
}

GTree *tree_new(void) {
    return g_tree_new_full(compare_paths, NULL, g_free, (GDestroyNotify)g_bytes_unref);
}

TreeFile tree_file(GTreeNode *node) {
    return node != NULL ? (TreeFile){node, g_tree_node_key(node), g_tree_node_value(node)}
                        : (TreeFile){0};
}

const char *tree_find_name(GTree *tree, const char *name) {
    FOR_EACH_FILE (file, tree) {
        if (g_str_equal(path_name(file.path), name)) {
            return file.path;
        }
    }
    return NULL;
}

void tree_add(GTree *tree, const char *path, GBytes *bytes) {
    g_tree_replace(tree, g_strdup(path), bytes);
}

void tree_add_text(GTree *tree, const char *path, char *text) {
    tree_add(tree, path, g_bytes_new_take(text, strlen(text)));
}

void tree_add_all(GTree *tree, const char *folder, GTree *files) {
    FOR_EACH_FILE (file, files) {
        g_tree_replace(tree, g_build_filename(folder, file.path, NULL), g_bytes_ref(file.bytes));
    }
}

bool tree_add_copy(GTree *tree, const char *path, const char *from, GError **error) {
    if (!g_file_test(from, G_FILE_TEST_IS_DIR)) {
        GBytes *bytes = file_read(from, MOST_FILE_BYTES, LINKS_FOLLOWED, error);
        if (bytes != NULL) {
            tree_add(tree, path, bytes);
        }
        return bytes != NULL;
    }
    if (strlen(path) > MOST_PATH_BYTES) {
        return fail_input(error, "%.200s: folders are nested too deep", from);
    }

    g_autoptr(GPtrArray) names = folder_list(from, error);
    FOR_EACH (char, name, names) {
        g_autofree char *inner_path = g_build_filename(path, name, NULL);
        g_autofree char *inner_from = g_build_filename(from, name, NULL);
        if (!tree_add_copy(tree, inner_path, inner_from, error)) {
            return false;
        }
    }
    return names != NULL;
}

static bool is_program(GBytes *bytes) {
    return g_bytes_get_size(bytes) >= 2 && memcmp(g_bytes_get_data(bytes, NULL), "#!", 2) == 0;
}

bool tree_check_has_room(GTree *tree, const char *folder, GError **error) {
    g_autoptr(GPtrArray) names =
        g_file_test(folder, G_FILE_TEST_EXISTS) ? folder_list(folder, error) : g_ptr_array_new();
    if (names == NULL) {
        return false;
    }

    bool is_free = names->len == 0;
    FOR_EACH_FILE (file, tree) {
        g_autofree char *path = g_build_filename(folder, file.path, NULL);
        is_free &= !g_file_test(path, G_FILE_TEST_EXISTS);
    }

    return is_free ||
           fail_input(error, "%s holds other things. Name a new or empty folder", folder);
}

bool tree_write_folder(GTree *tree, const char *folder, GError **error) {
    return tree_check_has_room(tree, folder, error) && tree_write_over(tree, folder, error);
}

bool tree_write_over(GTree *tree, const char *folder, GError **error) {

    FOR_EACH_FILE (file, tree) {
        GBytes *bytes = file.bytes;
        g_autofree char *path = g_build_filename(folder, file.path, NULL);
        g_autofree char *parent = g_path_get_dirname(path);
        if (!folder_make(parent, 0777, error) ||
            !file_replace(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error)) {
            return false;
        }
        if (is_program(bytes) && chmod(path, 0755) != 0) {
            return fail_system(error, "cannot write %s: %s", path, g_strerror(errno));
        }
    }

    return true;
}

static la_ssize_t collect(struct archive *archive G_GNUC_UNUSED, void *out, const void *bytes,
                          size_t size) {
    g_string_append_len(out, bytes, (gssize)size);
    return (la_ssize_t)size;
}

static bool add_to_zip(struct archive *zip, const char *path, GBytes *bytes) {
    la_ssize_t size = (la_ssize_t)g_bytes_get_size(bytes);
    struct archive_entry *entry = archive_entry_new();
    archive_entry_set_pathname(entry, path);
    archive_entry_set_mode(entry, AE_IFREG | (is_program(bytes) ? 0755 : 0644));
    archive_entry_set_size(entry, size);
    archive_entry_set_mtime(entry, g_get_real_time() / G_USEC_PER_SEC - 24L * 60 * 60,
                            0); /* Past, in any zone. */

    bool added = archive_write_header(zip, entry) >= ARCHIVE_WARN &&
                 archive_write_data(zip, g_bytes_get_data(bytes, NULL), (size_t)size) == size;
    archive_entry_free(entry);
    return added;
}

GBytes *tree_pack(GTree *tree, const char *name, GError **error) {
    g_autoptr(GString) out = g_string_new(NULL);
    struct archive *zip = archive_write_new();
    bool packed = archive_write_set_format_filter_by_ext_def(zip, name, ".zip") == ARCHIVE_OK &&
                  archive_write_set_bytes_in_last_block(zip, 1) == ARCHIVE_OK &&
                  archive_write_open(zip, out, NULL, collect, NULL) == ARCHIVE_OK;

    FOR_EACH_FILE (file, tree) {
        packed = packed && add_to_zip(zip, file.path, file.bytes);
    }

    packed = (packed && archive_write_close(zip) == ARCHIVE_OK) ||
             fail_system(error, "cannot pack %s: %s", name, archive_error_string(zip));
    archive_write_free(zip);
    return packed ? g_string_free_to_bytes(g_steal_pointer(&out)) : NULL;
}

bool tree_write_zip(GTree *tree, const char *path, GError **error) {
    g_autoptr(GBytes) zip = tree_pack(tree, "archive.zip", error);
    return zip != NULL &&
           file_replace(path, g_bytes_get_data(zip, NULL), g_bytes_get_size(zip), error);
}
