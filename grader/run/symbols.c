/* Checks what a student's object defines and calls. */
#include "base/text.h"
#include "run/build.h"
#include "run/course_objects.h"

/* Static arrays may take this many times the limit on memory. */
enum { MOST_STATIC_LIMITS = 4 };

/* With its own version of one of these, code would escape a check. */
static const char *const RESERVED[] = {"malloc",
                                       "calloc",
                                       "realloc",
                                       "free",
                                       "__stack_chk_fail",
                                       "__ubsan_handle_*",
                                       "__sanitizer_*",
                                       "__asan_*",
                                       "__wrap_*",
                                       "pathgrade_*",
                                       NULL};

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

static const char *first_reserved(const Exercise *exercise, const ObjectFile *object) {
    const char *name = first_match(object->defined, RESERVED);
    return name == NULL && exercise->reserved != NULL
               ? first_match(object->defined, exercise->reserved)
               : name;
}

/* The harness holds every building block, whether this exercise may call it or not. */
static const char *first_unusable(const Exercise *exercise, const ObjectFile *object,
                                  const Exercise **owner) {
    FOR_EACH (Exercise, other, exercise->course->known) {
        const char *name = first_match(object->needed, (const char *const *)other->functions);
        if (name != NULL && other != exercise &&
            !g_strv_contains((const char *const *)exercise->functions, name) &&
            !g_strv_contains((const char *const *)exercise->uses, other->name)) {
            *owner = other;
            return name;
        }
    }
    return NULL;
}

/* A student is not blamed for a call that the course's own solution makes. */
static bool check_reference_uses(const Workspace *workspace, const Exercise *exercise,
                                 GError **error) {
    if (!exercise_has_solution(exercise)) {
        return true;
    }

    g_autoptr(GBytes) bytes = course_object(workspace, exercise, PART_REFERENCE, error);
    g_autoptr(ObjectFile) object = bytes != NULL ? object_read(bytes, error) : NULL;
    if (object == NULL) {
        return false;
    }

    const Exercise *owner = NULL;
    const char *name = first_unusable(exercise, object, &owner);
    return name == NULL ||
           fail_input(error,
                      "the course's reference/%s.c calls %s. Add %s to the \"uses\" of %s in "
                      "course.yaml, which must list all that students may call",
                      exercise->name, name, owner->name, exercise->name);
}

bool build_refuse_undefined(Build *build, const char *name) {
    return build_refuse(build, "link-error", "%s is used, but this file does not define it", name);
}

/* Returns whether it was refused. */
static bool refuse_object(const Workspace *workspace, const Exercise *exercise,
                          const GPtrArray *given, Build *build) {
    const ObjectFile *object = build->object;
    int memory_mb = workspace->limits.memory_mb;
    for (char **name = exercise->functions; *name != NULL; name++) {
        if (!texts_hold(object->defined, *name) && (given == NULL || !texts_hold(given, *name))) {
            return build_refuse(build, "missing-function",
                                exercise->files != NULL
                                    ? "none of the files defines %s, or it is static"
                                    : "the file does not define %s, or makes it static",
                                *name);
        }
    }

    const char *name = first_reserved(exercise, object);
    if (name != NULL) {
        return build_refuse(build, "reserved-name", "the file defines its own %.60s", name);
    }

    name = build->is_instrumented ? NULL : first_match(object->needed, FORBIDDEN);
    if (name != NULL) {
        return build_refuse(build, "forbidden-call", "the file uses %.60s", name);
    }

    const Exercise *owner = NULL;
    name = first_unusable(exercise, object, &owner);
    if (name != NULL) {
        return build_refuse_undefined(build, name);
    }
    if (object->talks_to_valgrind) {
        return build_refuse(build, "forbidden-call", "the file sends requests to valgrind");
    }

    /* An array costs nothing until it is used, so small cases can run beside a huge one. */
    return object->static_bytes > (guint64)MOST_STATIC_LIMITS * (guint64)memory_mb << 20U &&
           build_refuse(build, "memory-limit",
                        "its static arrays take %" G_GUINT64_FORMAT " MB, and the limit is %d MB",
                        object->static_bytes >> 20U, memory_mb);
}

static bool read_object(Build *build, GError **error) {
    g_autoptr(GBytes) bytes = object_bytes(build->compiled, error);

    g_clear_pointer(&build->object, object_free);
    build->object = bytes != NULL ? object_read(bytes, error) : NULL;
    return build->object != NULL;
}

/* A leftover main, or a function for trying things out, may call what only another file defines. */
static bool has_leftovers(const Exercise *exercise, const ObjectFile *object) {
    return object->defined->len > g_strv_length(exercise->functions) &&
           (!exercise->has_main || texts_hold(object->defined, "main")) &&
           first_reserved(exercise, object) == NULL;
}

bool build_check(const Workspace *workspace, const Exercise *exercise, const GPtrArray *given,
                 Build *build, GError **error) {
    if (!read_object(build, error)) {
        return false;
    }
    if (has_leftovers(exercise, build->object) &&
        (!object_drop_unreached(workspace, &build->compiled,
                                (const char *const *)exercise->functions, error) ||
         !read_object(build, error))) {
        return false;
    }

    bool refused = refuse_object(workspace, exercise, given, build);
    return !refused || !g_str_equal(build->refusal, "link-error") ||
           check_reference_uses(workspace, exercise, error);
}
