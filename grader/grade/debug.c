#include "grade/debug.h"

#include "base/each.h"
#include "base/file.h"
#include "base/text.h"
#include "kinds/kind.h"
#include "run/flags.h"
#include "run/uses.h"

enum { MOST_PROGRAM_BYTES = 512 << 20 };

static bool put_main(const Workspace *workspace, const Exercise *exercise, const Problem *problem,
                     GError **error) {
    g_autoptr(GTree) files = exercise->kind->debug_files(exercise, problem);
    FOR_EACH_FILE (file, files) {
        if (!file_put(workspace->suites, file.path, file.bytes, 0644, error)) {
            return false;
        }
    }
    return true;
}

static bool check_built(const Workspace *workspace, const ChildResult *result, GError **error) {
    g_autofree char *excerpt = workspace_excerpt(workspace, result->output);
    return result->succeeded || fail_input(error, "the program does not build:\n%s", excerpt);
}

static bool compile(const Workspace *workspace, const char *flags, const char *const *arguments,
                    GError **error) {
    g_auto(ChildResult) result = {0};
    return workspace_compile(workspace, workspace->suites, flags, arguments, &result, error) &&
           check_built(workspace, &result, error);
}

static bool supply(LinkInputs *inputs, const char *path, GError **error) {
    g_autoptr(GBytes) bytes = object_bytes(path, error);
    g_autoptr(ObjectFile) object = bytes != NULL ? object_read(bytes, error) : NULL;
    if (object == NULL || !link_inputs_supply(inputs, object->needed, error)) {
        return false;
    }
    return inputs->build->refusal == NULL ||
           fail_input(error, "the program does not build: %s", inputs->build->detail);
}

/* The student's own queue_push, if there is one, wins over the course's. */
static bool link_program(const Workspace *workspace, const Exercise *exercise, const char *student,
                         const char *program, GError **error) {
    g_autofree char *driver = g_build_filename(workspace->made, "main.o", NULL);
    g_auto(Build) build = {0};
    g_auto(LinkInputs) inputs = link_inputs_begin(workspace, exercise, &build, false);
    if (!compile(workspace, "-I.", (const char *[]){"-o", driver, "-c", "main.c", NULL}, error) ||
        !supply(&inputs, student, error) || !supply(&inputs, driver, error)) {
        return false;
    }

    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "-o", program, student, driver, "case.c", NULL);
    FOR_EACH (char, path, inputs.files) {
        g_strv_builder_add(builder, path);
    }
    g_autofree char *cmocka_folder = g_path_get_dirname(workspace->tools->cmocka);
    if (exercise->suite != NULL) {
        g_strv_builder_add_many(builder, workspace->tools->cmocka, "-Xlinker", "-rpath", "-Xlinker",
                                cmocka_folder, NULL);
    }
    g_strv_builder_add(builder, "-lm");

    g_auto(GStrv) arguments = g_strv_builder_end(builder);
    return compile(workspace, "-I. -Wl,--allow-multiple-definition,--gc-sections",
                   (const char *const *)arguments, error);
}

/* A main of the student's is only a leftover, unless it is what the exercise asks for. */
static bool compile_file(const Workspace *workspace, const Exercise *exercise, const char *file,
                         const char *object, GError **error) {
    g_autofree char *home = g_canonicalize_filename(workspace->submission->folder, NULL);
    g_autofree char *moved = g_strdup_printf("-fdebug-prefix-map=%s=%s", workspace->sources, home);
    g_autofree char *own =
        exercise->cflags != NULL ? g_strjoinv(" ", exercise->cflags) : g_strdup("");
    g_autofree char *flags = g_strconcat(
        STUDENT_FLAGS " ", workspace->tools->is_clang ? CLANG_FLAGS : GCC_FLAGS, " ", own, NULL);
    const char *naming =
        g_str_equal(exercise->functions[0], "main") ? "-Umain" : "-Dmain=leftover_main";

    const char *const arguments[] = {moved,
                                     "-fsanitize-undefined-trap-on-error",
                                     "-ffunction-sections",
                                     naming,
                                     "-o",
                                     object,
                                     "-xc",
                                     "-c",
                                     file,
                                     NULL};
    const char *dialect = NULL;
    g_auto(ChildResult) compiled = {0};
    return compile_student_file(workspace, g_strchomp(flags), arguments, &dialect, &compiled,
                                error) &&
           check_built(workspace, &compiled, error);
}

GBytes *debug_build(const Workspace *workspace, const Exercise *exercise, const Problem *problem,
                    GError **error) {
    if (submission_file(workspace->submission, exercise->name)->bytes == NULL) {
        return fail_input(error, "%s has no usable %s", workspace->submission->folder,
                          exercise->file);
    }

    g_autoptr(GPtrArray) files = build_files(workspace, exercise);
    g_autoptr(GPtrArray) objects = texts_new();
    FOR_EACH (char, file, files) {
        char *object = g_strdup_printf("%s/student%u.o", workspace->made, objects->len);
        g_ptr_array_add(objects, object);
        if (!compile_file(workspace, exercise, file, object, error)) {
            return NULL;
        }
    }

    g_autofree char *joined = g_build_filename(workspace->made, "student.o", NULL);
    g_autofree char *program = g_build_filename(workspace->made, "program", NULL);
    if (!objects_join(workspace, objects, joined, error) ||
        !put_main(workspace, exercise, problem, error) ||
        !link_program(workspace, exercise, joined, program, error)) {
        return NULL;
    }
    return file_read(program, MOST_PROGRAM_BYTES, LINKS_REFUSED, error);
}
