/* The commonest slips: a wrong operator, number or jump, and code that should not be there. */
#include "base/each.h"
#include "base/text.h"
#include "experiment/edit.h"
#include "experiment/operands.h"

/* Each sibling is more doubtful than the one before it. */
static const struct {
    const char *token;
    const char *siblings;
    ChangeKind kind;
} SIBLINGS[] = {
    {"<", "<= > >= !=", CHANGE_COMPARISON},
    {"<=", "< >= > ==", CHANGE_COMPARISON},
    {">", ">= < <= !=", CHANGE_COMPARISON},
    {">=", "> <= < ==", CHANGE_COMPARISON},
    {"==", "!= >= <= = < >", CHANGE_COMPARISON},
    {"!=", "== < >", CHANGE_COMPARISON},
    {"&&", "||", CHANGE_CONDITION},
    {"||", "&&", CHANGE_CONDITION},
    {"+", "- *", CHANGE_OPERATOR},
    {"-", "+", CHANGE_OPERATOR},
    {"*", "+ /", CHANGE_OPERATOR},
    {"/", "* % /(double)", CHANGE_OPERATOR},
    {"%", "/", CHANGE_OPERATOR},
    {"^", "*", CHANGE_OPERATOR},
    {"<<", ">>", CHANGE_OPERATOR},
    {">>", "<<", CHANGE_OPERATOR},
    {"&", "| &&", CHANGE_OPERATOR},
    {"|", "&", CHANGE_OPERATOR},
    {"++", "--", CHANGE_OPERATOR},
    {"--", "++", CHANGE_OPERATOR},
    {"+=", "-= = *=", CHANGE_OPERATOR},
    {"-=", "+= =", CHANGE_OPERATOR},
    {"*=", "+= /= =", CHANGE_OPERATOR},
    {"/=", "*=", CHANGE_OPERATOR},
    {"true", "false", CHANGE_NUMBER},
    {"false", "true", CHANGE_NUMBER},
    {"fmin", "fmax", CHANGE_NAME},
    {"fmax", "fmin", CHANGE_NAME},
    {"MIN", "MAX", CHANGE_NAME},
    {"MAX", "MIN", CHANGE_NAME},
    {"abs", "__builtin_fabs", CHANGE_TYPE},
    {"memcpy", "memmove", CHANGE_NAME},
};

static bool ends_a_value(const Outline *outline, int index) {
    CTokenKind kind = token_at(outline, index)->kind;
    return token_in(outline, index, ") ] ++ --") ||
           (kind != TOKEN_SIGN && !token_in(outline, index, "return sizeof") &&
            !outline_declares(outline, index));
}

static bool sets_a_number(const Editor *editor, int equals) {
    FOR_EACH (Operand, operand, editor->operands) {
        if (operand->range.end == equals) {
            return type_is(operand->type, "int") || type_is(operand->type, "double");
        }
    }
    return false;
}

static void propose_siblings(Editor *editor, const Site *site, int index) {
    const Outline *outline = editor->outline;
    Range token = {index, index + 1};

    if (token_in(outline, index, "* &") &&
        (!ends_a_value(outline, index - 1) || token_in(outline, index + 1, ") *"))) {
        return;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(SIBLINGS); i++) {
        g_auto(GStrv) siblings = c_token_is(token_at(outline, index), SIBLINGS[i].token)
                                     ? g_strsplit(SIBLINGS[i].siblings, " ", -1)
                                     : NULL;
        for (int doubt = 0; siblings != NULL && siblings[doubt] != NULL; doubt++) {
            bool assigns_in_a_test = g_str_equal(siblings[doubt], "=") &&
                                     token_in(outline, index, "==") &&
                                     (site == NULL || site->statement->kind != STATEMENT_PLAIN);
            if (!assigns_in_a_test) {
                edit_replace(editor, site, token, SIBLINGS[i].kind, 1 + doubt, "%s",
                             siblings[doubt]);
            }
        }
    }

    if (token_in(outline, index, "=") && site != NULL &&
        (site->kind == SITE_CONDITION || sets_a_number(editor, index))) {
        bool is_test = site->kind == SITE_CONDITION;
        edit_replace(editor, site, token, is_test ? CHANGE_COMPARISON : CHANGE_OPERATOR,
                     is_test ? 1 : 4, is_test ? "==" : "+=");
    }
    if (token_in(outline, index, "! -") && !ends_a_value(outline, index - 1)) {
        edit_replace(editor, site, token,
                     token_in(outline, index, "!") ? CHANGE_CONDITION : CHANGE_OPERATOR, 1, "%s",
                     "");
    }
}

