/* One file that was handed in. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* A path from an archive is only ever a label: nothing is written under it. */
typedef struct {
    char *path;    /* with "/" between its parts; an empty folder's ends in "/" */
    char *stored;  /* where its bytes are on disk, or NULL */
    GBytes *bytes; /* or the bytes themselves */
    char *refusal; /* why it cannot be used, or NULL */
    bool damaged;  /* The refusal may hide work, so no score can be trusted. */
    bool escapes;  /* Its path leads out of its archive. */
    gint64 rank;   /* Of two files for one purpose, the higher was uploaded later. */
} Upload;

Upload *upload_new(const char *path);
Upload *upload_renamed(const Upload *upload, const char *path);
GPtrArray *uploads_new(void);
