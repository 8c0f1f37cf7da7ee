/* What a compiled object defines, needs and holds. */
#ifndef RUN_OBJECT_H
#define RUN_OBJECT_H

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

bool object_defines(const ObjectFile *object, const char *name);

#endif
