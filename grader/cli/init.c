#include "base/each.h"
#include "base/file.h"
#include "base/text.h"
#include "cli/cli.h"
#include "course/course_folder.h"

static const char *const PARTS[] = {"exercises", "scenarios", "reference"};

static bool copy_tree(const char *from, const char *to, GError **error) {
    if (!g_file_test(from, G_FILE_TEST_IS_DIR)) {
        g_autoptr(GBytes) bytes = file_read(from, YAML_MOST_BYTES, LINKS_FOLLOWED, error);
        return bytes != NULL &&
               file_replace(to, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
    }
    g_autoptr(GPtrArray) names = folder_list(from, error);
    if (names == NULL || !folder_make(to, 0777, error)) {
        return false;
    }
    FOR_EACH (char, name, names) {
        g_autofree char *inner_from = g_build_filename(from, name, NULL);
        g_autofree char *inner_to = g_build_filename(to, name, NULL);
        if (!copy_tree(inner_from, inner_to, error)) {
            return false;
        }
    }
    return true;
}

static bool copy_course(const char *course, const char *folder, GError **error) {
    g_autoptr(GPtrArray) present =
        g_file_test(folder, G_FILE_TEST_EXISTS) ? folder_list(folder, error) : g_ptr_array_new();
    if (present == NULL || present->len > 0) {
        return present != NULL &&
               fail_input(error, "%s holds other things. Name a new or empty folder", folder);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(PARTS); i++) {
        g_autofree char *from = g_build_filename(course, PARTS[i], NULL);
        if (path_is_inside(folder, from)) {
            return fail_input(error, "%s lies inside the course that it would copy", folder);
        }
    }
    for (size_t i = 0; i < G_N_ELEMENTS(PARTS); i++) {
        g_autofree char *from = g_build_filename(course, PARTS[i], NULL);
        g_autofree char *to = g_build_filename(folder, PARTS[i], NULL);
        if (g_file_test(from, G_FILE_TEST_EXISTS) && !copy_tree(from, to, error)) {
            return false;
        }
    }
    return true;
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
