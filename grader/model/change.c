#include "model/change.h"

#include <glib.h>

const char *change_remark(ChangeKind kind) {
    static const char *const remarks[CHANGE_KIND_COUNT] = {
        [CHANGE_COMPARISON] = "this comparison is wrong",
        [CHANGE_OPERATOR] = "an operator here is wrong",
        [CHANGE_CONDITION] = "this condition is wrong",
        [CHANGE_NUMBER] = "a number or a constant here is wrong",
        [CHANGE_NAME] = "this line uses the wrong value",
        [CHANGE_JUMP] = "this break, continue or return is wrong",
        [CHANGE_EXTRA] = "something on this line should not be there",
        [CHANGE_PLACE] = "this statement is in the wrong place",
        [CHANGE_MISSING] = "a statement is missing near this line",
        [CHANGE_MISSING_RULE] = "a test is missing near this line",
        [CHANGE_CHECK] = "this line needs a check before it runs",
        [CHANGE_RETURN] = "the function ends here without returning its value",
        [CHANGE_SIZE] = "this size or limit is too small",
        [CHANGE_INFINITY] = "this number is too small to stand for infinity",
        [CHANGE_TYPE] = "this type cannot hold the values that it is given",
        [CHANGE_LIFETIME] = "this variable lives for too short or too long a time",
    };
    return (unsigned)kind < CHANGE_KIND_COUNT ? remarks[kind] : "this line is wrong";
}

const char *change_id(ChangeKind kind) {
    if (kind == CHANGE_INFINITY) {
        return "infinity-too-small";
    }
    return kind == CHANGE_RETURN ? "missing-return" : NULL;
}

void change_copy(Change *to, const Change *from) {
    *to = (Change){g_strdup(from->file), from->line, from->kind, g_strdup(from->source_line),
                   g_strdup(from->to)};
}

void change_clear(Change *change) {
    g_free(change->file);
    g_free(change->source_line);
    g_free(change->to);
    *change = (Change){0};
}
