/* ASSIGNMENT_USER_attempt_TIME_FILE, with a receipt ASSIGNMENT_USER_attempt_TIME.txt for each
 * attempt. Both the assignment and the user name may hold underscores. */
#include "base/moment.h"
#include "base/text.h"
#include "class/lms/layout.h"
#include "submission/uploads.h"

#include <string.h>

enum { WHO = 1, TIME, REST };

typedef struct {
    GHashTable *users;     /* "ASSIGNMENT_USER" to the receipt's match: full name, user name */
    GHashTable *originals; /* a file's name in the download to its name when it was uploaded */
    size_t prefix_length;  /* of "ASSIGNMENT_"; 0 if it is not known */
} Receipts;

static char **match(const char *path) {
    return strstr(path, "_attempt_") == NULL
               ? NULL
               : text_match("^([^/]+?)_attempt_(\\d{4}(?:-\\d\\d){5})(\\.txt|_[^/]+)$", path);
}

static bool claims(const char *path) {
    g_auto(GStrv) parts = match(path);
    gint64 time = 0;
    return parts != NULL && moment_parse(parts[TIME], &time);
}

static void read_receipt(Receipts *receipts, const char *who, GBytes *bytes) {
    g_autofree char *text = g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    g_auto(GStrv) lines = g_strsplit(text != NULL ? text : "", "\n", -1);
    const char *original = NULL;
    for (char **line = lines; *line != NULL; line++) {
        g_strstrip(*line);
        g_auto(GStrv) user =
            line == lines ? text_match("Name: *(.*?) *\\(([^()]+)\\)$", *line) : NULL;
        if (user != NULL && g_str_has_suffix(who, user[2])) {
            receipts->prefix_length = strlen(who) - strlen(user[2]);
            g_hash_table_replace(receipts->users, g_strdup(who), g_steal_pointer(&user));
        } else if (g_str_has_prefix(*line, "Original filename: ")) {
            original = *line + strlen("Original filename: ");
        } else if (g_str_has_prefix(*line, "Filename: ") && original != NULL) {
            /* A student writes part of the receipt, so it may rename only that student's files. */
            const char *name = *line + strlen("Filename: ");
            if (g_str_has_prefix(name, who) && g_str_has_prefix(name + strlen(who), "_attempt_")) {
                g_hash_table_replace(receipts->originals, g_strdup(name),
                                     g_path_get_basename(original));
            }
        }
    }
}

/* Without a receipt, the assignment is what all the names share, up to an underscore. */
static size_t shared_prefix(const GPtrArray *uploads) {
    g_auto(GStrv) first = match(((Upload *)g_ptr_array_index(uploads, 0))->path);
    size_t length = strlen(first[WHO]);
    FOR_EACH (Upload, upload, uploads) {
        g_auto(GStrv) parts = match(upload->path);
        while (length > 0 && (strncmp(parts[WHO], first[WHO], length) != 0 ||
                              first[WHO][length - 1] != '_' || parts[WHO][length] == '\0')) {
            length--;
        }
    }
    return length;
}

static void add_upload(Class *class, const Receipts *receipts, const Upload *upload) {
    g_auto(GStrv) parts = match(upload->path);
    char **user = g_hash_table_lookup(receipts->users, parts[WHO]);
    size_t skipped = receipts->prefix_length < strlen(parts[WHO]) ? receipts->prefix_length : 0;
    const char *id = user != NULL ? user[2] : parts[WHO] + skipped;
    const char *original = g_hash_table_lookup(receipts->originals, upload->path);
    gint64 time = 0;
    moment_parse(parts[TIME], &time);

    Handin *handin = student_handin(
        class_student(class, user != NULL && user[1][0] != '\0' ? user[1] : id, id), time);
    if (parts[REST][0] == '_') {
        g_ptr_array_add(handin->uploads,
                        upload_renamed(upload, original != NULL ? original : parts[REST] + 1));
    }
}

static bool assign(Class *class, const GPtrArray *uploads, GError **error) {
    g_autoptr(GHashTable) users =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_strfreev);
    g_autoptr(GHashTable) originals =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    Receipts receipts = {users, originals, shared_prefix(uploads)};

    FOR_EACH (Upload, upload, uploads) {
        g_auto(GStrv) parts = match(upload->path);
        if (parts[REST][0] == '.' && !upload_load(upload, error)) {
            return false;
        }
        if (parts[REST][0] == '.' && upload->bytes != NULL) {
            read_receipt(&receipts, parts[WHO], upload->bytes);
        }
    }

    FOR_EACH (Upload, upload, uploads) {
        add_upload(class, &receipts, upload);
    }
    return true;
}

const LayoutReader BLACKBOARD_READER = {LAYOUT_BLACKBOARD, claims, assign, NULL};
