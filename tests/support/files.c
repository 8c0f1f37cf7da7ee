#include "base/file.h"
#include "support/support.h"

#include <glob.h>
#include <sys/stat.h>

typedef struct {
    void *thing;
    GDestroyNotify release;
} Kept;

static GArray *kept;

static void release_all(void) {
    for (guint i = kept->len; i-- > 0;) {
        g_array_index(kept, Kept, i).release(g_array_index(kept, Kept, i).thing);
    }
    g_array_unref(kept);
}

void *keep(void *thing, GDestroyNotify release) {
    if (kept == NULL) {
        kept = g_array_new(FALSE, FALSE, sizeof(Kept));
        assert_int_equal(atexit(release_all), 0);
    }
    Kept entry = {thing, release};
    g_array_append_vals(kept, &entry, thing != NULL);
    return thing;
}

char *text(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *made = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return keep(made, g_free);
}

bool contains(const char *whole, const char *part) {
    return strstr(whole, part) != NULL;
}

char *replaced(const char *whole, const char *old, const char *new) {
    GString *changed = g_string_new(whole);
    guint count = g_string_replace(changed, old, new, 0);
    char *result = keep(g_string_free(changed, FALSE), g_free);
    require(count > 0, "\"%s\" is not in:\n%s", old, whole);
    return result;
}

GBytes *bytes_of(const char *contents) {
    return keep(g_bytes_new_take(g_strdup(contents), strlen(contents)),
                (GDestroyNotify)g_bytes_unref);
}

char *new_folder(void) {
    char *path = keep(g_dir_make_tmp("pathgrade-test-XXXXXX", NULL), g_free);
    require(path != NULL && chmod(path, 0755) == 0, "cannot make a folder");
    return keep(path, (GDestroyNotify)folder_remove);
}

char *read_file(const char *path) {
    char *contents = NULL;
    require(g_file_get_contents(path, &contents, NULL, NULL), "cannot read %s", path);
    return keep(contents, g_free);
}

char *write_file(const char *folder, const char *name, const char *contents) {
    char *path = text("%s/%s", folder, name);
    g_mkdir_with_parents(keep(g_path_get_dirname(path), g_free), 0755);
    require(
        g_file_set_contents_full(path, contents, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0644, NULL),
        "cannot write %s", path);
    return path;
}

void edit_file(const char *folder, const char *name, const char *old, const char *new) {
    write_file(folder, name, replaced(read_file(text("%s/%s", folder, name)), old, new));
}

char *copy_of(const char *folder) {
    char *copy = new_folder();
    assert_int_equal(COMMAND((Launch){0}, "cp", "-R", text("%s/.", folder), copy).status, 0);
    return copy;
}

char *copy_of_course(void) {
    char *copy = new_folder();
    Run run = COMMAND((Launch){0}, "cp", "-R", "exercises", "reference", "scenarios", copy);
    assert_int_equal(run.status, 0);
    return copy;
}

char *course_with_seed(const char *seed) {
    char *course = copy_of_course();
    edit_file(course, "exercises/course.yaml", "seed: " COURSE_SEED, text("seed: %s", seed));
    return course;
}

GPtrArray *files_matching(const char *pattern) {
    GPtrArray *paths = keep(g_ptr_array_new(), (GDestroyNotify)g_ptr_array_unref);
    glob_t found = {0};
    int status = glob(pattern, 0, NULL, &found);
    for (size_t i = 0; status == 0 && i < found.gl_pathc; i++) {
        g_ptr_array_add(paths, text("%s", found.gl_pathv[i]));
    }
    globfree(&found);
    return paths;
}

const GPtrArray *presets(void) {
    static GPtrArray *all;
    if (all == NULL) {
        all = keep(presets_new(), (GDestroyNotify)g_ptr_array_unref);
    }
    return all;
}

const Exercise *preset(const char *name) {
    const Exercise *found = exercises_find(presets(), name);
    require(found != NULL, "there is no preset %s", name);
    return found;
}

char *apply_patch(const char *patch, const char *folder) {
    const char *base = strstr(read_file(patch), "\n--- ");
    require(base != NULL, "%s names no file", patch);
    base += strlen("\n--- ");
    const char *name = strrchr(patch, '/') + 1;
    char *exercise = text("%.*s", (int)strcspn(name, "-."), name);
    Run run = COMMAND((Launch){0}, "patch", "-s", "-F0", "-o", text("%s/%s.c", folder, exercise),
                      text("%.*s", (int)strcspn(base, "\t\n"), base), patch);
    require(run.status == 0, "%s does not apply: %s", patch, run.out);
    return exercise;
}
