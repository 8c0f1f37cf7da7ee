#include "model/lessons.h"

#include "base/asset.h"
#include "base/each.h"
#include "base/yaml_values.h"
#include <string.h>

typedef struct {
    YamlFile *file;
    const char **ids;
    Lesson *lessons;
} Book;

static void *read_book(void *unused G_GNUC_UNUSED) {
    g_autoptr(GBytes) source = asset_get("lessons.yaml");
    g_autoptr(GError) error = NULL;
    Book *book = g_new(Book, 1);
    book->file = yaml_parse("lessons.yaml", source, &error);
    if (book->file == NULL) {
        g_error("%s", error->message);
    }

    book->ids = g_new0(const char *, (gsize)book->file->root->count + 1);
    book->lessons = g_new0(Lesson, (gsize)book->file->root->count);

    int count = 0;
    for (const Yaml *key = book->file->root->first; key != NULL; key = key->next, count++) {
        int severity = SEVERITY_VARIES;
        if (!yaml_choice(yaml_get(key->value, "price"), "price", SEVERITY_NAMES, &severity,
                         &error)) {
            g_error("%s", error->message);
        }

        book->ids[count] = key->text;
        book->lessons[count] =
            (Lesson){yaml_get(key->value, "headline")->text, yaml_get(key->value, "help")->text,
                     yaml_get(key->value, "lesson")->text, (Severity)severity,
                     yaml_get(key->value, "design") != NULL};
    }
    return book;
}

static const Book *the_book(void) {
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, read_book, NULL);
}

const Lesson *lesson_find(const Course *course, const char *id) {
    const Lesson *own = course != NULL ? g_tree_lookup(course->lessons, id) : NULL;
    if (own != NULL) {
        return own;
    }

    const Book *book = the_book();
    for (int i = 0; book->ids[i] != NULL; i++) {
        if (g_str_equal(book->ids[i], id)) {
            return &book->lessons[i];
        }
    }
    return NULL;
}

const Lesson *lesson_for(const Course *course, const char *id) {
    const Lesson *lesson = lesson_find(course, id);
    return lesson != NULL ? lesson : lesson_find(course, "test-failed");
}

const char **lesson_ids(const Course *course) {
    GPtrArray *ids = g_ptr_array_new();
    for (const char **id = the_book()->ids; *id != NULL; id++) {
        g_ptr_array_add(ids, (char *)*id);
    }

    GTreeNode *own = course != NULL ? g_tree_node_first(course->lessons) : NULL;
    for (; own != NULL; own = g_tree_node_next(own)) {
        if (lesson_find(NULL, g_tree_node_key(own)) == NULL) {
            g_ptr_array_add(ids, g_tree_node_key(own));
        }
    }

    g_ptr_array_add(ids, NULL);
    return (const char **)g_ptr_array_free(ids, FALSE);
}

Severity lesson_severity(const char *id) {
    const Lesson *lesson = lesson_find(NULL, id);
    return lesson != NULL ? lesson->severity : SEVERITY_VARIES;
}

static bool suite_names(GBytes *suite, const char *id) {
    g_autofree char *quoted = g_strdup_printf("\"%s\"", id);
    return suite != NULL && strstr(g_bytes_get_data(suite, NULL), quoted) != NULL;
}

static bool is_known(const Course *course, const char *id) {
    FOR_EACH (Exercise, exercise, course->exercises) {
        if (suite_names(exercise->suite, id) || suite_names(exercise->hidden_suite, id) ||
            exercise->withheld_tests > 0) {
            return true;
        }
    }
    return lesson_find(course, id) != NULL;
}

bool lessons_check_prices(const Course *course, const char *settings, GError **error) {
    for (GTreeNode *node = g_tree_node_first(course->prices); node != NULL;
         node = g_tree_node_next(node)) {
        const char *id = g_tree_node_key(node);
        int line = ((const Price *)g_tree_node_value(node))->line;
        if (!is_known(course, id)) {
            return fail_input(
                error,
                "%s:%d: no finding is called \"%.60s\". \"pathgrade explain --prices\" lists them",
                settings, line, id);
        }
        if (lesson_severity(id) == SEVERITY_ALL) {
            return fail_input(error, "%s:%d: %s leaves nothing to mark, so it has no price",
                              settings, line, id);
        }
    }
    return true;
}
