/* Files and folders. */
#pragma once

#include "base/error.h"

typedef enum { LINKS_FOLLOWED, LINKS_REFUSED } LinkRule;

/* The bytes of a regular file, with a NUL after them. A file past the limit is an input error. */
GBytes *file_read(const char *path, size_t limit_bytes, LinkRule links, GError **error);

/* Replaces a file whole or not at all. A device or a pipe is written in place. */
bool file_replace(const char *path, const char *bytes, size_t size, GError **error);

bool file_append(const char *path, const char *text, GError **error);

/* Writes a scratch file that a confined child can read, whatever the umask. */
bool file_put(const char *folder, const char *name, GBytes *bytes, unsigned mode, GError **error);

bool name_is_hidden(const char *name);

/* The names in a folder, sorted by their bytes, without the hidden ones. */
GPtrArray *folder_list(const char *path, GError **error);

/* Makes a folder and those above it, if they are not there. */
bool folder_make(const char *path, int mode, GError **error);

/* These remove all that a folder holds, and the second the folder too. Links are not followed. */
void folder_empty(const char *path);
void folder_remove(const char *path);

/* Whether `path` is `folder` or lies under it, once links are resolved. It need not exist. */
bool path_is_inside(const char *path, const char *folder);

/* `path` as a person would type it: relative when it lies under the working directory. */
char *path_for_display(const char *path);

/* A path's last part, borrowed; and all before that, which is "" or ends in "/". */
const char *path_name(const char *path);
char *path_folder(const char *path);
