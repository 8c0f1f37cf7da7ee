/* The unpacker. It is a program of its own, so that a fault in libarchive cannot reach the grader's
 * memory, which holds the key and everyone's grades. */
#include "submission/unpacker_protocol.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <locale.h>
#include <stddef.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static struct archive *archive_for_reading(void) {
    struct archive *archive = archive_read_new();
    archive_read_support_format_zip(archive);
    archive_read_support_format_tar(archive);
    archive_read_support_format_7zip(archive);
    archive_read_support_format_rar(archive);
    archive_read_support_format_rar5(archive);
    archive_read_support_filter_gzip(archive);
    archive_read_support_filter_bzip2(archive);
    archive_read_support_filter_xz(archive);
    archive_read_support_filter_zstd(archive);
    return archive;
}

/* These fill in the message, and return how many of its bytes they used. */
static size_t put_text(UnpackerMessage *message, const char *text) {
    (void)snprintf(message->bytes, sizeof message->bytes, "%s", text);
    return strlen(message->bytes);
}

static size_t complain(struct archive *archive, UnpackerMessage *message, UnpackerStatus status) {
    const char *text = archive_error_string(archive);
    message->reply.status = archive_errno(archive) == EIO ? UNPACK_UNREADABLE : (int32_t)status;
    return put_text(message, text != NULL ? text : "it ends too soon");
}

static EntryType type_of(struct archive_entry *entry) {
    if (archive_entry_filetype(entry) == AE_IFLNK || archive_entry_hardlink(entry) != NULL) {
        return ENTRY_LINK;
    }
    if (archive_entry_filetype(entry) == AE_IFDIR) {
        return ENTRY_FOLDER;
    }
    return archive_entry_filetype(entry) == AE_IFREG ? ENTRY_FILE : ENTRY_OTHER;
}

static size_t next_entry(struct archive *archive, UnpackerMessage *message) {
    struct archive_entry *entry = NULL;
    int status = archive_read_next_header(archive, &entry);
    if (status == ARCHIVE_EOF) {
        message->reply.status = UNPACKED_ALL;
        return 0;
    }
    if (status != ARCHIVE_OK && status != ARCHIVE_WARN) {
        return complain(archive, message, UNPACK_DAMAGED);
    }

    message->reply =
        (UnpackerReply){.type = (int32_t)type_of(entry),
                        .is_encrypted = archive_entry_is_encrypted(entry),
                        .is_free_to_skip = (archive_format(archive) & ARCHIVE_FORMAT_BASE_MASK) ==
                                           ARCHIVE_FORMAT_ZIP,
                        .size = archive_entry_size(entry)};
    const char *path = archive_entry_pathname(entry);
    return put_text(message, path != NULL ? path : "(unreadable name)");
}

static size_t next_block(struct archive *archive, UnpackerMessage *message) {
    la_ssize_t count = archive_read_data(archive, message->bytes, UNPACKER_BLOCK_BYTES);
    if (count < 0) {
        return complain(archive, message, UNPACK_DAMAGED);
    }
    message->reply.status = count > 0 ? UNPACKED : UNPACKED_ALL;
    return (size_t)count;
}

int main(void) {
    static UnpackerMessage message;
    (void)setlocale(LC_CTYPE, "C.UTF-8"); /* for the names of entries */
    struct archive *archive = archive_for_reading();
    int opened = archive_read_open_fd(archive, UNPACKER_ARCHIVE_FD, UNPACKER_BLOCK_BYTES);

    char request = 0;
    while (read(UNPACKER_SOCKET_FD, &request, 1) == 1) {
        message.reply = (UnpackerReply){0};
        size_t used = 0;
        if (opened != ARCHIVE_OK) {
            used = complain(archive, &message, UNPACK_NO_ARCHIVE);
        } else if (request == UNPACKER_NEXT_ENTRY) {
            used = next_entry(archive, &message);
        } else {
            used = next_block(archive, &message);
        }

        if (write(UNPACKER_SOCKET_FD, &message, offsetof(UnpackerMessage, bytes) + used) < 0) {
            return 1;
        }
    }
    return 0;
}
