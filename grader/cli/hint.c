#include "base/text.h"
#include "cli/cli.h"
#include "course/course_folder.h"

static bool print_hints(const Exercise *exercise, const char *number, GError **error) {
    const char *name = EXERCISE_NAMES[exercise->id];
    guint count = exercise->hints->len;
    guint64 wanted = 1;
    g_autoptr(GString) text = g_string_new(count == 0 ? "This exercise has no hints.\n" : "");
    if (number != NULL &&
        !g_ascii_string_to_unsigned(number, 10, 1, MAX(count, 1), &wanted, NULL)) {
        return fail_input(error, "%s has %u hint%s, and none is number \"%s\"", name, count,
                          text_plural(count), number);
    }
    for (guint i = 0; i < MIN(wanted, count); i++) {
        g_autofree char *lead = g_strdup_printf("Hint %u of %u: ", i + 1, count);
        text_append_wrapped(text, lead, g_ptr_array_index(exercise->hints, i));
    }
    if (wanted < count) {
        g_string_append_printf(text, "\nFor a stronger one: pathgrade hint %s %u\n", name,
                               (guint)wanted + 1);
    }
    return cli_print(text->str, error);
}

int command_hint(const Command *command, char **arguments, GError **error) {
    g_autofree char *folder = NULL;
    const GOptionEntry entries[] = {OPTION_COURSE(&folder), G_OPTION_ENTRY_NULL};
    g_auto(GStrv) operands = cli_parse(command, arguments, entries, 1, 2, error);
    g_autoptr(Course) course = operands != NULL ? course_open(folder, error) : NULL;
    const Exercise *exercise =
        course != NULL ? course_find_exercise(course, operands[0], error) : NULL;
    return exercise != NULL && print_hints(exercise, operands[1], error) ? 0 : EXIT_BAD_INPUT;
}
