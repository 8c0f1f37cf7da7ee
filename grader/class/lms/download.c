#include "class/lms/download.h"

#include "base/file.h"
#include "base/text.h"
#include "class/canvas/pulled.h"
#include "class/lms/clone.h"
#include "class/lms/layout.h"
#include "class/row.h"
#include "submission/handin.h"
#include "submission/names.h"
#include "submission/uploads.h"

#include <string.h>

enum { MOST_WRAPPERS = 8, MOST_STUDENTS = 50000 };
enum { MOST_DIGESTED_BYTES = 32 << 20 };

static char *first_part(const char *path) {
    return g_strndup(path, strcspn(path, "/"));
}

/* A folder or an archive at the top: what may be a student, or a wrapper. */
static bool is_in_container(const Upload *upload) {
    return !upload->escapes && (strchr(upload->path, '/') != NULL || name_is_archive(upload->path));
}

/* The layout that claims the most of what is at the top, if it claims half the containers too. */
static const LayoutReader *recognise(const GPtrArray *uploads) {
    static const LayoutReader *const readers[] = {&GRADESCOPE_READER, &MOODLE_READER,
                                                  &BLACKBOARD_READER, &BRIGHTSPACE_READER,
                                                  &CANVAS_READER};
    const LayoutReader *best = NULL;
    guint most = 0;

    for (size_t i = 0; i < G_N_ELEMENTS(readers); i++) {
        g_autoptr(GHashTable) claimed = text_table_new();
        g_autoptr(GHashTable) others = text_table_new();
        FOR_EACH (Upload, upload, uploads) {
            if (readers[i]->claims(upload->path)) {
                g_hash_table_add(claimed, first_part(upload->path));
            } else if (is_in_container(upload) && !g_str_has_suffix(upload->path, "/")) {
                g_hash_table_add(others, first_part(upload->path));
            }
        }

        guint count = g_hash_table_size(claimed);
        if (count > most && count >= g_hash_table_size(others) &&
            (readers[i]->fits == NULL || readers[i]->fits(uploads))) {
            best = readers[i];
            most = count;
        }
    }

    return best;
}

/* Whether these are one student's files: exercises at the top or where a project keeps them, and
 * not two other places that hold some. */
static bool is_one_submission(const Course *course, const GPtrArray *uploads) {
    static const char *const usual[] = {"exercises", "src", "reference", NULL};
    g_autoptr(GHashTable) elsewhere = text_table_new();
    bool at_home = false;
    FOR_EACH (Upload, upload, uploads) {
        const char *name = path_name(upload->path);
        g_autofree char *top = first_part(upload->path);
        if (name_role(course, name) != NULL &&
            (name == upload->path || g_strv_contains(usual, top))) {
            at_home = true;
        } else if (name_role(course, name) != NULL || name_is_archive(name)) {
            g_hash_table_add(elsewhere, g_steal_pointer(&top));
        }
    }

    return at_home && g_hash_table_size(elsewhere) < 2;
}

static const Upload *in_only_container(const GPtrArray *uploads) {
    const Upload *found = NULL;
    FOR_EACH (Upload, upload, uploads) {
        if (!is_in_container(upload)) {
            continue;
        }
        size_t length = strcspn(upload->path, "/");
        if (found != NULL && (strcspn(found->path, "/") != length ||
                              strncmp(found->path, upload->path, length) != 0)) {
            return NULL;
        }
        found = upload;
    }

    return found;
}

static void add_stray(Class *class, const Upload *upload, const char *why) {
    if (!g_str_has_suffix(upload->path, "/") || upload->damaged) {
        class_add_stray(class, upload->path,
                        upload->escapes || upload->damaged ? upload->refusal : why);
    }
}

/* What lies inside a lone folder or archive. NULL if there is no such wrapper, or it is itself the
 * one student. */
