#include "class/students.h"

#include "base/text.h"
#include "submission/upload.h"

#include <string.h>

enum { LONGEST_KEY_BYTES = 120, KEY_HASH_DIGITS = 8 };

const char *const LAYOUT_NAMES[LAYOUT_COUNT] = {"one folder or archive for each student",
                                                "a Canvas download",
                                                "a Moodle download",
                                                "a Blackboard download",
                                                "a Gradescope export",
                                                "a Brightspace download",
                                                "Canvas itself"};

static void handin_free(void *handin) {
    g_ptr_array_unref(((Handin *)handin)->uploads);
    g_hash_table_unref(((Handin *)handin)->origins);
    g_free(handin);
}

static void student_free(void *data) {
    Student *student = data;
    g_free(student->name);
    g_free(student->id);
    g_free(student->email);
    g_free(student->clone);
    g_free(student->label);
    g_free(student->key);
    g_ptr_array_unref(student->handins);
    g_ptr_array_unref(student->other_ids);
    g_free(student);
}

Class *class_new(void) {
    Class *class = g_new0(Class, 1);
    class->students = g_ptr_array_new_with_free_func(student_free);
    class->strays = texts_new();
    class->by_identity = text_table_new();
    return class;
}

void class_free(Class *class) {
    g_ptr_array_unref(class->students);
    g_ptr_array_unref(class->strays);
    json_decref(class->canvas);
    g_hash_table_unref(class->by_identity);
    g_free(class);
}

/* macOS spells an accent as a character of its own. */
static char *tidy(const char *text) {
    g_autofree char *safe = text_safe_line(text);
    return g_utf8_normalize(safe, -1, G_NORMALIZE_NFC);
}

static Student *add_student(Class *class) {
    Student *student = g_new(Student, 1);
    *student =
        (Student){.handins = g_ptr_array_new_with_free_func(handin_free), .other_ids = texts_new()};
    g_ptr_array_add(class->students, student);
    return student;
}

static Student *find_or_add(Class *class, const char *identity, const char *name, const char *id) {
    Student *student = g_hash_table_lookup(class->by_identity, identity);
    if (student == NULL) {
        student = add_student(class);
        student->name = tidy(name);
        student->id = tidy(id);
        student->email = g_strdup("");
        g_hash_table_insert(class->by_identity, g_strdup(identity), student);
    }
    return student;
}

Student *class_student(Class *class, const char *name, const char *id) {
    g_autofree char *identity =
        id[0] != '\0' ? g_strconcat("id ", id, NULL) : g_strconcat("name ", name, NULL);
    return find_or_add(class, identity, name, id);
}

Student *class_student_by_both(Class *class, const char *name, const char *id) {
    Student *first = class_student(class, name, id);
    g_autofree char *tidied = tidy(name);
    g_autofree char *identity = g_strdup_printf("id %s of %s", id, tidied);
    return g_str_equal(first->name, tidied) ? first : find_or_add(class, identity, name, id);
}

Student *class_restore_student(Class *class, const char *name, const char *id, const char *email,
                               const char *label, const char *key) {
    Student *student = add_student(class);
    student->name = text_safe_line(name);
    student->id = text_safe_line(id);
    student->email = text_safe_line(email);
    student->label = text_safe_line(label);
    student->key = text_safe_line(key);
    student->is_restored = true;
    return student;
}

