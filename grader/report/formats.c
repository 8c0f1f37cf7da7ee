#include "report/formats.h"

#include "base/text.h"

static const Format FORMATS[] = {{"text", render_text},         {"json", render_json},
                                 {"html", render_html},         {"github", render_github},
                                 {"junit", render_junit},       {"tap", render_tap},
                                 {"markdown", render_markdown}, {"gradescope", render_gradescope}};

const Format *format_find(const char *name, GError **error) {
    const char *names[G_N_ELEMENTS(FORMATS) + 1] = {NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(FORMATS); i++) {
        names[i] = FORMATS[i].name;
        if (text_same_name(name, names[i])) {
            return &FORMATS[i];
        }
    }
    g_autofree char *suggestion = text_suggestion(name, names);
    error_set(error, ERROR_INPUT, "there is no format \"%s\". %s", name, suggestion);
    return NULL;
}
