/* Reads an archive through a confined child, which can see nothing but that archive. */
#pragma once

#include "run/sandbox.h"
#include "submission/unpacker_protocol.h"

typedef struct {
    const Sandbox *sandbox;
    char *home;  /* It holds the child's program. */
    char *spool; /* for what is too large to keep in memory; no child can read it */
} Unpacker;

Unpacker *unpacker_new(const Sandbox *sandbox, const char *scratch, GError **error);
void unpacker_free(Unpacker *unpacker);

/* An archive that is being read. */
typedef struct {
    pid_t child;
    int socket;
    UnpackerMessage message; /* the latest; a NUL follows its bytes */
    size_t length;           /* of those bytes */
} Unpacking;

/* From the bytes, or if they are NULL from the file. */
Unpacking *unpacking_start(const Unpacker *unpacker, GBytes *bytes, const char *path,
                           GError **error);
void unpacking_stop(Unpacking *unpacking);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Unpacking, unpacking_stop)

/* Asks for UNPACKER_NEXT_ENTRY or UNPACKER_NEXT_BLOCK. A child that dies gives a complaint too. */
UnpackerStatus unpacking_ask(Unpacking *unpacking, char request);
