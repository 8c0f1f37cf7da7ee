#include "base/text.h"
#include "base/tree.h"
#include "cli/cli.h"
#include "course/course_folder.h"
#include "pipeline/handout.h"

static bool copy_course(const char *course, const char *folder, GError **error) {
    g_autoptr(GTree) tree = tree_new();
    return tree_add_course(tree, "", course, error) && tree_write_folder(tree, folder, error);
}

int command_init(const Command *command, char **arguments, GError **error) {
    const GOptionEntry entries[] = {G_OPTION_ENTRY_NULL};
    g_auto(GStrv) operands = cli_parse(command, arguments, entries, 1, 1, error);
    g_autofree char *course = course_installed();
    if (operands != NULL && course == NULL) {
        error_set(error, ERROR_SYSTEM, "the default course was not found beside the program");
    }
    if (operands == NULL || course == NULL || !copy_course(course, operands[0], error)) {
        return EXIT_BAD_INPUT;
    }
    g_autofree char *folder = text_shell_word(operands[0]);
    g_autofree char *text = g_strdup_printf(
        "Copied the default course to %s. Its solutions are public, so before you assess with it:\n"
        "  1. change the seed in exercises/course.yaml;\n"
        "  2. add scenarios with \"hidden: true\", and rewrite the quiz;\n"
        "  3. check it: pathgrade verify %s\n",
        folder, folder);
    return cli_print(text, error) ? 0 : EXIT_OUR_FAULT;
}
