#include "submission/upload.h"

Upload *upload_new(const char *path) {
    Upload *upload = g_new0(Upload, 1);
    upload->path = g_strdup(path);
    return upload;
}

Upload *upload_renamed(const Upload *upload, const char *path) {
    Upload *copy = g_new(Upload, 1);
    *copy = (Upload){.path = g_strdup(path),
                     .stored = g_strdup(upload->stored),
                     .bytes = upload->bytes != NULL ? g_bytes_ref(upload->bytes) : NULL,
                     .refusal = g_strdup(upload->refusal),
                     .damaged = upload->damaged,
                     .escapes = upload->escapes,
                     .rank = upload->rank};
    return copy;
}

static void upload_free(void *data) {
    Upload *upload = data;
    g_free(upload->path);
    g_free(upload->stored);
    g_bytes_unref(upload->bytes);
    g_free(upload->refusal);
    g_free(upload);
}

GPtrArray *uploads_new(void) {
    return g_ptr_array_new_with_free_func(upload_free);
}
