#include "wording/lessons.h"

#include "base/asset.h"
#include "base/yaml_values.h"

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
        book->ids[count] = key->text;
        book->lessons[count] =
            (Lesson){yaml_get(key->value, "headline")->text, yaml_get(key->value, "help")->text,
                     yaml_get(key->value, "lesson")->text};
    }
    return book;
}

static const Book *the_book(void) {
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, read_book, NULL);
}

const Lesson *lesson_find(const Course *course, const char *id) {
const Lesson *own = course != NULL ? g_tree_lookup(course->lessons, id) : NULL;
if (own != NULL) { return own; }

const Book *book = the_book();
for (int i = 0; book->ids[i] != NULL; i++) {
if (g_str_equal(book->ids[i], id)) { return &book->lessons[i]; }
}
return NULL;
}

const Lesson *lesson_for(const Course *course, const char *id) {
const Lesson *lesson = lesson_find(course, id);
return lesson != NULL ? lesson : lesson_find(course, "test-failed");
}

const char **lesson_ids(const Course *course) {
GPtrArray *ids = g_ptr_array_new();
for (const char **id = the_book()->ids; *id != NULL; id++) { g_ptr_array_add(ids, (char *)*id); }

GTreeNode *own = course != NULL ? g_tree_node_first(course->lessons) : NULL;
for (; own != NULL; own = g_tree_node_next(own)) {
if (lesson_find(NULL, g_tree_node_key(own)) == NULL) { g_ptr_array_add(ids, g_tree_node_key(own)); }
}

g_ptr_array_add(ids, NULL);
return (const char **)g_ptr_array_free(ids, FALSE);
}
