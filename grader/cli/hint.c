#include "base/text.h"
#include "cli/commands.h"

static bool print_hints(const Exercise *exercise, const char *number, GError **error) {
    const char *name = exercise->name;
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

bool command_hint(Context *context, GError **error) {
    const GOptionEntry entries[] = {OPTION_COURSE(context), G_OPTION_ENTRY_NULL};
    if (!context_parse(context, entries, 1, 2, error) || !context_open_course(context, error)) {
        return false;
    }

    const Exercise *exercise = course_find_exercise(context->course, context->operands[0], error);
    return exercise != NULL && print_hints(exercise, context->operands[1], error);
}
