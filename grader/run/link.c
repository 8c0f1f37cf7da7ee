#include "run/link.h"

#include "base/asset.h"
#include "base/file.h"
#include "base/text.h"
#include "run/course_objects.h"
#include "run/uses.h"

#include <string.h>

/* `first` may be NULL. */
static bool run_linker(const LinkInputs *inputs, const char *first, const char *library,
                       ChildResult *result, GError **error) {
    const Workspace *workspace = inputs->workspace;
    const Toolchain *tools = workspace->tools;

    /* ld is called directly: through the compiler it takes four times as long. Whatever is left
     * undefined comes from the harness, and -Bsymbolic keeps a private queue_push private. */
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, tools->linker, "-shared", "-Bsymbolic", "--eh-frame-hdr",
                            "-znoexecstack", "-znow", "-o", library, first, NULL);
    if (!inputs->build->is_bare) {
        g_strv_builder_add_many(builder, "--wrap=memmove", "--wrap=memcpy", "--wrap=memset", NULL);
    }
    FOR_EACH (char, path, inputs->files) {
        g_strv_builder_add(builder, path);
    }
    g_strv_builder_add(builder, tools->runtime);

    /* Without these, a call would get the oldest version of a function that has several. */
    if (inputs->exercise->has_main) {
        g_strv_builder_add_many(builder, tools->libm, tools->libc, NULL);
    }

    g_auto(GStrv) command = g_strv_builder_end(builder);
    return workspace_run_tool(workspace, workspace->suites, (const char *const *)command, result,
                              error);
}

/* A failure is the student's only if the linker works on all the other objects. */
static bool link_objects(const LinkInputs *inputs, const char *library, GError **error) {
    const Workspace *workspace = inputs->workspace;
    Build *build = inputs->build;
    g_auto(ChildResult) result = {0};
    if (!run_linker(inputs, build->compiled, library, &result, error)) {
        return false;
    }
    if (result.succeeded) {
        return true;
    }

    g_auto(ChildResult) without = {0};
    if (!run_linker(inputs, NULL, library, &without, error)) {
        return false;
    }
    g_autofree char *excerpt = workspace_excerpt(workspace, result.output);
    if (!without.succeeded || result.out_of_time || strstr(excerpt, "memory exhausted") != NULL) {
        return fail_system(error, "the linker does not work: %s", excerpt);
    }

    build->excerpt = g_steal_pointer(&excerpt);
    return build_refuse(build, "link-error", "the linker refused the file");
}

/* `suite` may be NULL. */
static bool link_with(const Workspace *workspace, const Exercise *exercise, GBytes *suite,
                      const char *library, Build *build, GError **error) {
    g_auto(LinkInputs) inputs = link_inputs_begin(workspace, exercise, build, true);
    if ((suite != NULL && !link_inputs_add(&inputs, suite, error)) ||
        !link_inputs_supply(&inputs, build->object->needed, error)) {
        return false;
    }
    if (build->refusal != NULL) {
        return true;
    }

    /* A helper of the student's that is called strcmp, or as something in the suite, must stay the
     * student's own. Most files define nothing else, and skip this step. */
    bool has_helpers = build->object->defined->len != g_strv_length(exercise->functions);
    if (inputs.files->len > 0 && has_helpers &&
        !object_hide_helpers(workspace, build->compiled, exercise, NULL, error)) {
        return false;
    }
    return link_objects(&inputs, library, error);
}

static bool link_hidden_tests(const Workspace *workspace, const Exercise *exercise, Build *build,
                              GError **error) {
    /* Student code can list no folder, so it cannot open a file whose name it cannot guess. */
    g_autofree char *secret = g_uuid_string_random();
    build->hidden_library = g_strdup_printf("%s/%s.so", workspace->made, secret);

    g_autoptr(GBytes) suite = course_object(workspace, exercise, PART_HIDDEN_SUITE, error);
    if (suite == NULL ||
        !link_with(workspace, exercise, suite, build->hidden_library, build, error)) {
        return false;
    }
    g_clear_pointer(&build->excerpt, g_free); /* It might quote the tests. */
    return true;
}

bool build_link(const Workspace *workspace, const Exercise *exercise, bool with_suites,
                Build *build, GError **error) {
    g_autoptr(GBytes) suite = NULL;
    g_autoptr(ObjectFile) tests = NULL;
    if (with_suites && exercise->suite != NULL) {
        suite = course_object(workspace, exercise, PART_SUITE, error);
        tests = suite != NULL ? object_read(suite, error) : NULL;
        if (tests == NULL) {
            return false;
        }
    }
    if (!build_check(workspace, exercise, tests != NULL ? tests->defined : NULL, build, error)) {
        return false;
    }

    build->library = g_strdup_printf("%s/%s.so", workspace->made, build->stem);
    if (build->refusal == NULL &&
        !link_with(workspace, exercise, suite, build->library, build, error)) {
        return false;
    }
    return build->refusal != NULL || suite == NULL || exercise->hidden_suite == NULL ||
           link_hidden_tests(workspace, exercise, build, error);
}

/* Whether the built-in shared object is all that the reference needs. */
static bool is_wholly_built_in(const Course *course, const Exercise *exercise) {
    for (char **name = exercise->uses; *name != NULL; name++) {
        if (exercises_find(course->known, *name)->reference != NULL) {
            return false;
        }
    }
    return exercise->reference == NULL;
}

bool build_reference(const Workspace *workspace, const Exercise *exercise, Build *build,
                     GError **error) {
    g_autofree char *name = g_strconcat(exercise->name, ".so", NULL);
    build->library = g_build_filename(workspace->made, name, NULL);
    build->is_built_in = is_wholly_built_in(workspace->course, exercise);
    if (build->is_built_in) {
        g_autoptr(GBytes) library = asset_get(name);
        return file_put(workspace->made, name, library, 0644, error);
    }

    g_auto(LinkInputs) inputs = link_inputs_begin(workspace, exercise, build, true);
    g_autoptr(GBytes) object = course_object(workspace, exercise, PART_REFERENCE, error);
    return object != NULL && link_inputs_add(&inputs, object, error) &&
           (build->refusal != NULL || link_objects(&inputs, build->library, error));
}

void build_locate(const Workspace *workspace, const char *library, Place *place) {
    if (place->offset == 0 || place->file != NULL) {
        return;
    }

    g_autofree char *address = g_strdup_printf("%x", place->offset);
    const char *const arguments[] = {workspace->tools->addr2line, "-se", library, address, NULL};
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
