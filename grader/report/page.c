#include "report/page.h"

#include "base/each.h"
#include "base/text.h"
#include "report/formats.h"

void page_print(Page *page, Ink ink, const char *format, ...) {
    static const char *const codes[] = {"", "1", "2", "1;31", "32", "33", "34"};
    bool inked = page->colour && ink != INK_PLAIN;
    if (inked) {
        g_string_append_printf(page->out, "\033[%sm", codes[ink]);
    }
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(page->out, format, arguments);
    va_end(arguments);
    g_string_append(page->out, inked ? "\033[0m" : "");
}

char *render_checklist(const GPtrArray *checklist, bool colour) {
    static const char *const labels[] = {"ok", "warn", "FAIL"};
    static const Ink inks[] = {INK_GREEN, INK_YELLOW, INK_RED};
    Page page = {g_string_new(NULL), colour};
    FOR_EACH (CheckLine, line, checklist) {
        g_autoptr(GString) wrapped = g_string_new(NULL);
        text_append_wrapped(wrapped, "      ", line->text);
        page_print(&page, inks[line->level], "%-4s", labels[line->level]);
        g_string_append(page.out, wrapped->str + 4);
    }
    return g_string_free(page.out, FALSE);
}
