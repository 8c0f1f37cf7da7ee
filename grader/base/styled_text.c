#include "base/styled_text.h"

void styled_print(StyledText *styled, Ink ink, const char *format, ...) {
    static const char *const codes[] = {"", "1", "2", "1;31", "32", "33", "34"};
    g_autofree char *text = TEXT_FROM_ARGUMENTS(format);

    /* The colour ends before the line does. */
    int length = (int)strcspn(text, "\n");
    if (styled->colour && ink != INK_PLAIN) {
        g_string_append_printf(styled->out, "\033[%sm%.*s\033[0m%s", codes[ink], length, text,
                               text + length);
    } else {
        g_string_append(styled->out, text);
    }
}

char *styled_finish(StyledText *styled) {
    return g_string_free(styled->out, FALSE);
}
