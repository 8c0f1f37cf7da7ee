#include "run/uses.h"

#include "base/c_source.h"
#include "base/file.h"
#include "base/text.h"
#include "run/course_objects.h"

#include <unistd.h>

LinkInputs link_inputs_begin(const Workspace *workspace, const Exercise *exercise, Build *build,
                             bool in_harness) {
    LinkInputs inputs = {workspace, exercise, build, in_harness, texts_new(), g_ptr_array_new()};
    g_ptr_array_add(inputs.taken, (Exercise *)exercise);
    return inputs;
}

void link_inputs_clear(LinkInputs *inputs) {
    FOR_EACH (char, path, inputs->files) {
        unlink(path);
    }
    g_ptr_array_unref(inputs->files);
    g_ptr_array_unref(inputs->taken);
}

bool link_inputs_add(LinkInputs *inputs, GBytes *bytes, GError **error) {
    const char *folder = inputs->workspace->suites;
    g_autofree char *name = g_strdup_printf("%s-%u.o", inputs->exercise->name, inputs->files->len);
    g_ptr_array_add(inputs->files, g_build_filename(folder, name, NULL));

    g_autoptr(ObjectFile) object = object_read(bytes, error);
    return object != NULL && file_put(folder, name, bytes, 0644, error) &&
           link_inputs_supply(inputs, object->needed, error);
}

static bool refuse_own(const LinkInputs *inputs, const Exercise *used, const char *why) {
    return inputs->build->refusal != NULL ||
           build_refuse(inputs->build, "needs-another-exercise",
                        "it calls %s.c, and this copy of the course has no reference for that. So "
                        "your own is needed, and %s",
                        used->name, why);
}

static bool add_students_own(LinkInputs *inputs, const Exercise *used, GError **error) {
    const Workspace *workspace = inputs->workspace;
    GBytes *source = submission_file(workspace->submission, used->name)->bytes;
    if (source == NULL || c_source_is_stub(source)) {
        return refuse_own(inputs, used, "it is not written yet");
    }

    g_autofree char *stem = g_strconcat(inputs->exercise->name, "-", used->name, NULL);
    g_auto(Build) own = {0};
    if (!build_compile(workspace, used, (Recipe){.stem = stem}, &own, error) ||
        (own.refusal == NULL && !build_check(workspace, used, NULL, &own, error))) {
        return false;
    }
    if (own.refusal != NULL) {
        return refuse_own(inputs, used, "it does not build");
    }

    Build *build = inputs->build;
    if (build->own_versions == NULL) {
        build->own_versions = texts_new();
    }
    if (!texts_hold(build->own_versions, used->name)) {
        texts_add(build->own_versions, "%s", used->name);
    }

    g_autoptr(GBytes) object = object_hide_helpers(workspace, own.compiled, used, NULL, error)
                                   ? object_bytes(own.compiled, error)
                                   : NULL;
    return object != NULL && link_inputs_add(inputs, object, error);
}

static bool add_version(LinkInputs *inputs, const Exercise *used, GError **error) {
    if (!exercise_has_solution(used)) {
        return add_students_own(inputs, used, error);
    }

    /* The harness checks the arguments of a building block, as long as it knows its header. */
    g_autofree char *header = g_strconcat(used->name, ".h", NULL);
    bool is_block = inputs->in_harness && used->is_building_block;
    bool is_checked = is_block && course_header_is_compatible(inputs->workspace->course, header);
    if (is_block && used->reference == NULL) {
        return true;
    }

    inputs->build->own_blocks |= is_checked;
    g_autoptr(GBytes) object =
        course_object(inputs->workspace, used, is_checked ? PART_BLOCK : PART_REFERENCE, error);
    return object != NULL && link_inputs_add(inputs, object, error);
}

/* A function that the exercise in hand defines is its own, whoever else has one of that name. */
static bool defines_any(const Exercise *exercise, const Exercise *in_hand, const GPtrArray *names) {
    for (char **function = exercise->functions; *function != NULL; function++) {
        if (texts_hold(names, *function) &&
            !g_strv_contains((const char *const *)in_hand->functions, *function)) {
            return true;
        }
    }
    return false;
}

bool link_inputs_supply(LinkInputs *inputs, const GPtrArray *needed, GError **error) {
    inputs->build->reads_backwards |=
        texts_hold(needed, "graph_in_edge") || texts_hold(needed, "graph_in_degree");

    FOR_EACH (Exercise, used, inputs->workspace->course->known) {
        if (!defines_any(used, inputs->exercise, needed) ||
            g_ptr_array_find(inputs->taken, used, NULL)) {
            continue;
        }

        g_ptr_array_add(inputs->taken, used);
        if (!add_version(inputs, used, error)) {
            return false;
        }
    }
    return true;
}
