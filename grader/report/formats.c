#include "report/formats.h"

#include "base/text.h"

static const Format FORMATS[] = {
    {.name = "text", .render = render_text},
    {.name = "json", .render = render_json},
    {.name = "html", .render = render_html, .needs_replays = true},
    {.name = "github", .render = render_github},
    {.name = "junit", .render = render_junit},
    {.name = "tap", .render = render_tap},
    {.name = "markdown", .render = render_markdown},
    {.name = "gradescope", .render = render_gradescope},
    {.name = "autolab", .render = render_autolab},
    {.name = "prairielearn", .render = render_prairielearn},
    {.name = "classroom50", .render = render_classroom50},
};

char *format_list(void) {
    GString *list = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(FORMATS); i++) {
        g_string_append_printf(list, "%s%s", i > 0 ? ", " : "", FORMATS[i].name);
    }
    return g_string_free(list, FALSE);
}

const Format *format_find(const char *name, GError **error) {
    const char *names[G_N_ELEMENTS(FORMATS) + 1] = {NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(FORMATS); i++) {
        names[i] = FORMATS[i].name;
    }

    int index = text_choose(name, names, "there is no format", error);
    return index >= 0 ? &FORMATS[index] : NULL;
}
