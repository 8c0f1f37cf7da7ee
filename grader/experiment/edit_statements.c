/* Whole statements: one that is in the wrong place, or is missing. */
#include "base/text.h"
#include "experiment/edit.h"
#include "experiment/operands.h"

static void propose_move(Editor *editor, const Site *site, const Statement *beside, bool is_after,
                         int doubt) {
    const Outline *outline = editor->outline;
    if (beside == NULL || beside->parent == NULL || beside->kind == STATEMENT_LABEL) {
        return;
    }

    /* What a statement declares can be used after it, and what is declared inside it cannot. */
    int place =
        is_after && beside->kind == STATEMENT_DECLARATION ? beside->range.end : beside->range.first;
    if (range_can_move(outline, site->range, place)) {
        g_autofree char *text = range_text(outline, site->range);
        edit_add_statement(edit_replace(editor, site, site->range, CHANGE_PLACE, doubt, ";"),
                           beside, is_after, text);
    }
}

/* The first or the last statement inside an if or a loop; or NULL. */
static const Statement *inside(const Statement *outer, bool is_last) {
    const Statement *body =
        outer != NULL ? (is_last ? outer->last_child : outer->first_child) : NULL;

    if (body != NULL && body->kind == STATEMENT_BLOCK) {
        return is_last ? body->last_child : body->first_child;
    }
    return body;
}

void propose_moves(Editor *editor) {
    enum { MOST_PASSED = 3 };

    FOR_EACH (Site, site, editor->outline->sites) {
        const Statement *moved = site->statement;
        if (site->kind != SITE_STATEMENT || !editor_ran(editor, moved)) {
            continue;
        }

        if (moved->parent->kind == STATEMENT_BLOCK) {
            const Statement *earlier = moved->previous;
            const Statement *later = moved->next;
            propose_move(editor, site, inside(earlier, true), true, 3);
            propose_move(editor, site, inside(later, false), false, 3);

            for (int passed = 0; passed < MOST_PASSED; passed++) {
                propose_move(editor, site, earlier, false, 3 + passed);
                propose_move(editor, site, later, true, 3 + passed);
                earlier = earlier != NULL ? earlier->previous : NULL;
                later = later != NULL ? later->next : NULL;
            }
        }

        const Statement *outer =
            moved->parent->kind == STATEMENT_BLOCK ? moved->parent->parent : moved->parent;
        propose_move(editor, site, outer, false, 4);
        propose_move(editor, site, outer, true, 3);
    }
}

/* What could be written at one place. */
typedef struct {
    const Editor *editor;
    const Statement *beside;
    GPtrArray *values; /* of Operand */
    GPtrArray *texts;
} Gap;

static void add_assignments(const Gap *gap, const char *target, CType type) {
    if (type_is(type, "bool") || type_is(type, "int")) {
        texts_add(gap->texts, "%s = 1;", target);
    }
    if (type_is(type, "int")) {
        texts_add(gap->texts, "%s = -1;", target);
        texts_add(gap->texts, "%s++;", target);
        texts_add(gap->texts, "%s--;", target);
    }
    if (type_is(type, "double")) {
        texts_add(gap->texts, "%s = __builtin_inf();", target);
    }
    if (type_is(type, "bool") || type_is(type, "int") || type_is(type, "double") ||
        type.depth > 0) {
        texts_add(gap->texts, "%s = 0;", target);
    }

    FOR_EACH (Operand, value, gap->values) {
        bool is_likely = type_is(type, "int") ? value->is_index || value->type.spelt == type.spelt
                                              : !type_is(type, "bool");
        if (types_match(value->type, type) && is_likely && !g_str_equal(value->text, target)) {
            texts_add(gap->texts, "%s = %s;", target, value->text);
        }
    }
}

static bool is_parameter(const Name *function, const char *text) {
    FOR_EACH (Name, parameter, function->parameters) {
        if (parameter->text == text) {
            return true;
        }
    }
    return false;
}

static void add_for_elements(const Gap *gap, const Operand *array) {
    CType element = {array->type.base, array->type.spelt, 0};

    FOR_EACH (Operand, index, gap->values) {
        if (!type_is(index->type, "int") ||
            !(index->is_index || is_parameter(gap->beside->function, index->text))) {
            continue;
        }

        g_autofree char *target = g_strdup_printf("%s[%s]", array->text, index->text);
        add_assignments(gap, target, element);
        FOR_EACH (Name, field, gap->editor->outline->names) {
            if (field->kind == NAME_FIELD && field->owner == element.base && field->size.end == 0) {
                g_autofree char *member = g_strconcat(target, ".", field->text, NULL);
                add_assignments(gap, member, field->type);
            }
        }
        if (!type_is(element, "int") && !type_is(element, "bool")) {
            continue;
        }

        if (statement_is_in_a_loop(gap->beside->parent)) {
            texts_add(gap->texts, "if (%s) continue;", target);
        }
        if (type_is(element, "int") && statement_is_in_a_loop(gap->beside->parent)) {
            texts_add(gap->texts, "if (%s < 0) continue;", target);
        }
    }
}

static bool is_an_array(const Gap *gap, const Operand *value) {
    FOR_EACH (Name, name, gap->editor->outline->names) {
        if (name->size.end > 0 && g_str_has_suffix(value->text, name->text)) {
            return true;
        }
    }
    return false;
}

static bool is_indexed(const Editor *editor, const Operand *array) {
    FOR_EACH (Operand, operand, editor->operands) {
        if (operand->text == array->text && token_in(editor->outline, operand->range.end, "[")) {
            return true;
        }
    }
    return false;
}