static GPtrArray *unwrap(const Course *course, Class *class, const GPtrArray *uploads,
                         const Unpacker *unpacker) {
    const Upload *sample = in_only_container(uploads);
    if (sample == NULL) {
        return NULL;
    }

    g_autoptr(GPtrArray) inside = uploads_new();
    if (strchr(sample->path, '/') == NULL &&
        (sample->refusal != NULL || !g_file_test(sample->stored, G_FILE_TEST_IS_REGULAR) ||
         !uploads_from_download(inside, sample->stored, unpacker, NULL))) {
        return NULL;
    }

    FOR_EACH (Upload, upload, uploads) {
        const char *slash = strchr(upload->path, '/');
        if (is_in_container(upload) && slash != NULL && slash[1] != '\0') {
            g_ptr_array_add(inside, upload_renamed(upload, slash + 1));
        }
    }

    bool holds_more = recognise(inside) != NULL;
    FOR_EACH (Upload, inner, inside) {
        holds_more |= is_in_container(inner);
    }

    if (!holds_more || is_one_submission(course, inside)) {
        return NULL;
    }

    FOR_EACH (Upload, upload, uploads) {
        if (!is_in_container(upload)) {
            add_stray(class, upload, "it lies beside the folder that holds the class");
        }
    }
    return g_steal_pointer(&inside);
}

static char *without_archive_extension(const char *name) {
    char *stem = g_strdup(name);
    while (name_is_archive(stem) && strrchr(stem, '.') != stem) {
        *strrchr(stem, '.') = '\0';
    }
    return stem;
}

/* What lies in each folder at the top, or in each archive there, by its name. */
static GHashTable *contents_of_containers(const GPtrArray *uploads) {
    GHashTable *contents =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);

    FOR_EACH (Upload, upload, uploads) {
        g_autofree char *top = first_part(upload->path);
        const char *slash = strchr(upload->path, '/');
        if (is_in_container(upload) && !g_hash_table_contains(contents, top)) {
            g_hash_table_insert(contents, g_strdup(top), uploads_new());
        }
        if (is_in_container(upload) && slash != NULL && slash[1] != '\0') {
            g_ptr_array_add(g_hash_table_lookup(contents, top), upload_renamed(upload, slash + 1));
        }
    }
    return contents;
}

static bool is_called_a_section(const char *name) {
    g_auto(GStrv) match =
        text_match("(^|[^a-z])(sections?|sec|sect|tutorial|recitation|cohort)([^a-z]|$)", name);
    return match != NULL;
}

/* Adds the names of the folders and archives in it that hold work. */
static int count_submissions(const Course *course, const GPtrArray *inside, GHashTable *names) {
    g_autoptr(GHashTable) own = text_table_new();

    FOR_EACH (Upload, upload, inside) {
        const char *name = path_name(upload->path);
        if (is_in_container(upload) && (name_role(course, name) != NULL || name_is_archive(name))) {
            g_hash_table_add(own, first_part(upload->path));
            g_hash_table_add(names, first_part(upload->path));
        }
    }
    return is_one_submission(course, inside) ? 0 : (int)g_hash_table_size(own);
}

/* A student may keep several versions too, but seldom does every student, and then the folders
 * have names in common, such as "final". */
static bool are_all_sections(const Course *course, GHashTable *contents) {
    enum { LEAST_IN_A_SECTION = 2 };
    g_autoptr(GHashTable) names = text_table_new();
    g_autoptr(GList) insides = g_hash_table_get_values(contents);
    int total = 0;

    for (const GList *inside = insides; inside != NULL; inside = inside->next) {
        int count = count_submissions(course, inside->data, names);
        if (count < LEAST_IN_A_SECTION && recognise(inside->data) == NULL) {
            return false;
        }
        total += count;
    }
    return g_hash_table_size(contents) > 1 &&
           (total == 0 || is_share_of(g_hash_table_size(names), total, 80));
}

static bool is_section(const Course *course, const char *name, const GPtrArray *inside) {
    g_autoptr(GHashTable) names = text_table_new();
    return is_called_a_section(name) &&
           (count_submissions(course, inside, names) > 0 || recognise(inside) != NULL);
}

/* Folders of one name in two sections are two students. An LMS's names hold an id already. */
static void add_section(GPtrArray *all, const char *section, const GPtrArray *inside,
                        GHashTable *homes) {
    bool has_ids = recognise(inside) != NULL;

    FOR_EACH (Upload, upload, inside) {
        g_autofree char *top = first_part(upload->path);
        g_autofree char *name = without_archive_extension(top);
        const GPtrArray *sections = g_hash_table_lookup(homes, name);
        bool clashes = !has_ids && is_in_container(upload) && sections->len > 1;

        g_autofree char *path =
            clashes ? g_strdup_printf("%s (%s)%s", name, section, upload->path + strlen(name))
                    : NULL;
        g_ptr_array_add(all, upload_renamed(upload, clashes ? path : upload->path));
    }
}

