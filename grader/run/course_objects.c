#include "run/course_objects.h"

#include "base/asset.h"
#include "base/c_source.h"
#include "base/text.h"
#include "harness/protocol.h"
#include "run/flags.h"
#include "run/object.h"

#include <string.h>

#define COURSE_FLAGS                                                                               \
    "-fPIC -fasynchronous-unwind-tables -ffp-contract=off -Iexercises/include -Iexercises/tests "  \
    "-iquote ."

static bool is_built_in(const char *folder, const char *name, GBytes *bytes) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(GBytes) built_in = asset_get(path);
    return built_in != NULL && bytes != NULL && g_bytes_equal(built_in, bytes);
}

bool course_header_is_compatible(const Course *course, const char *name) {
    g_autofree char *path = g_build_filename("include", name, NULL);
    g_autoptr(GBytes) built_in = asset_get(path);
    GBytes *own = g_tree_lookup(course->headers, name);

    return built_in != NULL && own != NULL &&
           (g_bytes_equal(built_in, own) || c_source_has_prototypes_of(own, built_in));
}

/* A header that the built-in suites never knew cannot change them. */
static bool none_is_changed(const char *folder, GTree *files) {
    FOR_EACH_FILE (file, files) {
        g_autofree char *path = g_build_filename(folder, file.path, NULL);
        g_autoptr(GBytes) built_in = asset_get(path);
        if (built_in != NULL && !g_bytes_equal(built_in, file.bytes)) {
            return false;
        }
    }
    return true;
}

/* NULL unless the program holds this very object. */
static GBytes *built_in_object(const Course *course, const Exercise *exercise, CoursePart part) {
    g_autofree char *suite = g_strconcat(exercise->name, "_test.c", NULL);
    g_autofree char *name =
        g_strconcat(exercise->name, part == PART_SUITE ? "_test.o" : ".o", NULL);
    if (part == PART_SUITE) {
        bool is_same = is_built_in("tests", suite, exercise->suite) &&
                       none_is_changed("tests", course->test_headers) &&
                       none_is_changed("include", course->headers);
        return is_same ? asset_get(name) : NULL;
    }
    return part == PART_REFERENCE && exercise->reference == NULL ? asset_get(name) : NULL;
}

static char *source_path(const Exercise *exercise, CoursePart part, GBytes **source) {
    if (part == PART_SUITE) {
        *source = exercise->suite;
        return g_strdup_printf("exercises/tests/%s_test.c", exercise->name);
    }
    if (part == PART_HIDDEN_SUITE) {
        *source = exercise->hidden_suite;
        return g_strdup_printf("reference/tests/%s_test.c", exercise->name);
    }

    *source = exercise->reference;
    return g_strconcat("reference/", exercise->file, NULL);
}

static bool check_defines(GBytes *bytes, const Exercise *exercise, const char *path,
                          GError **error) {
    g_autoptr(ObjectFile) object = object_read(bytes, error);
    if (object == NULL) {
        return false;
    }
    return texts_hold(object->defined, exercise->functions[0]) ||
           fail_input(error, "the course's %s does not define %s", path, exercise->functions[0]);
}

/* Only cmocka 2 has a macro called stop, which would take over a course's function of that name. */
GBytes *course_cmocka_header(void) {
    g_autoptr(GBytes) header = asset_get("cmocka.h");
    char *text = g_strconcat(g_bytes_get_data(header, NULL), "\n#undef stop\n", NULL);
    return g_bytes_new_take(text, strlen(text));
}

static void add_sources(GPtrArray *paths, const char *folder, GTree *files) {
    FOR_EACH_FILE (file, files) {
        g_autofree char *path = g_build_filename(folder, file.path, NULL);
        if (g_str_has_suffix(path, ".c") && !texts_hold(paths, path)) {
            g_ptr_array_add(paths, g_steal_pointer(&path));
        }
    }
}

