/* Archives are read, never extracted: an entry's path cannot decide where anything is written.
 * Sizes are counted from the bytes really read, since a header can lie. */
#include "submission/names.h"
#include "submission/uploads.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <stdio.h>

enum { BLOCK_BYTES = 64 << 10, DOWNLOAD_MOST_GB = 32, DOWNLOAD_MOST_ENTRIES = 1000000 };

typedef struct archive Archive;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Archive, archive_read_free)

typedef struct {
    Archive *archive;
    const char *spool; /* NULL to keep the entries in memory */
    Allowance *allowance;
} Reader;

static Archive *archive_for_reading(void) {
    Archive *archive = archive_read_new();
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

static const char *complaint(Archive *archive) {
    const char *text = archive_error_string(archive);
    return text != NULL ? text : "it ends too soon";
}

/* Without "./" and doubled slashes. */
static char *entry_path(struct archive_entry *entry) {
    const char *raw = archive_entry_pathname(entry);
    g_auto(GStrv) parts = g_strsplit_set(raw != NULL ? raw : "(unreadable name)", "/\\", -1);
    GString *path = g_string_new(NULL);
    for (char **part = parts; *part != NULL; part++) {
        if ((*part)[0] != '\0' && !g_str_equal(*part, ".")) {
            g_string_append_printf(path, "%s%s", path->len > 0 ? "/" : "", *part);
        }
    }

    g_string_append(path, path->len > 0 && archive_entry_filetype(entry) == AE_IFDIR ? "/" : "");
    return g_string_free(path, FALSE);
}

static bool leaves_archive(struct archive_entry *entry, const char *path) {
    const char *raw = archive_entry_pathname(entry);
    g_auto(GStrv) parts = g_strsplit(path, "/", -1);
    return (raw != NULL && raw[0] == '/') || g_strv_contains((const char *const *)parts, "..");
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

/* Copies the entry's data to `sink`, or sets the upload's refusal. Fails only if it cannot write.
 */
static bool copy_data(Reader *reader, Upload *upload, gint64 most_bytes, FILE *sink) {
    char block[BLOCK_BYTES];
    gint64 total = 0;
    la_ssize_t count = 0;
    while (total <= most_bytes && reader->allowance->bytes >= 0 &&
           (count = archive_read_data(reader->archive, block, sizeof block)) > 0) {
        total += count;
        reader->allowance->bytes -= count;
        if (fwrite(block, 1, (size_t)count, sink) != (size_t)count) {
            return false;
        }
    }

    if (count < 0) {
        upload->damaged = true;
        upload->refusal = g_strdup_printf("it is damaged (%s)", complaint(reader->archive));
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

static bool read_entry(Reader *reader, struct archive_entry *entry, const char *prefix,
                       GPtrArray *uploads, GError **error) {
    g_autofree char *path = entry_path(entry);
    gint64 most_bytes = path_is_litter(path) ? 0 : wanted_bytes(reader, path_name(path));

    /* Passing over an entry of a zip is free. In any other archive it is unpacked all the same. */
    bool is_zip =
        (archive_format(reader->archive) & ARCHIVE_FORMAT_BASE_MASK) == ARCHIVE_FORMAT_ZIP;
    if (!is_zip && archive_entry_size(entry) > most_bytes) {
        reader->allowance->bytes -= MIN(archive_entry_size(entry), reader->allowance->bytes + 1);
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
    } else if (archive_entry_filetype(entry) == AE_IFLNK || archive_entry_hardlink(entry) != NULL) {
        upload->refusal = g_strdup("this is a link, and links are not followed");
    } else if (archive_entry_filetype(entry) != AE_IFREG) {
        upload->refusal = g_strdup("this is not an ordinary file");
    } else if (most_bytes > 0 && archive_entry_is_encrypted(entry)) {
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
    struct archive_entry *entry = NULL;
    int status = 0;
    while ((status = archive_read_next_header(reader->archive, &entry)) == ARCHIVE_OK ||
           status == ARCHIVE_WARN) {
        if (!read_entry(reader, entry, prefix, uploads, error)) {
            return false;
        }
        if (--reader->allowance->entries < 0 || reader->allowance->bytes < 0) {
            return fail_input(error, "it unpacks to too %s",
                              reader->allowance->bytes < 0 ? "many bytes" : "many files");
        }
    }

    return status == ARCHIVE_EOF ||
           fail_input(error, "it is damaged (%s)", complaint(reader->archive));
}

static bool check_opened(Archive *archive, int status, GError **error) {
    if (status != ARCHIVE_OK &&
        (archive_errno(archive) == EACCES || archive_errno(archive) == EIO)) {
        return fail_system(error, "%s: %s", complaint(archive), g_strerror(archive_errno(archive)));
    }
    return status == ARCHIVE_OK ||
           fail_input(error, "it is damaged, or is no archive (%s)", complaint(archive));
}

bool uploads_from_handin(GPtrArray *uploads, const Upload *upload, Allowance *allowance,
                         GError **error) {
    if (upload->refusal != NULL ||
        (upload->bytes == NULL && !g_file_test(upload->stored, G_FILE_TEST_IS_REGULAR))) {
        return fail_input(error, "%s",
                          upload->refusal != NULL ? upload->refusal
                                                  : "this is not an ordinary file");
    }

    g_autoptr(Archive) archive = archive_for_reading();
    g_autoptr(GPtrArray) found = uploads_new();
    g_autofree char *prefix = g_strconcat(upload->path, "/", NULL);
    Reader reader = {archive, NULL, allowance};
    int status = upload->bytes != NULL
                     ? archive_read_open_memory(archive, g_bytes_get_data(upload->bytes, NULL),
                                                g_bytes_get_size(upload->bytes))
                     : archive_read_open_filename(archive, upload->stored, BLOCK_BYTES);

    if (!check_opened(archive, status, error) || !read_entries(&reader, prefix, found, error)) {
        return false;
    }

    for (guint i = 0; i < found->len; i++) {
        ((Upload *)g_ptr_array_index(found, i))->rank = upload->rank;
    }

    g_ptr_array_extend_and_steal(uploads, g_steal_pointer(&found));
    return true;
}

bool uploads_from_download(GPtrArray *uploads, const char *path, const char *spool,
                           GError **error) {
    g_autoptr(Archive) archive = archive_for_reading();
    Allowance allowance = {(gint64)DOWNLOAD_MOST_GB << 30, DOWNLOAD_MOST_ENTRIES};
    Reader reader = {archive, spool, &allowance};
    return check_opened(archive, archive_read_open_filename(archive, path, BLOCK_BYTES), error) &&
           read_entries(&reader, "", uploads, error);
}
