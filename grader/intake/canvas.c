/* NAME[_LATE]_USER_ATTACHMENT_FILE, all in one folder. An anonymous one is [LATE_]anon_ID_..., and
 * text or a link is NAME[_LATE]_USER_text.html. */
#include "base/each.h"
#include "base/text.h"
#include "intake/download.h"
#include "intake/names.h"

#include <string.h>

typedef struct {
    int user; /* the index of the part that is the user's id; 0 if there is none */
    bool late;
    bool has_file;
} Split;

static bool is_number(const char *part) {
    return part != NULL && part[0] != '\0' && part[strspn(part, G_CSET_DIGITS)] == '\0';
}

/* Canvas adds "-1", or from the eighth clash a UUID, to a name that the student has used before. */
static char *without_suffix(const char *file) {
    g_auto(GStrv) parts = text_match(
        "^(.+?)(?:-\\d{1,3}|-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(\\.(?:[ch]|ya?ml))$",
        file);
    return parts != NULL ? g_strconcat(parts[1], parts[2], NULL) : g_strdup(file);
}

/* Both the name and the file may hold underscores and numbers, so there can be several readings.
 * The likeliest follows LATE, or leaves the name of an exercise, or has the longest ids. */
static int likelihood(char **parts, int user, bool anonymous) {
    if (parts[user + 1] != NULL && parts[user + 2] == NULL) {
        bool is_page =
            g_str_equal(parts[user + 1], "text.html") || g_str_equal(parts[user + 1], "link.html");
        return is_page && (anonymous || is_number(parts[user]));
    }
    if (!(anonymous || is_number(parts[user])) || !is_number(parts[user + 1])) {
        return 0;
    }
    g_autofree char *file = g_strjoinv("_", parts + user + 2);
    g_autofree char *plain = without_suffix(file);
    size_t shorter_id = MIN(strlen(parts[user]), strlen(parts[user + 1]));
    return (anonymous || text_same_name(parts[user - 1], "late") ? 2000 : 0) +
           (name_role(plain) != NO_ROLE ? 1000 : 0) + (int)MIN(shorter_id, 20) * 20 +
           (int)MIN(strlen(parts[user + 1]), 19);
}

static Split split_name(char **parts) {
    Split split = {0};
    int best = 0;
    bool leads_late = parts[0] != NULL && text_same_name(parts[0], "late");
    for (int user = 1; parts[0] != NULL && parts[user] != NULL; user++) {
        bool anonymous = user == 1 + leads_late && g_str_equal(parts[user - 1], "anon");
        int score = likelihood(parts, user, anonymous);
        if (score > best) {
            best = score;
            split = (Split){
                user, anonymous ? leads_late : user > 1 && text_same_name(parts[user - 1], "late"),
                parts[user + 2] != NULL};
        }
    }
    return split;
}

static bool claims(const char *path) {
    g_auto(GStrv) parts = g_strsplit(path, "_", -1);
    return strchr(path, '/') == NULL && split_name(parts).user > 0;
}

static void add_upload(Class *class, const Upload *upload) {
    g_auto(GStrv) parts = g_strsplit(upload->path, "_", -1);
    Split split = split_name(parts);
    g_autoptr(GString) name = g_string_new(NULL);
    for (int i = 0; i < split.user; i++) {
        bool is_marker = split.late && text_same_name(parts[i], "late") &&
                         (i + 1 == split.user || g_str_equal(parts[i + 1], "anon"));
        if (!is_marker) {
            g_string_append_printf(name, "%s%s", name->len > 0 ? "_" : "", parts[i]);
        }
    }
    Handin *handin = student_handin(class_student(class, name->str, parts[split.user]), 0);
    g_autofree char *file = g_strjoinv("_", parts + split.user + 1 + split.has_file);
    g_autofree char *plain = without_suffix(file);
    Upload *added = upload_renamed(upload, plain);
    added->rank = g_ascii_strtoll(parts[split.user + 1], NULL, 10);
    handin->flagged_late |= split.late;
    g_ptr_array_add(handin->uploads, added);
    /* A header may really be called "part-1.h", so it stays under both names. */
    if (name_has_extension(file, "h") && !g_str_equal(file, plain)) {
        g_ptr_array_add(handin->uploads, upload_renamed(added, file));
    }
}

static bool sort(Class *class, const GPtrArray *uploads, GError **error G_GNUC_UNUSED) {
    FOR_EACH (Upload, upload, uploads) {
        add_upload(class, upload);
    }
    return true;
}

const LayoutReader CANVAS_READER = {LAYOUT_CANVAS, claims, sort};
