#include "base/file.h"

#include "base/text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { OPEN_FOLDER = O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC };

static GBytes *read_regular(int fd, const char *path, size_t limit_bytes, GError **error) {
    struct stat status;
    if (fstat(fd, &status) != 0 || !S_ISREG(status.st_mode)) {
        return fail_input(error, "%s: this is not an ordinary file", path);
    }

    size_t size = (size_t)status.st_size;
    if (size > limit_bytes) {
        return fail_input(error, "%s: the file has %zu bytes, and the limit is %zu", path, size,
                          limit_bytes);
    }

    g_autofree char *bytes = g_malloc(size + 1);
    size_t done = 0;
    ssize_t count = 0;
    while (done < size && (count = read(fd, bytes + done, size - done)) > 0) {
        done += (size_t)count;
    }

    if (count < 0) {
        return fail_system(error, "%s: %s", path, g_strerror(errno));
    }

    bytes[done] = '\0';
    return g_bytes_new_take(g_steal_pointer(&bytes), done);
}

GBytes *file_read(const char *path, size_t limit_bytes, LinkRule links, GError **error) {
    /* O_NONBLOCK, or a named pipe would hang the open. */
    int flags = O_RDONLY | O_CLOEXEC | O_NONBLOCK | (links == LINKS_REFUSED ? O_NOFOLLOW : 0);
    int fd = open(path, flags);
    if (fd < 0 && errno == ELOOP && links == LINKS_REFUSED) {
        return fail_input(error, "%s: this is a symbolic link, and links are not followed", path);
    }
    if (fd < 0) {
        bool ours = links == LINKS_REFUSED && errno != ENXIO;
        error_set(error, ours ? ERROR_SYSTEM : ERROR_INPUT, "%s: %s", path, g_strerror(errno));
        return NULL;
    }

    GBytes *bytes = read_regular(fd, path, limit_bytes, error);
    close(fd);
    return bytes;
}

static bool write_in_place(const char *path, const char *mode, const void *bytes, size_t size,
                           GError **error) {
    FILE *file = fopen(path, mode);
    bool written = file != NULL && (size == 0 || fwrite(bytes, 1, size, file) == size);
    if (file != NULL && fclose(file) != 0) {
        written = false;
    }
    return written || fail_system(error, "cannot write %s: %s", path, g_strerror(errno));
}

bool file_replace(const char *path, const char *bytes, size_t size, GError **error) {
    struct stat status;
    if (lstat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        return write_in_place(path, "we", bytes, size, error);
    }
    g_autoptr(GError) cause = NULL;
    return g_file_set_contents(path, bytes, (gssize)size, &cause) ||
           fail_system(error, "cannot write %s: %s", path, cause->message);
}

bool file_append(const char *path, const char *text, GError **error) {
    return write_in_place(path, "ae", text, strlen(text), error);
}

bool file_put(const char *folder, const char *name, GBytes *bytes, unsigned mode, GError **error) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    if (!write_in_place(path, "we", g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes),
                        error)) {
        return false;
    }
    return chmod(path, mode) == 0 ||
           fail_system(error, "cannot write %s: %s", path, g_strerror(errno));
}

bool name_is_hidden(const char *name) {
    /* A person with one name may be registered with "." for the other: ". Sukarno". */
    return name[0] == '.' && name[1] != ' ';
}

GPtrArray *folder_list(const char *path, GError **error) {
    DIR *folder = opendir(path);
    if (folder == NULL) {
        return fail_input(error, "%s: %s", path, g_strerror(errno));
    }

    GPtrArray *names = texts_new();
    for (const struct dirent *entry = NULL; (entry = readdir(folder)) != NULL;) {
        if (!name_is_hidden(entry->d_name)) {
            g_ptr_array_add(names, g_strdup(entry->d_name));
        }
    }

    closedir(folder);
    g_ptr_array_sort(names, text_compare_at);
    return names;
}

bool folder_make(const char *path, int mode, GError **error) {
    return g_mkdir_with_parents(path, mode) == 0 ||
           fail_system(error, "cannot make %s: %s", path, g_strerror(errno));
}

/* Takes the descriptor `folder`. What lies too deep is moved to the top, so that no tree needs many
 * descriptors or a long path. Returns whether any was. */
static bool remove_within(int top, int folder, int depth) {
    enum { MOST_DEPTH = 6 };
    DIR *list = folder >= 0 ? fdopendir(folder) : NULL;
    bool any_moved = false;

    for (const struct dirent *entry = NULL; list != NULL && (entry = readdir(list)) != NULL;) {
        const char *name = entry->d_name;
        if (g_str_equal(name, ".") || g_str_equal(name, "..") || unlinkat(folder, name, 0) == 0 ||
            errno != EISDIR) {
            continue;
        }

        (void)fchmodat(folder, name, 0700, 0); /* Its maker may have closed it to us. */
        if (depth == MOST_DEPTH) {
            g_autofree char *new_name = g_uuid_string_random();
            any_moved |= renameat(folder, name, top, new_name) == 0;
        } else {
            any_moved |= remove_within(top, openat(folder, name, OPEN_FOLDER), depth + 1);
            (void)unlinkat(folder, name, AT_REMOVEDIR);
        }
    }

    if (list != NULL) {
        closedir(list);
    }
    return any_moved;
}

void folder_empty(const char *path) {
    for (bool has_more = true; has_more;) {
        int top = open(path, OPEN_FOLDER);
        has_more = remove_within(top, top, 0);
    }
}

void folder_remove(const char *path) {
    folder_empty(path);
    (void)remove(path);
}

/* What follows `folder` in `path`, or NULL if the path lies elsewhere. */
static const char *below(const char *path, const char *folder) {
    size_t length = g_str_equal(folder, "/") ? 0 : strlen(folder);
    if (strncmp(path, folder, length) != 0 || (path[length] != '/' && path[length] != '\0')) {
        return NULL;
    }
    return path + length + (path[length] == '/');
}

/* The real path of its nearest part that exists. */
static char *resolve(const char *path) {
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    g_autofree char *parent = g_path_get_dirname(whole);
    char *real = realpath(path, NULL);
    return real != NULL || g_str_equal(parent, whole) ? real : resolve(parent);
}

bool path_is_inside(const char *path, const char *folder) {
    g_autofree char *real_path = resolve(path);
    g_autofree char *real_folder = realpath(folder, NULL);
    return real_path != NULL && real_folder != NULL && below(real_path, real_folder) != NULL;
}

char *path_for_display(const char *path) {
    g_autofree char *here = g_get_current_dir();
    g_autofree char *whole = g_canonicalize_filename(path, here);
    const char *rest = g_str_equal(here, "/") ? NULL : below(whole, here);
    if (rest == NULL) {
        return g_strdup(path);
    }
    return g_strdup(*rest == '\0' ? "." : rest);
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash != NULL ? slash + 1 : path;
}

char *path_folder(const char *path) {
    return g_strndup(path, (size_t)(path_name(path) - path));
}
