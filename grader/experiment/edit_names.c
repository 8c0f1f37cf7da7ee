/* One value in the place of another of its type. */
#include "base/each.h"
#include "experiment/edit.h"
#include "experiment/operands.h"

static bool is_number(CType type) {
    return type_is(type, "int") || type_is(type, "double");
}

static bool is_set(const Outline *outline, Range range) {
    return token_in(outline, range.end, "= += -= *= /= ++ --") ||
           token_in(outline, range.first - 1, "++ -- &");
}

/* A plain name is a likelier slip than a longer value, and so is one whose type is spelt alike. */
static int doubt_of(const Operand *old, const Operand *new) {
    return 2 + (strpbrk(new->text, "[(") != NULL) + (strchr(old->text, '[') != NULL) +
           (old->type.spelt != new->type.spelt);
}

static void propose_constants(Editor *editor, const Site *site, const Operand *old) {
    FOR_EACH (Name, name, editor->outline->names) {
        if (name->kind == NAME_CONSTANT && is_number(name->type) && name->text != old->text) {
            edit_replace(editor, site, old->range, CHANGE_NUMBER, 3, "%s", name->text);
        }
    }
}

static void propose_near_values(Editor *editor, const Site *site, const Operand *old) {
    const Outline *outline = editor->outline;
    Range range = old->range;

    if (type_is(old->type, "int")) {
        edit_replace(editor, site, range, CHANGE_NUMBER, 3, "(%s + 1)", old->text);
        edit_replace(editor, site, range, CHANGE_NUMBER, 3, "(%s - 1)", old->text);
    }
    if (type_is(old->type, "int") && site->kind == SITE_VALUE && range.first == site->range.first &&
        old->is_pure) {
        edit_replace(editor, site, range, CHANGE_SIZE, 5, "%s * 16", old->text);
    }
    if (is_number(old->type) || type_is(old->type, "bool") ||
        (old->type.depth > 0 && token_in(outline, range.first - 1, "= == !="))) {
        edit_replace(editor, site, range, CHANGE_NAME, 4, "0");
    }
}

/* A sum may lack a term, as in "edge.cost" for "dist[node] + edge.cost". */
static void propose_terms(Editor *editor, const Site *site, const Operand *old,
                          const GPtrArray *others) {
    FOR_EACH (Operand, other, others) {
        if (type_is(other->type, "double") && other->text != old->text) {
            edit_replace(editor, site, old->range, CHANGE_NAME, 6, "(%s + %s)", old->text,
                         other->text);
        }
    }
}

static void propose_for(Editor *editor, const Site *site, const Operand *old,
                        const GPtrArray *others) {
    bool is_written = is_set(editor->outline, old->range);

    FOR_EACH (Operand, other, others) {
        bool may_be_set = !is_written || !other->is_const;
        if (types_match(old->type, other->type) && other->text != old->text && may_be_set) {
            edit_replace(editor, site, old->range, CHANGE_NAME, doubt_of(old, other), "%s",
                         other->text);
        }
    }

    if (old->is_whole && !is_written) {
        propose_near_values(editor, site, old);
    }
    if (old->is_whole && !is_written && type_is(old->type, "double")) {
        propose_terms(editor, site, old, others);
    }
}

/* A literal may stand where a name should, as 0 does for the start. */
static void propose_for_literal(Editor *editor, const Site *site, int index,
                                const GPtrArray *others) {
    const Outline *outline = editor->outline;
    bool is_null = token_in(outline, index, "NULL");
    Operand literal = {.range = {index, index + 1}, .text = token_text(outline, index)};

    FOR_EACH (Operand, other, others) {
        if (is_null ? other->type.depth > 0 : is_number(other->type)) {
            edit_replace(editor, site, literal.range, CHANGE_NAME,
                         2 + (strchr(other->text, '[') != NULL), "%s", other->text);
        }
    }
    if (!is_null) {
        propose_constants(editor, site, &literal);
    }
}

static void propose_swapped_arguments(Editor *editor, const Site *site, int bracket) {
    const Outline *outline = editor->outline;
    int end = token_after(outline, bracket) - 1;

    for (int first = bracket + 1, comma = 0;
         (comma = token_find(outline, (Range){first, end}, ",")) < end; first = comma + 1) {
        int last = token_find(outline, (Range){comma + 1, end}, ",");
        g_autofree char *left = range_text(outline, (Range){first, comma});
        g_autofree char *right = range_text(outline, (Range){comma + 1, last});
        edit_replace(editor, site, (Range){first, last}, CHANGE_NAME, 3, "%s, %s", right, left);
    }
}

/* The site's text with two names changed wherever they stand. The second may be NULL. */
static char *renamed(const Outline *outline, const Site *site, const char *const from[2],
                     const char *const to[2]) {
    GString *text = g_string_new(NULL);

    for (int index = site->range.first; index < site->range.end; index++) {
        const CToken *before = token_at(outline, index - 1);
        const char *word = token_text(outline, index);
        bool is_spaced =
            text->len > 0 && before->text + before->length != token_at(outline, index)->text;
        bool is_field = token_in(outline, index - 1, ". ->");

        word = is_field ? word : word == from[0] ? to[0] : word == from[1] ? to[1] : word;
        g_string_append_printf(text, "%s%s", is_spaced ? " " : "", word);
    }
    return g_string_free(text, FALSE);
}