/* A reference of several files becomes one object, with the files that the course supplies. */
static char **arguments_for(const Exercise *exercise, bool is_suite, const char *path,
                            const char *object) {
    g_autoptr(GPtrArray) paths = texts_new();
    g_ptr_array_add(paths, g_strdup(path));
    if (!is_suite) {
        add_sources(paths, "reference", exercise->solution);
        add_sources(paths, "", exercise->given);
    }

    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "-o", object, paths->len > 1 ? "-r" : "-c", "-nostdlib", NULL);
    for (char **flag = exercise->cflags; flag != NULL && *flag != NULL; flag++) {
        if (g_str_has_prefix(*flag, "-D")) {
            g_strv_builder_add(builder, *flag);
        }
        if (g_str_has_prefix(*flag, "-I")) {
            g_autofree char *in_reference = g_strconcat("-Ireference/", *flag + strlen("-I"), NULL);
            g_strv_builder_add_many(builder, *flag, in_reference, NULL);
        }
    }
    FOR_EACH (char, source, paths) {
        g_strv_builder_add(builder, source);
    }
    return g_strv_builder_end(builder);
}

static GBytes *compile_part(const Workspace *home, const Exercise *exercise, CoursePart part,
                            GError **error) {
    const Course *course = home->course;
    GBytes *source = NULL;
    g_autofree char *path = source_path(exercise, part, &source);
    g_autoptr(Submission) files = submission_new("course");
    tree_add_all(files->sources, "exercises/include", course->headers);
    tree_add(files->sources, "exercises/tests/cmocka.h", course_cmocka_header());
    tree_add_all(files->sources, "exercises/tests", course->test_headers);
    tree_add_all(files->sources, "", course->secret_headers);
    tree_add_all(files->sources, "reference", exercise->solution);
    tree_add(files->sources, path, g_bytes_ref(source));

    g_autoptr(Workspace) workspace = workspace_new(home->tools, course, files, error);
    if (workspace == NULL) {
        return NULL;
    }

    bool is_suite = part == PART_SUITE || part == PART_HIDDEN_SUITE;
    g_autofree char *object = g_build_filename(workspace->made, "part.o", NULL);
    g_auto(GStrv) arguments = arguments_for(exercise, is_suite, path, object);
    g_auto(ChildResult) result = {0};
    if (!workspace_compile(workspace, workspace->sources,
                           is_suite ? COURSE_FLAGS " " SUITE_FLAGS : COURSE_FLAGS,
                           (const char *const *)arguments, &result, error)) {
        return NULL;
    }
    if (!result.succeeded) {
        g_autofree char *excerpt = workspace_excerpt(workspace, result.output);
        return fail_input(error, "the course's %s does not compile:\n%s", path, excerpt);
    }
    if (is_suite) {
        return object_bytes(object, error);
    }

    g_autoptr(GBytes) whole = object_bytes(object, error);
    bool ready = whole != NULL && check_defines(whole, exercise, path, error) &&
                 object_hide_helpers(workspace, object, exercise,
                                     part == PART_BLOCK ? OWN_BLOCK : NULL, error);
    return ready ? object_bytes(object, error) : NULL;
}

GBytes *course_object(const Workspace *workspace, const Exercise *exercise, CoursePart part,
                      GError **error) {
    GBytes *built_in = built_in_object(workspace->course, exercise, part);
    if (built_in != NULL) {
        return built_in;
    }

    ObjectCache *cache = workspace->tools->objects;
    g_autofree char *name = g_strdup_printf("%s %d", exercise->name, part);
    g_mutex_lock(&cache->lock);
    GBytes *object = g_tree_lookup(cache->by_name, name);
    if (object == NULL && (object = compile_part(workspace, exercise, part, error)) != NULL) {
        tree_add(cache->by_name, name, object);
    }
    g_mutex_unlock(&cache->lock);

    return object != NULL ? g_bytes_ref(object) : NULL;
}
