/* What a compiled object defines, needs and holds. */
#pragma once

#include "run/workspace.h"

typedef struct {
    GPtrArray *defined; /* names of its global symbols */
    GPtrArray *needed;
    guint64 static_bytes;
    bool talks_to_valgrind;
} ObjectFile;

/* The bytes of a file that a tool made. */
GBytes *object_bytes(const char *path, GError **error);

ObjectFile *object_read(GBytes *file, GError **error);
void object_free(ObjectFile *object);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ObjectFile, object_free)

/* Makes every symbol private but the exercise's functions. A `prefix`, unless it is NULL, is put
 * before their names. The file lies in the workspace's made/. */
bool object_hide_helpers(const Workspace *workspace, const char *path, const Exercise *exercise,
                         const char *prefix, GError **error);

/* Points `path` at a copy without the functions that the NULL-ended roots never reach. */
bool object_drop_unreached(const Workspace *workspace, char **path, const char *const *roots,
                           GError **error);

/* Of two definitions of one name the first stands, so the course's main wins over a leftover. */
bool objects_join(const Workspace *workspace, const GPtrArray *objects, const char *joined,
                  GError **error);
