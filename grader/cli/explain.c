#include "base/text.h"
#include "cli/commands.h"
#include "mark/prices.h"
#include "model/lessons.h"

/* The course's price, else the usual one. */
static char *price_of(const Course *course, const char *id) {
    const Price *own = course != NULL ? g_tree_lookup(course->prices, id) : NULL;
    if (own == NULL && lesson_severity(id) == SEVERITY_VARIES) {
        return g_strdup("varies");
    }
    return price_text(own != NULL ? *own : severity_price(lesson_severity(id)));
}

static bool teach(GString *text, const Course *course, const char **ids, const char *typed,
                  GError **error) {
    /* It may be copied from a report with its brackets. */
    g_autofree char *id = g_strstrip(g_strdelimit(g_ascii_strdown(typed, -1), "[]", ' '));
    int index = text_choose(id, ids, "there is no finding", error);
    if (index < 0) {
        return false;
    }

    const Lesson *lesson = lesson_find(course, ids[index]);
    g_string_append_printf(text, "%s: %s\n\n", ids[index], lesson->headline);
    text_append_wrapped(text, "", lesson->lesson);
    g_string_append_c(text, '\n');
    text_append_wrapped(text, "What to try: ", lesson->help);
    return true;
}

bool command_explain(Context *context, GError **error) {
    gboolean prices = FALSE;
    const GOptionEntry entries[] = {
        OPTION_COURSE(context),
        {"prices", 0, 0, G_OPTION_ARG_NONE, &prices, "List what each finding costs", NULL},
        G_OPTION_ENTRY_NULL};
    if (!context_parse(context, entries, 0, 1, error)) {
        return false;
    }

    /* Our own lessons need no course, so only one that was named has to open. */
    bool is_named = context->course_folder != NULL;
    if (!context_open_course(context, is_named ? error : NULL) && is_named) {
        return false;
    }

    const Course *course = context->course;
    g_autofree const char **ids = lesson_ids(course);
    g_autoptr(GString) text = g_string_new(NULL);
    if (context->operands[0] != NULL) {
        return teach(text, course, ids, context->operands[0], error) && cli_print(text->str, error);
    }

    for (const char **id = ids; *id != NULL; id++) {
        g_autofree char *price = prices ? price_of(course, *id) : g_strdup("");
        g_string_append_printf(text, "%-35s %-*s%s\n", *id, prices ? 8 : 0, price,
                               lesson_find(course, *id)->headline);
    }
    return cli_print(text->str, error);
}