static bool frees(const Name *function) {
    return strstr(function->text, "free") != NULL || strstr(function->text, "destroy") != NULL;
}

static void add_all_calls(const Gap *gap, bool of_frees) {
    FOR_EACH (Name, function, gap->editor->outline->names) {
        if (function->kind != NAME_FUNCTION || !type_is(function->type, "void") ||
            frees(function) != of_frees || function->scope.first >= gap->beside->range.first) {
            continue;
        }

        g_autoptr(GPtrArray) calls = texts_new();
        calls_with(calls, function, gap->values);
        FOR_EACH (char, call, calls) {
            texts_add(gap->texts, "%s;", call);
        }
    }
}

static void fill_with_statements(const Gap *gap) {
    const Name *function = gap->beside->function;
    bool is_in_loop = statement_is_in_a_loop(gap->beside->parent);

    if (is_in_loop) {
        texts_add(gap->texts, "break;");
        texts_add(gap->texts, "continue;");
    }
    add_all_calls(gap, false);

    FOR_EACH (Operand, value, gap->values) {
        bool is_array = value->type.depth == 1 && is_indexed(gap->editor, value);
        if (value->is_const) {
            continue;
        }
        if (is_array && is_an_array(gap, value)) {
            texts_add(gap->texts, "__builtin_memset(%s, 0, sizeof %s);", value->text, value->text);
        }
        if (is_array) {
            add_for_elements(gap, value);
        } else if (!is_parameter(function, value->text) && !g_str_has_suffix(value->text, "]") &&
                   !is_an_array(gap, value)) {
            add_assignments(gap, value->text, value->type);
        }

        /* As in "if (node == goal) break;" */
        FOR_EACH (Name, parameter, function->parameters) {
            if (is_in_loop && value->is_index && types_match(value->type, parameter->type) &&
                !is_parameter(function, value->text)) {
                texts_add(gap->texts, "if (%s == %s) break;", value->text, parameter->text);
            }
        }
        if (is_in_loop && value->is_index) {
            texts_add(gap->texts, "if (%s < 0) break;", value->text);
        }
    }
}

/* An early return skips all the frees at the function's end. */
static void add_closing_frees(const Gap *gap) {
    const Outline *outline = gap->editor->outline;
    const Statement *body = gap->beside;
    g_autoptr(GPtrArray) calls = texts_new();
    while (body->parent != NULL) {
        body = body->parent;
    }

    for (const Statement *call = body->first_child; call != NULL; call = call->next) {
        bool is_a_free = call->kind == STATEMENT_PLAIN &&
                         strstr(token_text(outline, call->range.first), "free") != NULL;
        if (is_a_free && range_can_move(outline, call->range, gap->beside->range.first)) {
            g_ptr_array_add(calls, range_text(outline, call->range));
        }
    }
    if (calls->len > 1) {
        g_ptr_array_add(gap->texts, text_joined(calls, " "));
    }
}

static void fill_with_frees(const Gap *gap) {
    add_all_calls(gap, true);
    add_closing_frees(gap);
    FOR_EACH (Operand, value, gap->values) {
        if (value->type.depth > 0) {
            texts_add(gap->texts, "__builtin_free(%s);", value->text);
        }
    }
}

static void fill_gap(Editor *editor, const Statement *beside, bool is_after,
                     void (*fill)(const Gap *)) {
    int place = is_after ? beside->range.end : beside->range.first;
    g_autoptr(GPtrArray) values =
        operands_at(editor->outline, editor->operands, beside->function, place);
    g_autoptr(GPtrArray) texts = texts_new();
    fill(&(Gap){editor, beside, values, texts});

    FOR_EACH (char, text, texts) {
        bool is_rule = g_str_has_prefix(text, "if ");
        Edit *edit =
            edit_replace(editor, NULL, (Range){place - is_after, place - is_after},
                         is_rule ? CHANGE_MISSING_RULE : CHANGE_MISSING,
                         7 + (strchr(text, '[') == NULL && strchr(text, '=') != NULL), "%s", "");
        edit_add_statement(edit, beside, is_after, text);
    }
}

/* Before each statement that ran, and after the last of a block. */
static void fill_gaps(Editor *editor, void (*fill)(const Gap *)) {
    FOR_EACH (Statement, statement, editor->outline->statements) {
        if (statement->parent == NULL || statement->kind == STATEMENT_BLOCK ||
            statement->kind == STATEMENT_LABEL || !editor_ran(editor, statement)) {
            continue;
        }

        bool is_in_block = statement->parent->kind == STATEMENT_BLOCK;
        fill_gap(editor, statement, false, fill);
        if (is_in_block && statement->next == NULL && statement->kind != STATEMENT_JUMP) {
            fill_gap(editor, statement, true, fill);
        }
    }
}

void propose_statements(Editor *editor) {
    fill_gaps(editor, fill_with_statements);
}

void propose_frees(Editor *editor) {
    const Outline *outline = editor->outline;
    fill_gaps(editor, fill_with_frees);

    /* free may stand where a container's own function should. */
    FOR_EACH (Site, site, outline->sites) {
        const GPtrArray *names =
            token_in(outline, site->range.first, "free") ? outline->names : NULL;
        FOR_EACH (Name, function, names) {
            if (function->kind == NAME_FUNCTION && frees(function) &&
                function->parameters->len == 1 && function != site->statement->function) {
                edit_replace(editor, site, (Range){site->range.first, site->range.first + 1},
                             CHANGE_NAME, 2, "%s", function->text);
            }
        }
    }
}
