#include "base/text.h"
#include "cli/cli.h"
#include "report/lessons.h"

static void list_lessons(GString *text) {
    for (const char *const *id = lesson_ids(); *id != NULL; id++) {
        g_string_append_printf(text, "%-36s%s\n", *id, lesson_find(*id)->headline);
    }
}

static bool teach(GString *text, const char *typed, GError **error) {
    /* It may be copied from a report with its brackets. */
    g_autofree char *id = g_strstrip(g_strdelimit(g_ascii_strdown(typed, -1), "[]", ' '));
    const Lesson *lesson = lesson_find(id);
    if (lesson == NULL) {
        g_autofree char *suggestion = text_suggestion(id, lesson_ids());
        return fail_input(error, "there is no finding \"%s\". %s", id, suggestion);
    }
    g_string_append_printf(text, "%s: %s\n\n", id, lesson->headline);
    text_append_wrapped(text, "", lesson->lesson);
    g_string_append_c(text, '\n');
    text_append_wrapped(text, "What to try: ", lesson->help);
    return true;
}

int command_explain(const Command *command, char **arguments, GError **error) {
    const GOptionEntry entries[] = {G_OPTION_ENTRY_NULL};
    g_auto(GStrv) operands = cli_parse(command, arguments, entries, 0, 1, error);
    g_autoptr(GString) text = g_string_new(NULL);
    if (operands == NULL || (operands[0] != NULL && !teach(text, operands[0], error))) {
        return EXIT_BAD_INPUT;
    }
    if (operands[0] == NULL) {
        list_lessons(text);
    }
    return cli_print(text->str, error) ? 0 : EXIT_OUR_FAULT;
}
