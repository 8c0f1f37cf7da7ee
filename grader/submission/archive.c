/* Archives are read, never extracted: an entry's path cannot decide where anything is written.
 * Sizes are counted from the bytes really read, since a header can lie. */
#include "submission/names.h"
#include "submission/uploads.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

enum { DOWNLOAD_MOST_GB = 32, DOWNLOAD_MOST_ENTRIES = 1000000 };

typedef struct {
    Unpacking *archive;
    const char *spool; /* NULL to keep the entries in memory */
    Allowance *allowance;
} Reader;

/* Without "./" and doubled slashes. */
static char *entry_path(const UnpackerMessage *entry) {
    g_auto(GStrv) parts = g_strsplit_set(entry->bytes, "/\\", -1);
    GString *path = g_string_new(NULL);
    for (char **part = parts; *part != NULL; part++) {
        if ((*part)[0] != '\0' && !g_str_equal(*part, ".")) {
            g_string_append_printf(path, "%s%s", path->len > 0 ? "/" : "", *part);
        }
    }

    g_string_append(path, path->len > 0 && entry->reply.type == ENTRY_FOLDER ? "/" : "");
    return g_string_free(path, FALSE);
}

static bool leaves_archive(const UnpackerMessage *entry, const char *path) {
    g_auto(GStrv) parts = g_strsplit(path, "/", -1);
    return entry->bytes[0] == '/' || g_strv_contains((const char *const *)parts, "..");
}

/* The most bytes worth reading from an entry; 0 if it is not needed. In a download, the names are
 * still wrapped in the LMS's own, so the extension has to decide. */
static gint64 wanted_bytes(const Reader *reader, const char *name) {
    if (name_is_archive(name)) {
        return (gint64)(reader->spool != NULL ? DOWNLOAD_MOST_GB << 10 : ARCHIVE_MOST_MB) << 20;
    }
    if (reader->spool != NULL && g_str_equal(name, "submission_metadata.yml")) {
        return (gint64)DOWNLOAD_MOST_GB << 30;
    }

    bool wanted = name_is_source(name) || name_has_extension(name, "yaml") ||
                  name_has_extension(name, "yml") || name_has_extension(name, "txt") ||
                  name_has_extension(name, "cpp") ||
                  (reader->spool != NULL && strstr(name, "_attempt_") != NULL);
    return wanted ? SOURCE_MOST_BYTES : 0;
}

/* Copies the entry's data to `sink`, or sets the upload's refusal. Fails only if the machine does.
 */
static bool copy_data(Reader *reader, Upload *upload, gint64 most_bytes, FILE *sink) {
    Unpacking *archive = reader->archive;
    UnpackerStatus status = UNPACKED;
    gint64 total = 0;

    while (total <= most_bytes && reader->allowance->bytes >= 0 &&
           (status = unpacking_ask(archive, UNPACKER_NEXT_BLOCK)) == UNPACKED &&
           archive->length > 0) {
        total += (gint64)archive->length;
        reader->allowance->bytes -= (gint64)archive->length;
        if (fwrite(archive->message.bytes, 1, archive->length, sink) != archive->length) {
            return false;
        }
    }

    if (status == UNPACK_UNREADABLE) {
        errno = EIO;
        return false;
    }
    if (status >= UNPACK_DAMAGED) {
        upload->damaged = true;
        upload->refusal = g_strdup_printf("it is damaged (%.200s)", archive->message.bytes);
    } else if (total > most_bytes) {
        upload->refusal =
            g_strdup_printf("the file is over the limit of %" G_GINT64_FORMAT " bytes", most_bytes);
    }
    return true;
}

static bool read_data(Reader *reader, Upload *upload, gint64 most_bytes, GError **error) {
    char *memory = NULL;
    size_t size = 0;
    FILE *sink = NULL;
    if (reader->spool != NULL) {
        upload->stored =
            g_strdup_printf("%s/%08x%08x", reader->spool, g_random_int(), g_random_int());
        sink = fopen(upload->stored, "wxe");
    } else {
        sink = open_memstream(&memory, &size);
    }

    bool copied = sink != NULL && copy_data(reader, upload, most_bytes, sink);
    copied = sink != NULL && fclose(sink) == 0 && copied;
    if (memory != NULL) {
        g_autoptr(GBytes) bytes = g_bytes_new_with_free_func(memory, size, free, memory);
        upload->bytes = upload->refusal == NULL ? g_steal_pointer(&bytes) : NULL;
    }
    return copied || fail_system(error, "cannot unpack %s: %s", upload->path, g_strerror(errno));
}