static void propose_numbers(Editor *editor, const Site *site, int index) {
    const Outline *outline = editor->outline;
    const char *text = token_text(outline, index);
    double value = g_ascii_strtod(text, NULL);
    bool is_whole = strpbrk(text, ".eE") == NULL;
    Range token = {index, index + 1};

    /* "i + 1" that should be "i" is as likely as a wrong operator. */
    edit_replace(editor, site, token, CHANGE_NUMBER, 2, is_whole ? "%.0f" : "%#g", value + 1);
    edit_replace(editor, site, token, CHANGE_NUMBER, value == 1 ? 1 : 2,
                 value < 1  ? "(%g)"
                 : is_whole ? "%.0f"
                            : "%#g",
                 value - 1);
    if (value > 1) {
        edit_replace(editor, site, token, CHANGE_NUMBER, 4, "0");
    }
    if (value > 1 && value < 2) {
        edit_replace(editor, site, token, CHANGE_NUMBER, 3, "__builtin_sqrt(2)");
    }
    if (value >= 4 && is_whole && value < 1e5) {
        edit_replace(editor, site, token, CHANGE_SIZE, 4, "200000");
    }
    if ((value >= 99 && text[0] != '0') || (value == 0 && token_in(outline, index - 1, "="))) {
        edit_replace(editor, site, token, value == 0 ? CHANGE_NUMBER : CHANGE_INFINITY, 4,
                     "__builtin_inf()");
    }
}

/* A block's size is its last argument. */
static void propose_allocations(Editor *editor, const Site *site, int index) {
    const Outline *outline = editor->outline;
    Range size = {index + 2, token_after(outline, index + 1) - 1};
    while (token_find(outline, size, ",") < size.end) {
        size.first = token_find(outline, size, ",") + 1;
    }

    g_autofree char *text = range_text(outline, size);

    /* Only a fill has one right size, since more room does no harm. */
    bool is_a_fill = token_in(outline, index, "memset memcpy memmove");
    for (int times = is_a_fill ? 2 : 16; times <= 16; times *= 2) {
        edit_replace(editor, site, size, CHANGE_SIZE, is_a_fill ? 3 + (times != 4) : 6, "(%s) * %d",
                     text, times);
    }
    if (token_in(outline, index, "malloc")) {
        edit_replace(editor, site, (Range){index, index + 2}, CHANGE_NAME, 5, "calloc(1, ");
    }
}

void propose_tokens(Editor *editor, const Site *site, Range range) {
    const Outline *outline = editor->outline;

    for (int index = range.first; index < range.end; index++) {
        propose_siblings(editor, site, index);
        if (token_at(outline, index)->kind == TOKEN_NUMBER) {
            propose_numbers(editor, site, index);
        }
        if (token_in(outline, index, "malloc calloc realloc memset memcpy memmove") &&
            token_in(outline, index + 1, "(")) {
            propose_allocations(editor, site, index);
        }
        if (token_in(outline, index, "INT_MAX FLT_MAX SHRT_MAX LONG_MAX")) {
            edit_replace(editor, site, (Range){index, index + 1}, CHANGE_INFINITY, 3,
                         "__builtin_inf()");
        }

        if (token_in(outline, index, "sqrt")) {
            Range call = {index, token_after(outline, index + 1)};
            g_autofree char *root = range_text(outline, call);
            edit_replace(editor, site, call, CHANGE_NUMBER, 4, "(%s - 1)", root);
        }

        bool is_cast = token_in(outline, index, "(") &&
                       token_in(outline, index + 1, "int long float") &&
                       token_in(outline, index + 2, ")") && !token_in(outline, index - 1, "sizeof");
        if (is_cast || token_in(outline, index, "floor ceil round")) {
            edit_replace(editor, site, (Range){index, index + (is_cast ? 3 : 1)}, CHANGE_TYPE, 2,
                         "%s", "");
        }
    }
}

/* Each part of a condition is turned round, and left out. */
static void propose_parts(Editor *editor, const Site *site, Range range) {
    const Outline *outline = editor->outline;

    for (int first = range.first, end = 0; first < range.end; first = end + 1) {
        end = token_find(outline, (Range){first, range.end}, "&& ||");
        Range part = {first, end};
        g_autofree char *text = range_text(outline, part);

        if (token_find(outline, part, "< <= > >= == != !") == end) {
            edit_replace(editor, site, part, CHANGE_CONDITION, 1, "!(%s)", text);
        }
        if (end < range.end || first > range.first) {
            Range with_sign = end < range.end ? (Range){first, end + 1} : (Range){first - 1, end};
            edit_replace(editor, site, with_sign, CHANGE_CONDITION, 5, "%s", "");
        }
    }

    if (site->statement->kind == STATEMENT_IF) {
        edit_replace(editor, site, range, CHANGE_CONDITION, 6, "0");
        edit_replace(editor, site, range, CHANGE_CONDITION, 6, "1");
    }
}

