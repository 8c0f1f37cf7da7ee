/* A folder submission_ID for each submission, and submission_metadata.yml to say whose it is. */
#include "base/moment.h"
#include "base/text.h"
#include "base/yaml_values.h"
#include "class/lms/layout.h"
#include "submission/upload.h"

#include <string.h>

#define METADATA "submission_metadata.yml"

static bool claims(const char *path) {
    size_t lead = strlen("submission_");
    if (!g_str_has_prefix(path, "submission_")) {
        return false;
    }
    size_t digits = strspn(path + lead, G_CSET_DIGITS);
    return g_str_equal(path, METADATA) || (digits > 0 && path[lead + digits] == '/');
}

static const char *text_at(const Yaml *map, const char *key) {
    const Yaml *value = yaml_get(map, key);
    bool is_null = value != NULL && value->style == STYLE_PLAIN &&
                   (g_str_equal(value->text, "~") || g_str_equal(value->text, "null"));
    return value != NULL && !is_null ? value->text : "";
}

static void hand_over(Student *student, gint64 time, const char *spelling, const GPtrArray *files) {
    Handin *handin = student_handin(student, time);
    moment_names_zone(spelling, &handin->offset);

    FOR_EACH (Upload, upload, files) {
        g_ptr_array_add(handin->uploads, upload_renamed(upload, strchr(upload->path, '/') + 1));
    }
}

/* Each member of a group gets a row. They are told apart by e-mail, since an id may be missing. */
static bool add_submission(Class *class, const char *folder, const Yaml *record,
                           const GPtrArray *files, GError **error) {
    const Yaml *submitters = yaml_get(record, ":submitters");
    const char *created = text_at(record, ":created_at");
    gint64 time = 0;
    if (created[0] != '\0' && !moment_parse(created, &time)) {
        return yaml_fail(record, error, "\"%.60s\" is not a date and time", created);
    }
    if (submitters == NULL || submitters->kind != YAML_LIST || submitters->count == 0) {
        hand_over(class_student(class, folder, ""), time, created, files);
        return true;
    }

    FOR_EACH_YAML (person, submitters) {
        const char *name = text_at(person, ":name");
        const char *email = text_at(person, ":email");
        const char *sid = text_at(person, ":sid");
        const char *known = email[0] != '\0' ? email : sid;
        const char *identity = known[0] != '\0' ? known : folder;
        g_autofree char *unique =
            known[0] != '\0' ? g_strdup(known) : g_strconcat(folder, "-", name, NULL);
        Student *student = class_student(class, name[0] != '\0' ? name : identity, unique);

        g_free(student->email);
        student->email = text_safe_line(email);
        if (sid[0] != '\0') {
            g_free(student->id);
            student->id = text_safe_line(sid);
        }
        hand_over(student, time, created, files);
    }

    return true;
}

/* It holds every earlier attempt's results too, so it is mapped, and those are passed over. */
static YamlFile *read_metadata(const Upload *upload, GError **error) {
    static const char *const skipped[] = {":results", ":history", NULL};
    bool usable = upload->refusal == NULL && g_file_test(upload->stored, G_FILE_TEST_IS_REGULAR);
    g_autoptr(GMappedFile) file = usable ? g_mapped_file_new(upload->stored, FALSE, NULL) : NULL;
    if (file == NULL) {
        return fail_input(error, METADATA " cannot be read");
    }

    g_autoptr(GBytes) bytes = g_mapped_file_get_bytes(file);
    return yaml_parse_except(METADATA, bytes, skipped, error);
}

static bool assign(Class *class, const GPtrArray *uploads, GError **error) {
    g_autoptr(YamlFile) metadata = NULL;
    g_autoptr(GHashTable) folders =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    FOR_EACH (Upload, upload, uploads) {
        g_autofree char *folder = g_strndup(upload->path, strcspn(upload->path, "/"));
        if (g_str_equal(folder, METADATA)) {
            if (metadata == NULL && (metadata = read_metadata(upload, error)) == NULL) {
                return false;
            }
            continue;
        }
        if (!g_hash_table_contains(folders, folder)) {
            g_hash_table_insert(folders, g_strdup(folder), g_ptr_array_new());
        }
        g_ptr_array_add(g_hash_table_lookup(folders, folder), upload);
    }

    g_autoptr(GPtrArray) none = uploads_new();
    Upload *absent = upload_new("submission/");
    absent->damaged = true;
    absent->refusal = g_strdup(METADATA " names a submission that the export lacks");
    g_ptr_array_add(none, absent);

    const Yaml *root = metadata != NULL && metadata->root->kind == YAML_MAP ? metadata->root : NULL;
    FOR_EACH_YAML (key, root) {
        const GPtrArray *files = g_hash_table_lookup(folders, key->text);
        if (!add_submission(class, key->text, key->value, files != NULL ? files : none, error)) {
            return false;
        }
        g_hash_table_remove(folders, key->text);
    }

    /* A folder that the metadata does not name is graded under its own name. */
    g_autoptr(GList) unnamed = g_hash_table_get_keys(folders);
    for (const GList *folder = unnamed; folder != NULL; folder = folder->next) {
        add_submission(class, folder->data, NULL, g_hash_table_lookup(folders, folder->data), NULL);
    }
    return true;
}

const LayoutReader GRADESCOPE_READER = {LAYOUT_GRADESCOPE, claims, assign, NULL};
