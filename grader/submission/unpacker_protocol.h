/* What passes between the grader and its unpacker, a confined program that reads one archive.
 *
 * The grader sends a byte, and gets a message: an UnpackerReply, and then a path, a block of data,
 * or a complaint. The unpacker may have been taken over by the archive, so nothing in it is
 * believed. */
#pragma once

#include <stdint.h>

enum { UNPACKER_SOCKET_FD = 3, UNPACKER_ARCHIVE_FD = 4, UNPACKER_BLOCK_BYTES = 64 << 10 };

enum { UNPACKER_NEXT_ENTRY = 'n', UNPACKER_NEXT_BLOCK = 'b' };

typedef enum {
    UNPACKED,
    UNPACKED_ALL, /* There is no more of what was asked for. */
    UNPACK_DAMAGED,
    UNPACK_NO_ARCHIVE,
    UNPACK_UNREADABLE /* The machine failed. */
} UnpackerStatus;

typedef enum { ENTRY_FILE, ENTRY_FOLDER, ENTRY_LINK, ENTRY_OTHER } EntryType;

typedef struct {
    int32_t status;
    int32_t type; /* This and the rest are of an entry. */
    int32_t is_encrypted;
    int32_t is_free_to_skip; /* In a zip. In any other archive, it is unpacked all the same. */
    int64_t size;            /* as its header claims */
} UnpackerReply;

typedef struct {
    UnpackerReply reply;
    char bytes[UNPACKER_BLOCK_BYTES + 1];
} UnpackerMessage;