Handin *student_handin(Student *student, gint64 time) {
    FOR_EACH (Handin, handin, student->handins) {
        if (handin->time == time) {
            return handin;
        }
    }

    Handin *added = g_new(Handin, 1);
    *added = (Handin){.time = time,
                      .uploads = uploads_new(),
                      .origins = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    g_ptr_array_add(student->handins, added);
    return added;
}

void class_add_stray(Class *class, const char *path, const char *why) {
    texts_add(class->strays, "%s: %s", path, why);
}

/* No dot, so that it is never the name of one of the batch's own files. */
static char *key_for(const Student *student) {
    bool has_id = student->id[0] != '\0' && !g_str_equal(student->id, student->name);
    g_autofree char *whole =
        g_strconcat(student->name, has_id ? "_" : "", has_id ? student->id : "", NULL);
    GString *key = g_string_new(NULL);

    for (const char *at = whole; *at != '\0' && key->len < LONGEST_KEY_BYTES;
         at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        bool kept = g_unichar_isalnum(character) || g_unichar_ismark(character) ||
                    (character == '-' && key->len > 0);
        g_string_append_unichar(key, kept ? character : '_');
    }
    return g_string_free(key->len > 0 ? key : g_string_append_c(key, '_'), FALSE);
}

static int compare_students(const void *left, const void *right) {
    const Student *a = *(Student *const *)left;
    const Student *b = *(Student *const *)right;
    int order = g_ascii_strcasecmp(a->label, b->label);
    return order != 0 ? order : strcmp(a->key, b->key);
}

void class_sort(Class *class) {
    g_ptr_array_sort(class->students, compare_students);
    g_ptr_array_sort(class->strays, text_compare_at);
}

static int tally(GHashTable *counts, const char *text, int added) {
    char *folded = g_utf8_casefold(text, -1);
    int count = GPOINTER_TO_INT(g_hash_table_lookup(counts, folded)) + added;
    g_hash_table_replace(counts, folded, GINT_TO_POINTER(count));
    return count;
}

void class_settle(Class *class) {
    g_autoptr(GHashTable) names = text_table_new();
    g_autoptr(GHashTable) keys = text_table_new();
    FOR_EACH (Student, student, class->students) {
        if (!student->is_restored) {
            g_free(student->key);
            g_free(student->label);
            student->key = key_for(student);
        }
        tally(names, student->name, 1);
        tally(keys, student->key, 1);
    }

    GHashTableIter students_left;
    void *identity = NULL;
    void *value = NULL;
    g_hash_table_iter_init(&students_left, class->by_identity);
    while (g_hash_table_iter_next(&students_left, &identity, &value)) {
        Student *student = value;
        bool shares_name = tally(names, student->name, 0) > 1 && student->id[0] != '\0';
        student->label = shares_name ? g_strdup_printf("%s (%s)", student->name, student->id)
                                     : g_strdup(student->name);
        if (tally(keys, student->key, 0) > 1) {
            g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, identity, -1);
            g_autofree char *shared = student->key;
            student->key = g_strdup_printf("%s-%.*s", shared, KEY_HASH_DIGITS, hash);
        }
    }
    class_sort(class);
}

char *identity_folded(const char *text) {
    g_autofree char *tidied = g_strstrip(tidy(text));
    size_t digits = strspn(tidied, G_CSET_DIGITS);
    const char *rest = tidied + digits;
    bool is_whole =
        digits > 0 &&
        (*rest == '\0' || (strchr(".,", *rest) != NULL && rest[1 + strspn(rest + 1, "0")] == '\0'));

    if (is_whole) {
        size_t zeros = MIN(strspn(tidied, "0"), digits - 1);
        return g_strndup(tidied + zeros, digits - zeros);
    }
    return g_utf8_casefold(tidied, -1);
}

char **student_names(const Student *student) {
    const char *names[] = {student->label, student->key, student->name, student->id,
                           student->email};
    char **folded = g_new0(char *, G_N_ELEMENTS(names) + 1);
    for (size_t i = 0, count = 0; i < G_N_ELEMENTS(names); i++) {
        if (names[i][0] != '\0') {
            folded[count++] = identity_folded(names[i]);
        }
    }
    return folded;
}

static int compare_letters(const void *left, const void *right) {
    return (int)*(const gunichar *)left - (int)*(const gunichar *)right;
}

static GArray *sorted_letters(const char *name, bool only_ascii) {
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    g_autofree char *composed = g_utf8_normalize(valid, -1, G_NORMALIZE_NFC);
    GArray *letters = g_array_new(FALSE, FALSE, sizeof(gunichar));

    for (const char *at = composed; *at != '\0'; at = g_utf8_next_char(at)) {
        gunichar letter = g_unichar_tolower(g_utf8_get_char(at));
        if (g_unichar_isalnum(letter) && (letter < 0x80 || !only_ascii)) {
            g_array_append_val(letters, letter);
        }
    }
    g_array_sort(letters, compare_letters);
    return letters;
}

bool identity_same_letters(const char *left, const char *right) {
    /* A sheet that was saved in an older encoding has lost its other letters. */
    bool only_ascii = !g_utf8_validate(left, -1, NULL) || !g_utf8_validate(right, -1, NULL);
    g_autoptr(GArray) these = sorted_letters(left, only_ascii);
    g_autoptr(GArray) those = sorted_letters(right, only_ascii);

    return these->len > 0 && these->len == those->len &&
           memcmp(these->data, those->data, these->len * sizeof(gunichar)) == 0;
}
