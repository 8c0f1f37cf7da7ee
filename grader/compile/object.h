/* What a compiled object defines, needs and holds. */
#pragma once

#include "base/error.h"

typedef struct {
    GPtrArray *defined; /* names of its global symbols */
    GPtrArray *needed;
    guint64 static_bytes;
    bool talks_to_valgrind;
} ObjectFile;

ObjectFile *object_read(const char *path, GError **error);
void object_free(ObjectFile *object);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ObjectFile, object_free)