/* A jump is swapped for each other that the function has, or could have. */
static void propose_jumps(Editor *editor, const Site *site) {
    const Outline *outline = editor->outline;
    const Statement *jump = site->statement;
    g_autoptr(GHashTable) tried = text_table_new();
    g_hash_table_add(tried, range_text(outline, jump->range));

    FOR_EACH (Statement, other, outline->statements) {
        if (other->kind == STATEMENT_JUMP && other->function == jump->function &&
            token_in(outline, other->range.first, "return") &&
            range_can_move(outline, other->range, jump->range.first)) {
            g_autofree char *text = range_text(outline, other->range);
            if (g_hash_table_add(tried, g_strdup(text))) {
                edit_replace(editor, site, site->range, CHANGE_JUMP, 3, "%s", text);
            }
        }
    }

    const char *const plain[] = {"break;", "continue;",
                                 type_is(jump->function->type, "void") ? "return;" : NULL};
    for (int i = statement_is_in_a_loop(jump) ? 0 : 2; i < 3 && plain[i] != NULL; i++) {
        if (g_hash_table_add(tried, g_strdup(plain[i]))) {
            edit_replace(editor, site, site->range, CHANGE_JUMP, 1, "%s", plain[i]);
        }
    }
}

/* "i++" for "++i", and a test of a pointer before it is followed. */
static void propose_around_operands(Editor *editor) {
    const Outline *outline = editor->outline;

    FOR_EACH (Operand, operand, editor->operands) {
        Range range = operand->range;
        const Site *site = site_holding(outline, range);
        if (site == NULL || !editor_ran(editor, site->statement)) {
            continue;
        }

        bool is_alone = range.end - range.first + 2 >= site->range.end - site->range.first;
        if (!is_alone && token_in(outline, range.end, "++ --")) {
            edit_replace(editor, site, (Range){range.first, range.end + 1}, CHANGE_OPERATOR, 1,
                         "%s%s", token_text(outline, range.end), operand->text);
        } else if (!is_alone && operand->is_whole && token_in(outline, range.first - 1, "++ --")) {
            edit_replace(editor, site, (Range){range.first - 1, range.end}, CHANGE_OPERATOR, 1,
                         "%s%s", operand->text, token_text(outline, range.first - 1));
        }

        if (site->statement->kind == STATEMENT_PLAIN && operand->is_pure &&
            token_in(outline, range.end, "->")) {
            g_autofree char *statement = range_text(outline, site->range);
            edit_replace(editor, site, site->range, CHANGE_CHECK, 3, "{ if (%s) %s }",
                         operand->text, statement);
        }
    }
}

/* A function with a value may end without a return. */
static void propose_returns(Editor *editor, const Statement *body) {
    const Outline *outline = editor->outline;
    const Statement *last = body->last_child;
    CType type = body->function->type;
    if (last == NULL || last->kind == STATEMENT_JUMP || type_is(type, "void")) {
        return;
    }

    int brace = body->range.end - 1;
    g_autoptr(GPtrArray) values = operands_at(outline, editor->operands, body->function, brace);
    g_autoptr(GPtrArray) texts = texts_new();
    FOR_EACH (Operand, value, values) {
        if (types_match(value->type, type)) {
            texts_add(texts, "return %s;", value->text);
        }
    }
    if (type_is(type, "int") || type_is(type, "bool") || type.depth > 0) {
        texts_add(texts, "return 0;");
    } else if (!type_is(type, "double")) {
        texts_add(texts, "return (%s){0};", type.spelt);
    }
    if (type_is(type, "int") || type_is(type, "bool")) {
        texts_add(texts, "return 1;");
    }

    FOR_EACH (char, text, texts) {
        edit_add_statement(
            edit_replace(editor, NULL, (Range){brace, brace}, CHANGE_RETURN, 0, "%s", ""), last,
            true, text);
    }
}

void propose_signs(Editor *editor) {
    const Outline *outline = editor->outline;

    FOR_EACH (Site, site, outline->sites) {
        if (!editor_ran(editor, site->statement)) {
            continue;
        }

        propose_tokens(editor, site, site->range);
        if (site->kind == SITE_CONDITION) {
            propose_parts(editor, site, site->range);
        }
        if (site->kind == SITE_STATEMENT) {
            edit_replace(editor, site, site->range, CHANGE_EXTRA, 4, ";");
        }
        if (site->statement->kind == STATEMENT_JUMP) {
            propose_jumps(editor, site);
        }
    }

    propose_around_operands(editor);
    FOR_EACH (Statement, statement, outline->statements) {
        if (statement->parent == NULL) {
            propose_returns(editor, statement);
        }
    }
}