static void open_sections_archives(const GPtrArray *uploads, GHashTable *contents,
                                   const Unpacker *unpacker) {
    FOR_EACH (Upload, upload, uploads) {
        bool is_archive = is_in_container(upload) && strchr(upload->path, '/') == NULL;
        if (is_archive && is_called_a_section(upload->path) && upload->refusal == NULL &&
            g_file_test(upload->stored, G_FILE_TEST_IS_REGULAR)) {
            GPtrArray *inside = g_hash_table_lookup(contents, upload->path);
            if (!uploads_from_download(inside, upload->stored, unpacker, NULL)) {
                g_ptr_array_set_size(inside, 0);
            }
        }
    }
}

/* The uploads, with each section replaced by what it holds. NULL if there is no section. */
static GPtrArray *without_sections(const Course *course, const GPtrArray *uploads,
                                   const Unpacker *unpacker) {
    g_autoptr(GHashTable) contents = contents_of_containers(uploads);
    open_sections_archives(uploads, contents, unpacker);
    bool are_all = are_all_sections(course, contents);

    g_autoptr(GPtrArray) sections = g_ptr_array_new();
    g_autoptr(GHashTable) homes =
        lists_by_text(); /* a student's name to the sections that have it */
    g_autoptr(GList) tops = g_list_sort(g_hash_table_get_keys(contents), (GCompareFunc)strcmp);
    for (const GList *top = tops; top != NULL; top = top->next) {
        const GPtrArray *inside = g_hash_table_lookup(contents, top->data);
        if (!are_all && !is_section(course, top->data, inside)) {
            g_autofree char *name = without_archive_extension(top->data);
            list_under(homes, name, "the top");
            continue;
        }

        g_ptr_array_add(sections, top->data);
        FOR_EACH (Upload, upload, inside) {
            g_autofree char *student = first_part(upload->path);
            g_autofree char *name = without_archive_extension(student);
            list_under(homes, name, top->data);
        }
    }
    if (sections->len == 0) {
        return NULL;
    }

    GPtrArray *all = uploads_new();
    FOR_EACH (Upload, upload, uploads) {
        g_autofree char *top = first_part(upload->path);
        if (!texts_hold(sections, top)) {
            g_ptr_array_add(all, upload_renamed(upload, upload->path));
        }
    }
    FOR_EACH (char, section, sections) {
        add_section(all, section, g_hash_table_lookup(contents, section), homes);
    }
    return all;
}

/* Only a folder on disk can be a clone: an archive's hidden entries are never read. */
static void date_by_commit(Student *student, Handin *handin, const Upload *upload,
                           const char *inner_path) {
    if (upload->stored != NULL && g_str_has_suffix(upload->stored, inner_path)) {
        g_autofree char *folder =
            g_strndup(upload->stored, strlen(upload->stored) - strlen(inner_path));
        handin->time = clone_commit_time(folder);
        student->clone = handin->time != 0 ? g_steal_pointer(&folder) : NULL;
    }
}

/* A folder and an archive of one name are one student's, and the choice between them is noted. */
static void sort_folders(Class *class, const GPtrArray *uploads) {
    g_autoptr(GHashTable) dated = g_hash_table_new(NULL, NULL);
    FOR_EACH (Upload, upload, uploads) {
        const char *slash = strchr(upload->path, '/');
        if (!is_in_container(upload)) {
            bool is_link = upload->stored == NULL && upload->refusal != NULL &&
                           strstr(upload->refusal, "link") != NULL;
            add_stray(class, upload, is_link ? upload->refusal : "it is in no student's folder");
            continue;
        }

        g_autofree char *name =
            slash != NULL ? first_part(upload->path) : without_archive_extension(upload->path);
        Student *student = class_student(class, name, "");
        Handin *handin = student->handins->len > 0 ? g_ptr_array_index(student->handins, 0)
                                                   : student_handin(student, 0);
        if (slash != NULL && upload->stored != NULL && g_hash_table_add(dated, student)) {
            date_by_commit(student, handin, upload, slash);
        }
        g_ptr_array_add(handin->uploads,
                        upload_renamed(upload, slash != NULL ? slash + 1 : upload->path));
    }
}

