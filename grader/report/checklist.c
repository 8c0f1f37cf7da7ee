#include "base/checklist.h"
#include "base/styled_text.h"
#include "report/formats.h"

char *render_checklist(const GPtrArray *checklist, bool colour) {
    static const char *const labels[] = {"ok", "", "warn", "FAIL"};
    static const Ink inks[] = {INK_GREEN, INK_PLAIN, INK_YELLOW, INK_RED};

    StyledText styled = {g_string_new(NULL), colour};
    FOR_EACH (CheckLine, line, checklist) {
        g_autoptr(GString) wrapped = g_string_new(NULL);
        text_append_wrapped(wrapped, "      ", line->text);
        styled_print(&styled, inks[line->level], "%-4s", labels[line->level]);
        g_string_append(styled.out, wrapped->str + 4);
    }
    return styled_finish(&styled);
}
