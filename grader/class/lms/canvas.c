/* NAME[_LATE]_USER_ATTACHMENT_FILE, all in one folder. An anonymous one is [LATE_]anon_ID_..., and
 * text or a link is NAME[_LATE]_USER_text.html. */
#include "base/text.h"
#include "class/lms/layout.h"
#include "submission/names.h"
#include "submission/upload.h"

#include <string.h>

enum { LONGEST_NUMBER_IN_NAME = 2 };

typedef struct {
    int user; /* the index of the part that is the user's id; 0 if there is none */
    bool late;
    bool has_file;
} Split;

static bool is_number(const char *part) {
    return part != NULL && part[0] != '\0' && part[strspn(part, G_CSET_DIGITS)] == '\0';
}

/* Canvas adds "-1", or from the eighth clash a UUID, to a name that the student has used before. */
char *canvas_without_suffix(const char *file) {
    g_auto(GStrv) parts = text_match(
        "^(.+?)(?:-\\d{1,3}|-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})+(\\.(?:[ch]|ya?ml))$",
        file);
    return parts != NULL ? g_strconcat(parts[1], parts[2], NULL) : g_strdup(file);
}

static bool is_reading(char **parts, int user, bool anonymous) {
    if (parts[user + 1] == NULL || !(anonymous || is_number(parts[user]))) {
        return false;
    }
    return parts[user + 2] != NULL
               ? is_number(parts[user + 1])
               : g_strv_contains((const char *[]){"text.html", "link.html", NULL}, parts[user + 1]);
}

/* Both the name and the file may hold underscores and numbers. The student chooses the file's name,
 * so the earliest reading counts. A short number, as in "team_1", gives way to a long one. */
static Split split_name(char **parts) {
    Split split = {0};
    bool leads_late = parts[0] != NULL && text_same_name(parts[0], "late");
    for (int user = 1; parts[0] != NULL && parts[user] != NULL; user++) {
        bool anonymous = user == 1 + leads_late && g_str_equal(parts[user - 1], "anon");
        bool is_sure = anonymous || strlen(parts[user]) > LONGEST_NUMBER_IN_NAME;
        if (is_reading(parts, user, anonymous) && (is_sure || split.user == 0)) {
            split = (Split){
                user, anonymous ? leads_late : user > 1 && text_same_name(parts[user - 1], "late"),
                parts[user + 2] != NULL};
        }
        if (split.user == user && is_sure) {
            break;
        }
    }

    return split;
}

/* "team_101_2345_9001_hw.zip" reads as user 101's file, or as user 2345's for "Team_101". No two
 * files have one attachment id, so a second file that begins the same rules a reading out. */
static char *beginning_of(char **parts, int user) {
    g_auto(GStrv) first = g_strdupv(parts);
    for (int i = user + 2; parts[i - 1] != NULL && parts[i] != NULL; i++) {
        first[i][0] = '\0';
    }

    char *joined = g_strjoinv(" ", first);
    return g_strchomp(joined);
}

static bool is_possible(char **parts, int user, GHashTable *repeated) {
    g_autofree char *beginning = beginning_of(parts, user);
    return is_reading(parts, user, false) && !g_hash_table_contains(repeated, beginning);
}

static Split settle_split(char **parts, GHashTable *repeated) {
    Split split = split_name(parts);
    if (!is_number(parts[split.user]) || is_possible(parts, split.user, repeated)) {
        return split;
    }

    for (int user = split.user + 1; parts[user] != NULL; user++) {
        if (is_possible(parts, user, repeated)) {
            return (Split){user, text_same_name(parts[user - 1], "late"), parts[user + 2] != NULL};
        }
    }
    return split;
}

static bool claims(const char *path) {
    g_auto(GStrv) parts = g_strsplit(path, "_", -1);
    return strchr(path, '/') == NULL && split_name(parts).user > 0;
}