static bool sort_uploads(Class *class, const LayoutReader *reader, const GPtrArray *uploads,
                         GError **error) {
    if (reader == NULL) {
        sort_folders(class, uploads);
        return true;
    }

    g_autoptr(GPtrArray) claimed = g_ptr_array_new();
    FOR_EACH (Upload, upload, uploads) {
        if (reader->claims(upload->path)) {
            g_ptr_array_add(claimed, upload);
        } else {
            add_stray(class, upload, "its name does not say whose it is");
        }
    }

    class->layout = reader->layout;
    return reader->assign(class, claimed, error);
}

static bool list_input(GPtrArray *uploads, const char *input, const Unpacker *unpacker,
                       GError **error) {
    if (!g_file_test(input, G_FILE_TEST_IS_REGULAR)) {
        return uploads_from_folder(uploads, input, HANDIN_MOST_DEPTH, G_MAXUINT, error);
    }
    bool read = uploads_from_download(uploads, input, unpacker, error);
    g_prefix_error(error, "%s: ", input);
    return read;
}

Class *download_read(const Course *course, const char *input, const Unpacker *unpacker,
                     GError **error) {
    g_autoptr(Class) class = class_new();
    g_autofree char *index = g_build_filename(input, PULLED_INDEX, NULL);
    if (g_file_test(index, G_FILE_TEST_EXISTS)) {
        if (!pulled_read(class, input, error)) {
            return NULL;
        }
        class_settle(class);
        return class->students->len > 0
                   ? g_steal_pointer(&class)
                   : fail_input(error, "nobody had handed in when %s was pulled", input);
    }

    g_autoptr(GPtrArray) uploads = uploads_new();
    if (!list_input(uploads, input, unpacker, error)) {
        return NULL;
    }

    const LayoutReader *reader = recognise(uploads);
    for (int wrappers = 0;
         reader == NULL && wrappers < MOST_WRAPPERS && !is_one_submission(course, uploads);
         wrappers++) {
        GPtrArray *inside = unwrap(course, class, uploads, unpacker);
        if (inside == NULL) {
            break;
        }
        g_ptr_array_unref(uploads);
        uploads = inside;
        reader = recognise(uploads);
    }

    if (reader == NULL && is_one_submission(course, uploads)) {
        return fail_input(error, "%s holds one submission, not a class. Use: pathgrade grade",
                          input);
    }
    GPtrArray *students = reader == NULL ? without_sections(course, uploads, unpacker) : NULL;
    if (students != NULL) {
        g_ptr_array_unref(uploads);
        uploads = students;
        reader = recognise(uploads);
    }

    if (!sort_uploads(class, reader, uploads, error)) {
        return NULL;
    }
    if (class->students->len == 0 || class->students->len > MOST_STUDENTS) {
        return fail_input(error, "%s holds %u submissions, and a class has 1 to %d", input,
                          class->students->len, MOST_STUDENTS);
    }

    class_settle(class);
    return g_steal_pointer(&class);
}

static void add_upload(GChecksum *sum, const Upload *upload) {
    const char *name = path_name(upload->path);
    if (!name_is_answers(name) && !name_is_source(name) && !name_is_archive(name)) {
        return;
    }

    g_autoptr(GBytes) stored =
        upload->stored != NULL && upload->refusal == NULL
            ? file_read(upload->stored, MOST_DIGESTED_BYTES, LINKS_REFUSED, NULL)
            : NULL;
    GBytes *bytes = stored != NULL ? stored : upload->bytes;

    g_checksum_update(sum, (const guchar *)name, (gssize)strlen(name) + 1);
    if (bytes != NULL && g_bytes_get_size(bytes) > 0) {
        g_checksum_update(sum, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes));
    }
}

char *download_digest(const Class *class) {
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA1);
    FOR_EACH (Student, student, class->students) {
        g_checksum_update(sum, (const guchar *)student->key, (gssize)strlen(student->key) + 1);
        FOR_EACH (Handin, handin, student->handins) {
            g_checksum_update(sum, (const guchar *)&handin->time, sizeof handin->time);
            FOR_EACH (Upload, upload, handin->uploads) {
                add_upload(sum, upload);
            }
        }
    }

    return g_strdup(g_checksum_get_string(sum));
}
