/* A condition that tests the wrong thing, or too little. */
#include "base/text.h"
#include "experiment/edit.h"
#include "experiment/operands.h"

static bool is_an_element(const Operand *value) {
    return strchr(value->text, '[') != NULL;
}

/* What a program tests: a mark, an entry that is not set, or which of two costs is less. */
static GPtrArray *tests_with(const GPtrArray *values) {
    GPtrArray *tests = texts_new();

    FOR_EACH (Operand, value, values) {
        bool is_mark =
            type_is(value->type, "bool") || (type_is(value->type, "int") && is_an_element(value));
        if (is_mark) {
            texts_add(tests, "%s", value->text);
            texts_add(tests, "!%s", value->text);
        }
        if (type_is(value->type, "int") && is_an_element(value)) {
            texts_add(tests, "%s < 0", value->text);
            texts_add(tests, "%s >= 0", value->text);
        }

        const GPtrArray *others =
            type_is(value->type, "double") && is_an_element(value) ? values : NULL;
        FOR_EACH (Operand, other, others) {
            if (type_is(other->type, "double") && !is_an_element(other) &&
                strchr(other->text, '(') == NULL) {
                texts_add(tests, "%s < %s", other->text, value->text);
                texts_add(tests, "%s >= %s", other->text, value->text);
            }
        }
    }
    return tests;
}

void propose_conditions(Editor *editor) {
    const Outline *outline = editor->outline;

    FOR_EACH (Site, site, outline->sites) {
        const Statement *statement = site->statement;
        if (site->kind != SITE_CONDITION || statement->kind != STATEMENT_IF ||
            !editor_ran(editor, statement)) {
            continue;
        }

        g_autoptr(GPtrArray) values =
            operands_at(outline, editor->operands, statement->function, site->range.first);
        g_autoptr(GPtrArray) tests = tests_with(values);
        g_autofree char *old = range_text(outline, site->range);
        FOR_EACH (char, test, tests) {
            edit_replace(editor, site, site->range, CHANGE_CONDITION, 6, "%s", test);
            edit_replace(editor, site, site->range, CHANGE_MISSING_RULE, 6, "(%s) || %s", old,
                         test);
            edit_replace(editor, site, site->range, CHANGE_MISSING_RULE, 6, "(%s) && %s", old,
                         test);
        }
    }
}
