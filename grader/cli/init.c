#include "author/handout.h"
#include "base/tree.h"
#include "cli/commands.h"
#include "course/course_folder.h"

static bool copy_course(const char *course, const char *folder, GError **error) {
    g_autoptr(GTree) tree = tree_new();
    return tree_add_course(tree, "", course, error) && tree_write_folder(tree, folder, error);
}

bool command_init(Context *context, GError **error) {
    const GOptionEntry entries[] = {G_OPTION_ENTRY_NULL};
    if (!context_parse(context, entries, 1, 1, error)) {
        return false;
    }

    g_autofree char *course = course_installed();
    if (course == NULL) {
        return fail_system(error, "the default course was not found beside the program");
    }
    if (!copy_course(course, context->operands[0], error)) {
        return false;
    }

    g_autofree char *folder = text_shell_word(context->operands[0]);
    return cli_printf(
        error,
        "Copied the default course to %s. Its solutions are public, so before you assess with it:\n"
        "  1. change the seed in exercises/course.yaml;\n"
        "  2. add scenarios with \"hidden: true\", and rewrite the quiz;\n"
        "  3. check it: pathgrade verify %s\n",
        folder, folder);
}
