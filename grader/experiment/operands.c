#include "experiment/operands.h"

#include "base/each.h"
#include "base/text.h"

/* Structs may share a field's name, so the owner's own comes first. */
static const Name *field_of(const Outline *outline, CType owner, int token) {
    FOR_EACH (Name, name, outline->names) {
        if (name->kind == NAME_FIELD && name->owner == owner.base &&
            c_token_is(token_at(outline, token), name->text)) {
            return name;
        }
    }
    return outline_name(outline, NAME_FIELD, token, token);
}

static bool is_pure(const Outline *outline, Range range) {
    for (int index = range.first; index < range.end; index++) {
        bool is_call =
            token_in(outline, index, "(") && token_at(outline, index - 1)->kind == TOKEN_WORD;
        if (is_call || token_in(outline, index, "++ -- = += -=")) {
            return false;
        }
    }
    return true;
}

static void add_chain(GPtrArray *operands, const Outline *outline, int first,
                      const Name *function) {
    bool is_call = token_in(outline, first + 1, "(");
    const Name *name = outline_name(outline, is_call ? NAME_FUNCTION : NAME_VARIABLE, first, first);
    name = name != NULL || is_call ? name : outline_name(outline, NAME_CONSTANT, first, first);
    if (name == NULL) {
        return;
    }

    Operand operand = {.range = {first, is_call ? token_after(outline, first + 1) : first + 1},
                       .type = name->type,
                       .function = function,
                       .is_const = name->is_const || name->kind != NAME_VARIABLE};
    while (true) {
        int next = operand.range.end;
        g_autofree char *text = range_text(outline, operand.range);
        operand.text = g_intern_string(text);
        operand.is_whole = !token_in(outline, next, "[ . ->");
        operand.is_pure = is_pure(outline, operand.range);
        operand.is_index = token_in(outline, first - 1, "[") && token_in(outline, next, "]");
        g_ptr_array_add(operands, g_memdup2(&operand, sizeof operand));

        const Name *field =
            token_in(outline, next, ". ->") ? field_of(outline, operand.type, next + 1) : NULL;
        if (field != NULL) {
            operand.type = field->type;
            operand.range.end += 2;
        } else if (token_in(outline, next, "[")) {
            operand.type.depth--;
            operand.range.end = token_after(outline, next);
        } else {
            return;
        }
    }
}

GPtrArray *operands_of(const Outline *outline) {
    GPtrArray *operands = g_ptr_array_new_with_free_func(g_free);

    FOR_EACH (Site, site, outline->sites) {
        for (int index = site->range.first; index < site->range.end; index++) {
            if (token_at(outline, index)->kind == TOKEN_WORD &&
                !token_in(outline, index - 1, ". ->")) {
                add_chain(operands, outline, index, site->statement->function);
            }
        }
    }
    return operands;
}

bool range_can_move(const Outline *outline, Range range, int place) {
    for (int index = range.first; index < range.end; index++) {
        if (token_at(outline, index)->kind != TOKEN_WORD || token_in(outline, index - 1, ". ->")) {
            continue;
        }

        /* A variable that is still being given its first value is of no use. */
        const Name *here = outline_name(outline, NAME_VARIABLE, index, index);
        if (here != outline_name(outline, NAME_VARIABLE, index, place) ||
            (here != NULL && here->is_local && place < here->value.end)) {
            return false;
        }
    }
    return true;
}

static void add_once(GPtrArray *found, Operand operand) {
    FOR_EACH (Operand, other, found) {
        if (other->text == operand.text) {
            other->is_index |= operand.is_index;
            return;
        }
    }
    g_ptr_array_add(found, g_memdup2(&operand, sizeof operand));
}

static void add_fields(GPtrArray *found, const Outline *outline, const Name *variable) {
    FOR_EACH (Name, field, outline->names) {
        if (field->kind == NAME_FIELD && field->owner == variable->type.base &&
            variable->type.depth <= 1) {
            g_autofree char *text = g_strconcat(
                variable->text, variable->type.depth == 1 ? "->" : ".", field->text, NULL);
            add_once(found, (Operand){.text = g_intern_string(text),
                                      .type = field->type,
                                      .is_pure = true,
                                      .is_const = variable->is_const});
        }
    }
}

/* Fills the parameters from `next` on. */
static void add_calls(GPtrArray *calls, const Name *function, const GPtrArray *values, guint next,
                      const char *begun) {
    enum { MOST_CALLS = 16 };
    if (next == function->parameters->len) {
        g_ptr_array_add(calls, g_strconcat(begun, ")", NULL));
        return;
    }

    CType wanted = ((const Name *)g_ptr_array_index(function->parameters, next))->type;
    const char *comma = next > 0 ? ", " : "";
    FOR_EACH (Operand, value, values) {
        bool is_plain = strpbrk(value->text, type_is(wanted, "double") ? "(" : "[(") == NULL &&
                        !g_ascii_isupper(value->text[1]);
        bool is_alike =
            value->type.spelt == wanted.spelt || (value->is_index && type_is(wanted, "int"));
        if (calls->len < MOST_CALLS && types_match(value->type, wanted) && is_alike && is_plain) {
            g_autofree char *longer = g_strconcat(begun, comma, value->text, NULL);
            add_calls(calls, function, values, next + 1, longer);
        }
    }
    if (calls->len < MOST_CALLS && type_is(wanted, "double")) {
        g_autofree char *longer = g_strconcat(begun, comma, "0", NULL);
        add_calls(calls, function, values, next + 1, longer);
    }
}

void calls_with(GPtrArray *calls, const Name *function, const GPtrArray *values) {
    g_autofree char *begun = g_strconcat(function->text, "(", NULL);
    add_calls(calls, function, values, 0, begun);
}

/* A header's function that gives a double for something constant only looks a value up. */
static void add_lookups(GPtrArray *found, const Outline *outline) {
    FOR_EACH (Name, function, outline->names) {
        const Name *first =
            function->parameters->len > 0 ? g_ptr_array_index(function->parameters, 0) : NULL;
        if (function->kind != NAME_FUNCTION || !type_is(function->type, "double") ||
            function->declaration.end > 0 || first == NULL || !first->is_const) {
            continue;
        }

        g_autoptr(GPtrArray) calls = texts_new();
        calls_with(calls, function, found);
        FOR_EACH (char, call, calls) {
            add_once(
                found,
                (Operand){.text = g_intern_string(call), .type = function->type, .is_const = true});
        }
    }
}

GPtrArray *operands_at(const Outline *outline, const GPtrArray *operands, const Name *function,
                       int place) {
    GPtrArray *found = g_ptr_array_new_with_free_func(g_free);

    FOR_EACH (Name, name, outline->names) {
        if (name->kind == NAME_VARIABLE && name->scope.first < place && name->value.end <= place &&
            place < name->scope.end) {
            add_once(found, (Operand){.text = name->text,
                                      .type = name->type,
                                      .is_pure = true,
                                      .is_const = name->is_const});
            if (name->size.end == 0) {
                add_fields(found, outline, name);
            }
        }
    }

    FOR_EACH (Operand, operand, operands) {
        if (operand->function == function && operand->is_pure &&
            range_can_move(outline, operand->range, place)) {
            add_once(found, *operand);
        }
    }

    add_lookups(found, outline);
    return found;
}
