/* Checks what an object defines and calls, and links it alone. */
#include "compile/build.h"
#include "compile/object.h"

/* With its own version of one of these, code would escape a check. */
static const char *const RESERVED[] = {"malloc",           "calloc",
                                       "realloc",          "free",
                                       "graph_node_count", "graph_edge_count",
                                       "graph_degree",     "graph_edge",
                                       "graph_estimate",   "graph_visit",
                                       "__stack_chk_fail", "__ubsan_handle_*",
                                       "pathgrade_*",      NULL};

/* These reach the reference's code, libc's own allocator or the test runner by the back door. */
static const char *const FORBIDDEN[] = {"dlopen",          "dlmopen",  "dlsym",       "dlvsym",
                                        "dl_iterate_phdr", "__libc_*", "pathgrade_*", "_cmocka_*",
                                        "_skip",           "_stop",    "_run_test*",  NULL};

static const char *first_match(const GPtrArray *names, const char *const *patterns) {
    FOR_EACH (char, name, names) {
        for (const char *const *pattern = patterns; *pattern != NULL; pattern++) {
            if (g_pattern_match_simple(*pattern, name)) {
                return name;
            }
        }
    }
    return NULL;
}

/* The harness holds every building block, whether this exercise may call it or not. */
static const char *first_unusable(const Course *course, const Exercise *exercise,
                                  const ObjectFile *object) {
    FOR_EACH (Exercise, other, course->known) {
        const char *name = first_match(object->needed, (const char *const *)other->functions);
        if (name != NULL && !g_strv_contains((const char *const *)exercise->uses, other->name)) {
            return name;
        }
    }
    return NULL;
}

bool build_refuse_undefined(Build *build, const char *name) {
    return build_refuse(build, "link-error", "%s is used, but this file does not define it", name);
}

/* Returns whether it was refused. */
static bool refuse_object(const Workspace *workspace, const Exercise *exercise,
                          const ObjectFile *object, Build *build) {
    int memory_mb = workspace->course->limits.memory_mb;
    for (char **name = exercise->functions; *name != NULL; name++) {
        if (!texts_hold(object->defined, *name)) {
            return build_refuse(build, "missing-function",
                                "the file does not define %s, or makes it static", *name);
        }
    }

    const char *name = first_match(object->defined, RESERVED);
    if (name != NULL) {
        return build_refuse(build, "reserved-name", "the file defines its own %.60s", name);
    }

    name = first_match(object->needed, FORBIDDEN);
    if (name != NULL) {
        return build_refuse(build, "forbidden-call", "the file uses %.60s", name);
    }

    name = first_unusable(workspace->course, exercise, object);
    if (name != NULL) {
        return build_refuse_undefined(build, name);
    }
    if (object->talks_to_valgrind) {
        return build_refuse(build, "forbidden-call", "the file sends requests to valgrind");
    }

    return object->static_bytes > (guint64)memory_mb << 20U &&
           build_refuse(build, "memory-limit",
                        "its static arrays take %" G_GUINT64_FORMAT " MB, and the limit is %d MB",
                        object->static_bytes >> 20U, memory_mb);
}

/* A helper of the student's that is called strcmp, or as something in the suite, must stay the
 * student's own. Most files define nothing else, and skip this step. */
static bool hide_helpers(const Workspace *workspace, const Exercise *exercise,
                         const ObjectFile *object, const Build *build, GError **error) {
    if (object->defined->len == g_strv_length(exercise->functions)) {
        return true;
    }

    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, workspace->tools->objcopy, build->compiled, NULL);
    for (char **name = exercise->functions; *name != NULL; name++) {
        g_strv_builder_add_many(builder, "-G", *name, NULL);
    }
    g_auto(GStrv) command = g_strv_builder_end(builder);
    const char *const *arguments = (const char *const *)command;
    g_auto(ChildResult) result = {0};
    return workspace_run_tool(workspace, workspace->made, arguments, &result, error) &&
           (result.succeeded || fail_system(error, "objcopy failed: %s", result.output->str));
}

static bool run_linker(const Workspace *workspace, const char *object, const char *suite,
                       const char *library, ChildResult *result, GError **error) {
    /* ld is called directly: through the compiler it takes four times as long. Whatever is left
     * undefined comes from the harness, and -Bsymbolic keeps a private queue_push private. */
    const char *const arguments[] = {workspace->tools->linker,
                                     "-shared",
                                     "-Bsymbolic",
                                     "--eh-frame-hdr",
                                     "-znoexecstack",
                                     "-znow",
                                     "-o",
                                     library,
                                     object,
                                     workspace->tools->runtime,
                                     suite,
                                     NULL};
    return workspace_run_tool(workspace, workspace->made, arguments, result, error);
}

/* The student's fault only if the linker works on an object of ours. */
static bool refuse_link(const Workspace *workspace, const ChildResult *failure, Build *build,
                        GError **error) {
    g_auto(ChildResult) result = {0};
    if (!run_linker(workspace, workspace->tools->runtime, NULL, build->library, &result, error)) {
        return false;
    }

    g_autofree char *excerpt = workspace_excerpt(workspace, failure->output);
    if (!result.succeeded || failure->signalled || strstr(excerpt, "No space left") != NULL) {
        return fail_system(error, "the linker does not work: %s", excerpt);
    }

    build->excerpt = g_steal_pointer(&excerpt);
    return build_refuse(build, "link-error", "the linker refused the file");
}

bool build_link(const Workspace *workspace, const Exercise *exercise, Build *build,
                GError **error) {
    g_autoptr(ObjectFile) object = object_read(build->compiled, error);
    if (object == NULL || refuse_object(workspace, exercise, object, build)) {
        return object != NULL;
    }

    g_autofree char *suite = NULL;
    if (exercise->suite != NULL && (!hide_helpers(workspace, exercise, object, build, error) ||
                                    (suite = build_suite(workspace, exercise, error)) == NULL)) {
        return false;
    }
    build->library = g_strdup_printf("%s/%s.so", workspace->made, exercise->name);

    g_auto(ChildResult) result = {0};
    return run_linker(workspace, build->compiled, suite, build->library, &result, error) &&
           (result.succeeded || refuse_link(workspace, &result, build, error));
}

void build_locate(const Workspace *workspace, const Build *build, Place *place) {
    if (place->offset == 0 || place->file != NULL) {
        return;
    }

    g_autofree char *address = g_strdup_printf("%x", place->offset);
    const char *const arguments[] = {workspace->tools->addr2line, "-se", build->library, address,
                                     NULL};
    g_auto(ChildResult) result = {0};

    if (!workspace_run_tool(workspace, workspace->made, arguments, &result, NULL)) {
        return;
    }

    const char *colon = strrchr(result.output->str, ':');
    long line = result.succeeded && colon != NULL ? strtol(colon + 1, NULL, 10) : 0;
    if (line > 0 && line < G_MAXINT) {
        place->file = text_safe(result.output->str, colon - result.output->str);
        place->line = (int)line;
    }
}
