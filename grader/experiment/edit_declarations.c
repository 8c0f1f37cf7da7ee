/* Sizes, types and constants. The compiler settles these, so each edit needs a build of its own,
 * and only the likely ones are made. */
#include "base/each.h"
#include "experiment/edit.h"
#include "experiment/operands.h"

static bool is_mentioned(const Outline *outline, Range range, const char *word) {
    for (int index = range.first; index < range.end; index++) {
        if (c_token_is(token_at(outline, index), word)) {
            return true;
        }
    }
    return false;
}

static bool gives_a_size(const Outline *outline, const Name *constant) {
    FOR_EACH (Name, name, outline->names) {
        if (is_mentioned(outline, name->size, constant->text)) {
            return true;
        }
    }
    return false;
}

static bool is_file_constant(const Name *name) {
    bool is_fixed = name->kind == NAME_CONSTANT ||
                    (name->kind == NAME_VARIABLE && !name->is_local && name->is_const);
    return is_fixed && name->value.first < name->value.end;
}

void propose_sizes(Editor *editor) {
    enum { LARGE = 200000 };
    const Outline *outline = editor->outline;

    FOR_EACH (Name, name, outline->names) {
        g_autofree char *size = range_text(outline, name->size);
        g_autofree char *value = range_text(outline, name->value);
        double number = g_ascii_strtod(value + (value[0] == '('), NULL);

        if (is_file_constant(name) && type_is(name->type, "int") && number >= 2 && number < LARGE) {
            edit_replace(editor, NULL, name->value, CHANGE_SIZE, 1, "%d", LARGE);
        }
        if (size[0] != '\0' && name->kind != NAME_TYPE) {
            bool varies =
                outline_name(outline, NAME_VARIABLE, name->size.first, name->size.first) != NULL ||
                token_in(outline, name->size.first + 1, "(");
            edit_replace(editor, NULL, name->size, CHANGE_SIZE, 2,
                         varies ? "(%s) * 16" : "%s + 200000", size);
        }
    }
}

/* Whether the name stands in a statement beside a double, and is never an index or a counter. */
static bool meets_fractions(const Editor *editor, const Name *name) {
    const Outline *outline = editor->outline;
    bool meets = false;

    FOR_EACH (Operand, operand, editor->operands) {
        Range range = operand->range;
        const Site *site = site_holding(outline, range);
        bool is_its = c_token_is(
            token_at(outline, name->kind == NAME_FIELD ? range.end - 1 : range.first), name->text);

        if (is_its && operand->is_whole &&
            (operand->is_index || token_in(outline, range.end, "++ -- %"))) {
            return false;
        }
        if (type_is(operand->type, "double") && operand->is_whole && site != NULL) {
            meets |= site->range.first == name->value.first ||
                     is_mentioned(outline, site->range, name->text);
        }
    }
    return meets;
}

/* Every mention of the type changes, so that sizeof and a cast go with it. */
static void propose_double(Editor *editor, const Name *name) {
    const Outline *outline = editor->outline;
    g_autoptr(GString) text = g_string_new(NULL);

    for (int index = name->declaration.first; index < name->declaration.end; index++) {
        const CToken *before = token_at(outline, index - 1);
        bool is_spaced =
            text->len > 0 && before->text + before->length != token_at(outline, index)->text;
        const char *word = token_text(outline, index);
        g_string_append_printf(text, "%s%s", is_spaced ? " " : "",
                               word == name->type.spelt ? "double" : word);
    }

    Edit *edit = edit_replace(editor, NULL, name->declaration, CHANGE_TYPE,
                              type_is(name->type, "double") ? 1 : 2, "%s", text->str);
    edit->line = token_at(outline, name->scope.first)->line;
}

static void propose_for_variable(Editor *editor, const Name *name) {
    const Outline *outline = editor->outline;
    const char *spelt = name->type.spelt;
    Range first = {name->declaration.first, name->declaration.first + 1};

    if (g_str_equal(spelt, "float") ||
        (strstr("int long unsigned", spelt) != NULL && meets_fractions(editor, name))) {
        propose_double(editor, name);
    }
    if (name->kind != NAME_VARIABLE) {
        return;
    }

    if (name->is_local && name->is_static && !name->is_const &&
        token_in(outline, first.first, "static")) {
        edit_replace(editor, NULL, first, CHANGE_LIFETIME, 3, "%s", "");
    }

    /* An array of a function that returns a pointer may be used after it. */
    FOR_EACH (Statement, body, outline->statements) {
        bool is_inside = body->parent == NULL && body->range.first < first.first &&
                         first.first < body->range.end;
        if (is_inside && body->function->type.depth > 0 && name->size.end > 0 && !name->is_static) {
            edit_replace(editor, NULL, first, CHANGE_LIFETIME, 1, "static %s",
                         token_text(outline, first.first));
        }
    }
}

static void propose_for_constant(Editor *editor, const Name *name) {
    guint before = editor->edits->len;
    propose_tokens(editor, NULL, name->value);

    /* "Infinity" is the constant that is most often wrong. A size has its own edits. */
    for (guint i = editor->edits->len; i-- > before;) {
        Edit *edit = g_ptr_array_index(editor->edits, i);
        bool is_large =
            g_ascii_strtod(token_text(editor->outline, edit->replaced.first), NULL) >= 4;
        if (edit->kind == CHANGE_INFINITY) {
            edit->doubt = 0;
        } else if (is_large) {
            g_ptr_array_remove_index(editor->edits, i);
        } else {
            edit->doubt += 3;
        }
    }
}

void propose_declarations(Editor *editor) {
    const Outline *outline = editor->outline;

    FOR_EACH (Name, name, outline->names) {
        if (is_file_constant(name) && !gives_a_size(outline, name)) {
            propose_for_constant(editor, name);
        } else if (name->declaration.end > 0 && name->kind != NAME_CONSTANT) {
            propose_for_variable(editor, name);
        }
    }

    /* As in "if (found);" */
    FOR_EACH (Statement, statement, outline->statements) {
        if (statement->parent != NULL && statement->parent->kind != STATEMENT_BLOCK &&
            token_in(outline, statement->range.first, ";")) {
            edit_replace(editor, NULL, statement->range, CHANGE_EXTRA, 0, "%s", "");
        }
    }
}