static void propose_renaming(Editor *editor, const Site *site, const char *const from[2],
                             const char *const to[2]) {
    g_autofree char *text = renamed(editor->outline, site, from, to);
    edit_replace(editor, site, site->range, CHANGE_NAME, 3, "%s", text);
}

/* Two names are the wrong way round, one is wrong twice, or offsets are used with their signs. */
static void propose_renamings(Editor *editor, const Site *site, const GPtrArray *others) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    FOR_EACH (Operand, operand, editor->operands) {
        Range range = operand->range;
        if (range.first >= site->range.first && range.end <= site->range.end &&
            range.end == range.first + 1 && !g_ascii_isupper(operand->text[0])) {
            g_ptr_array_add(names, operand);
        }
    }

    for (guint i = 0; i < names->len; i++) {
        const Operand *one = g_ptr_array_index(names, i);
        bool has_signs = type_is(one->type, "int") && type_is(one->function->type, "double") &&
                         !is_set(editor->outline, one->range);
        g_autofree char *one_size = g_strdup_printf("__builtin_abs(%s)", one->text);
        if (has_signs) {
            propose_renaming(editor, site, (const char *[]){one->text, NULL},
                             (const char *[]){one_size, NULL});
        }

        for (guint j = i + 1; j < names->len; j++) {
            const Operand *two = g_ptr_array_index(names, j);
            g_autofree char *two_size = g_strdup_printf("__builtin_abs(%s)", two->text);
            const char *const both[] = {one->text, two->text};
            if (one->text != two->text && types_match(one->type, two->type)) {
                propose_renaming(editor, site, both, (const char *[]){two->text, one->text});
            }
            if (one->text != two->text && has_signs && type_is(two->type, "int")) {
                propose_renaming(editor, site, both, (const char *[]){one_size, two_size});
            }

            const GPtrArray *choices = one->text == two->text ? others : NULL;
            FOR_EACH (Operand, other, choices) {
                if (types_match(one->type, other->type) && other->text != one->text &&
                    !other->is_const && strchr(other->text, '[') == NULL) {
                    propose_renaming(editor, site, (const char *[]){one->text, NULL},
                                     (const char *[]){other->text, NULL});
                }
            }
        }
    }
}

/* A call's result may have been thrown away, and an index may have to wrap round. */
static void propose_for_statement(Editor *editor, const Site *site, const GPtrArray *others) {
    const Outline *outline = editor->outline;
    Range whole = {site->range.first, site->range.end - 1};
    const Name *called = token_in(outline, whole.first + 1, "(")
                             ? outline_name(outline, NAME_FUNCTION, whole.first, whole.first)
                             : NULL;
    g_autofree char *call = range_text(outline, whole);

    if (called != NULL && !type_is(called->type, "void") &&
        types_match(called->type, site->statement->function->type)) {
        edit_replace(editor, site, site->range, CHANGE_JUMP, 3, "return %s;", call);
    }
    if (called != NULL && (type_is(called->type, "bool") || type_is(called->type, "int")) &&
        types_match(called->type, site->statement->function->type)) {
        edit_replace(editor, site, site->range, CHANGE_JUMP, 3, "{ if (%s) return 1; }", call);
    }

    Range value = {token_find(outline, whole, "=") + 1, whole.end};
    g_autofree char *sum = value.first < value.end && token_in(outline, whole.end - 1, "1")
                               ? range_text(outline, value)
                               : NULL;
    FOR_EACH (Operand, other, others) {
        if (called != NULL && types_match(called->type, other->type) && !other->is_const) {
            edit_replace(editor, site, whole, CHANGE_MISSING, 4, "%s = %s", other->text, call);
        }
        if (sum != NULL && type_is(other->type, "int")) {
            edit_replace(editor, site, value, CHANGE_OPERATOR, 5, "(%s) %% %s", sum, other->text);
        }
    }
}

void propose_names(Editor *editor) {
    const Outline *outline = editor->outline;

    FOR_EACH (Site, site, outline->sites) {
        if (!editor_ran(editor, site->statement) ||
            token_in(outline, site->range.first, "assert printf fprintf")) {
            continue;
        }

        g_autoptr(GPtrArray) others =
            operands_at(outline, editor->operands, site->statement->function, site->range.first);
        FOR_EACH (Operand, old, editor->operands) {
            if (old->range.first >= site->range.first && old->range.end <= site->range.end) {
                propose_for(editor, site, old, others);
            }
        }

        propose_renamings(editor, site, others);
        if (site->statement->kind == STATEMENT_PLAIN) {
            propose_for_statement(editor, site, others);
        }

        for (int index = site->range.first; index < site->range.end; index++) {
            if (token_in(outline, index, "0 1 0.0 NULL")) {
                propose_for_literal(editor, site, index, others);
            } else if (token_in(outline, index, "( {")) {
                propose_swapped_arguments(editor, site, index);
            }
        }
    }
}
