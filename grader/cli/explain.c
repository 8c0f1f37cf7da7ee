#include "cli/commands.h"
#include "wording/lessons.h"

static void list_lessons(GString *text) {
    for (const char *const *id = lesson_ids(); *id != NULL; id++) {
        g_string_append_printf(text, "%-36s%s\n", *id, lesson_find(*id)->headline);
    }
}

static bool teach(GString *text, const char *typed, GError **error) {
    /* It may be copied from a report with its brackets. */
    g_autofree char *id = g_strstrip(g_strdelimit(g_ascii_strdown(typed, -1), "[]", ' '));
    int index = text_choose(id, lesson_ids(), "there is no finding", error);
    if (index < 0) {
        return false;
    }

    const Lesson *lesson = lesson_find(lesson_ids()[index]);
    g_string_append_printf(text, "%s: %s\n\n", lesson_ids()[index], lesson->headline);
    text_append_wrapped(text, "", lesson->lesson);
    g_string_append_c(text, '\n');
    text_append_wrapped(text, "What to try: ", lesson->help);
    return true;
}

bool command_explain(Context *context, GError **error) {
    const GOptionEntry entries[] = {G_OPTION_ENTRY_NULL};
    if (!context_parse(context, entries, 0, 1, error)) {
        return false;
    }

    g_autoptr(GString) text = g_string_new(NULL);
    if (context->operands[0] == NULL) {
        list_lessons(text);
    } else if (!teach(text, context->operands[0], error)) {
        return false;
    }
    return cli_print(text->str, error);
}