static bool read_entry(Reader *reader, const char *prefix, GPtrArray *uploads, GError **error) {
    const UnpackerMessage *entry = &reader->archive->message;
    g_autofree char *path = entry_path(entry);
    gint64 most_bytes = path_is_litter(path) ? 0 : wanted_bytes(reader, path_name(path));

    if (!entry->reply.is_free_to_skip && entry->reply.size > most_bytes) {
        reader->allowance->bytes -= MIN(entry->reply.size, reader->allowance->bytes + 1);
    }
    if (path[0] == '\0' || path_is_litter(path)) {
        return true;
    }

    g_autofree char *whole = g_strconcat(prefix, path, NULL);
    Upload *upload = upload_new(whole);
    g_ptr_array_add(uploads, upload);
    if (leaves_archive(entry, path)) {
        upload->escapes = true;
        upload->refusal = g_strdup("its path leads outside the archive");
    } else if (entry->reply.type == ENTRY_LINK) {
        upload->refusal = g_strdup("this is a link, and links are not followed");
    } else if (entry->reply.type != ENTRY_FILE) {
        upload->refusal = g_strdup("this is not an ordinary file");
    } else if (most_bytes > 0 && entry->reply.is_encrypted) {
        upload->damaged = true;
        upload->refusal = g_strdup("it is locked with a password");
    } else if (most_bytes > 0) {
        return read_data(reader, upload, most_bytes, error);
    } else {
        upload->refusal = g_strdup("files of this kind are not read");
    }

    return true;
}

static bool read_entries(Reader *reader, const char *prefix, GPtrArray *uploads, GError **error) {
    UnpackerStatus status = UNPACKED;
    while ((status = unpacking_ask(reader->archive, UNPACKER_NEXT_ENTRY)) == UNPACKED) {
        if (!read_entry(reader, prefix, uploads, error)) {
            return false;
        }
        if (--reader->allowance->entries < 0 || reader->allowance->bytes < 0) {
            return fail_input(error, "it unpacks to too %s",
                              reader->allowance->bytes < 0 ? "many bytes" : "many files");
        }
    }

    const char *complaint = reader->archive->message.bytes;
    switch (status) {
    case UNPACK_UNREADABLE:
        return fail_system(error, "cannot read an archive: %.200s", complaint);
    case UNPACK_NO_ARCHIVE:
        return fail_input(error, "it is damaged, or is no archive (%.200s)", complaint);
    case UNPACK_DAMAGED:
        return fail_input(error, "it is damaged (%.200s)", complaint);
    default:
        return true;
    }
}

bool uploads_from_handin(GPtrArray *uploads, const Upload *upload, const Unpacker *unpacker,
                         Allowance *allowance, GError **error) {
    if (upload->refusal != NULL ||
        (upload->bytes == NULL && !g_file_test(upload->stored, G_FILE_TEST_IS_REGULAR))) {
        return fail_input(error, "%s",
                          upload->refusal != NULL ? upload->refusal
                                                  : "this is not an ordinary file");
    }

    g_autoptr(Unpacking) archive = unpacking_start(unpacker, upload->bytes, upload->stored, error);
    g_autoptr(GPtrArray) found = uploads_new();
    g_autofree char *prefix = g_strconcat(upload->path, "/", NULL);
    Reader reader = {archive, NULL, allowance};
    if (archive == NULL || !read_entries(&reader, prefix, found, error)) {
        return false;
    }

    for (guint i = 0; i < found->len; i++) {
        ((Upload *)g_ptr_array_index(found, i))->rank = upload->rank;
    }

    g_ptr_array_extend_and_steal(uploads, g_steal_pointer(&found));
    return true;
}

bool uploads_from_download(GPtrArray *uploads, const char *path, const Unpacker *unpacker,
                           GError **error) {
    g_autoptr(Unpacking) archive = unpacking_start(unpacker, NULL, path, error);
    Allowance allowance = {(gint64)DOWNLOAD_MOST_GB << 30, DOWNLOAD_MOST_ENTRIES};
    Reader reader = {archive, unpacker->spool, &allowance};
    return archive != NULL && read_entries(&reader, "", uploads, error);
}