static char *student_name(char **parts, Split split) {
    GString *name = g_string_new(NULL);
    for (int i = 0; i < split.user; i++) {
        bool is_marker = split.late && text_same_name(parts[i], "late") &&
                         (i + 1 == split.user || g_str_equal(parts[i + 1], "anon"));
        if (!is_marker) {
            g_string_append_printf(name, "%s%s", name->len > 0 ? "_" : "", parts[i]);
        }
    }
    return g_string_free(name, FALSE);
}

/* "ann_2026_04_26.zip" and "bob_2026_04_26.zip" read as Canvas's, with one id for everybody. */
static bool ids_tell_names_apart(const GPtrArray *uploads) {
    g_autoptr(GHashTable) names = text_table_new();
    g_autoptr(GHashTable) ids = text_table_new();
    FOR_EACH (Upload, upload, uploads) {
        g_auto(GStrv) parts = g_strsplit(upload->path, "_", -1);
        Split split = split_name(parts);
        if (claims(upload->path)) {
            g_hash_table_add(names, student_name(parts, split));
            g_hash_table_add(ids, g_strdup(parts[split.user]));
        }
    }
    return is_share_of(g_hash_table_size(ids), g_hash_table_size(names), 67);
}

static void note_other_ids(Student *student, char **parts, Split split, GHashTable *repeated) {
    for (int user = 1; parts[user] != NULL; user++) {
        if (user != split.user && is_possible(parts, user, repeated) &&
            !texts_hold(student->other_ids, parts[user])) {
            texts_add(student->other_ids, "%s", parts[user]);
        }
    }
}

/* Under the other reading, the file's name begins one part later. */
static char *file_name(char **parts, Split split) {
    char **rest = parts + split.user + 1 + split.has_file;
    g_autofree char *later = is_reading(parts, split.user + 1, false) && split.has_file
                                 ? g_strjoinv("_", rest + 1)
                                 : NULL;
    return later != NULL && !name_has_extension(later, "h") ? g_steal_pointer(&later)
                                                            : g_strjoinv("_", rest);
}

static void add_upload(Class *class, const Upload *upload, GHashTable *repeated) {
    g_auto(GStrv) parts = g_strsplit(upload->path, "_", -1);
    Split split = settle_split(parts, repeated);
    g_autofree char *name = student_name(parts, split);
    Student *student = class_student_by_both(class, name, parts[split.user]);
    Handin *handin = student_handin(student, 0);
    note_other_ids(student, parts, split, repeated);

    g_autofree char *file = file_name(parts, split);
    g_autofree char *plain = canvas_without_suffix(file);
    Upload *added = upload_renamed(upload, plain);
    added->rank = g_ascii_strtoll(parts[split.user + 1], NULL, 10);
    handin->flagged_late |= split.late;
    g_ptr_array_add(handin->uploads, added);
    if (split.has_file) {
        g_hash_table_insert(handin->origins, g_strdup(upload->path), g_strdup(plain));
    }

    /* A header may really be called "part-1.h", so it stays under both names. */
    if (name_has_extension(file, "h") && !g_str_equal(file, plain)) {
        g_ptr_array_add(handin->uploads, upload_renamed(added, file));
    }
}

static bool assign(Class *class, const GPtrArray *uploads, GError **error G_GNUC_UNUSED) {
    g_autoptr(GHashTable) seen = text_table_new();
    g_autoptr(GHashTable) repeated = text_table_new();
    FOR_EACH (Upload, upload, uploads) {
        g_auto(GStrv) parts = g_strsplit(upload->path, "_", -1);
        for (int user = 1; parts[user] != NULL; user++) {
            if (is_reading(parts, user, false) &&
                !g_hash_table_add(seen, beginning_of(parts, user))) {
                g_hash_table_add(repeated, beginning_of(parts, user));
            }
        }
    }

    FOR_EACH (Upload, upload, uploads) {
        add_upload(class, upload, repeated);
    }
    return true;
}

const LayoutReader CANVAS_READER = {LAYOUT_CANVAS, claims, assign, ids_tell_names_apart};
