#include "base/checklist.h"

#include "base/text.h"

static void check_line_free(void *line) {
    g_free(((CheckLine *)line)->text);
    g_free(line);
}

GPtrArray *checklist_new(void) {
    return g_ptr_array_new_with_free_func(check_line_free);
}

void checklist_add(GPtrArray *list, CheckLevel level, const char *format, ...) {
    g_autofree char *text = TEXT_FROM_ARGUMENTS(format);
    CheckLine *line = g_new(CheckLine, 1);
    *line = (CheckLine){level, text_safe_line(text)};
    g_ptr_array_add(list, line);
}

bool checklist_passed(const GPtrArray *list) {
    FOR_EACH (CheckLine, line, list) {
        if (line->level == CHECK_FAILED) {
            return false;
        }
    }
    return true;
}
