#include "base/file.h"
#include "base/text.h"
#include "cli/commands.h"
#include "course/course_code.h"
#include "course/course_folder.h"
#include "course/handout.h"

static char *find_example(const char *installed, const char *name, GError **error) {
    g_autofree char *examples = g_build_filename(installed, "docs", "examples", NULL);
    g_autoptr(GPtrArray) names = folder_list(examples, NULL);
    if (names == NULL) {
        return fail_input(
            error,
            "the example courses were not found beside the program. Install pathgrade-staff");
    }

    g_ptr_array_add(names, NULL);
    g_autofree char *last = g_path_get_basename(name);
    int index =
        text_choose(last, (const char *const *)names->pdata, "there is no example course", error);
    return index < 0 ? NULL : g_build_filename(examples, g_ptr_array_index(names, index), NULL);
}

static bool copy_course(const char *course, const char *folder, GError **error) {
    g_autoptr(GTree) tree = tree_new();
    if (!tree_add_course(tree, "", course, error)) {
        return false;
    }

    /* Grading needs no copy of these, but an editor and a reader do. */
    course_add_built_in_headers(tree, "exercises/include", "exercises/tests");
    return tree_write_folder(tree, folder, error);
}

bool command_init(Context *context, GError **error) {
    char *example = NULL;
    const GOptionEntry entries[] = {
        OPTION_TEXT("from", &example, "EXAMPLE",
                    "Copy this course of docs/examples/, in place of the default one"),
        G_OPTION_ENTRY_NULL};
    if (!context_parse(context, entries, 1, 1, error)) {
        return false;
    }

    g_autofree char *installed = course_installed();
    if (installed == NULL) {
        return fail_system(error, "the default course was not found beside the program");
    }

    g_autofree char *course =
        example != NULL ? find_example(installed, example, error) : g_strdup(installed);
    if (course == NULL || !copy_course(course, context->operands[0], error)) {
        return false;
    }

    g_autofree char *folder = text_shell_word(context->operands[0]);
    return cli_printf(
        error,
        "Copied the course to %s. Its solutions are public, so before you assess with it:\n"
        "  1. add exercises of your own: pathgrade new NAME --kind KIND --course %s\n"
        "  2. change the seed in exercises/course.yaml, add hidden scenarios, and rewrite any "
        "quiz;\n"
        "  3. check it: pathgrade verify %s\n",
        folder, folder, folder);
}
