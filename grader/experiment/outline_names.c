/* Reads declarations: which names there are, and roughly of what type. */
#include "experiment/outline.h"

#define QUALIFIERS "static const extern inline volatile register restrict typedef _Noreturn"
#define INTEGERS "int long short char signed unsigned size_t ssize_t ptrdiff_t"

enum { MOST_NESTED = 16 };

static bool is_word(const Outline *outline, int index) {
    return token_at(outline, index)->kind == TOKEN_WORD;
}

/* NULL unless the token is one of C's own types. */
static const char *plain_base(const Outline *outline, int index) {
    const char *word = is_word(outline, index) ? token_text(outline, index) : "";

    if (token_in(outline, index, INTEGERS) || g_pattern_match_simple("*int*_t", word)) {
        return g_intern_static_string("int");
    }
    if (token_in(outline, index, "float double")) {
        return g_intern_static_string("double");
    }
    if (token_in(outline, index, "bool _Bool")) {
        return g_intern_static_string("bool");
    }
    return token_in(outline, index, "void") ? word : NULL;
}

bool outline_declares(const Outline *outline, int index) {
    if (token_in(outline, index, QUALIFIERS " struct union enum") ||
        plain_base(outline, index) != NULL) {
        return true;
    }
    if (!is_word(outline, index) || token_in(outline, index, "return goto else do case sizeof") ||
        outline_name(outline, NAME_VARIABLE, index, index) != NULL) {
        return false;
    }

    /* No statement is "a b" or "a * b". */
    int next = index + 1;
    while (token_in(outline, next, "*")) {
        next++;
    }
    return is_word(outline, next);
}

static Name *add_name(Outline *outline, Name model, int token) {
    model.text = token_text(outline, token);
    model.scope.first = token;
    model.parameters = g_ptr_array_new();

    Name *name = g_memdup2(&model, sizeof model);
    g_ptr_array_add(outline->names, name);
    return name;
}

static Name *declare(Outline *outline, Range range, Name model, int nesting);

static void declare_members(Outline *outline, Range body, bool is_enum, const char *owner,
                            int nesting) {
    const char *integer = g_intern_static_string("int");
    Name model = {.kind = NAME_FIELD, .owner = owner, .scope.end = G_MAXINT};

    for (int first = body.first, end = 0; first < body.end; first = end + 1) {
        end = token_find(outline, (Range){first, body.end}, is_enum ? "," : ";");
        if (!is_enum) {
            declare(outline, (Range){first, end}, model, nesting + 1);
            continue;
        }

        Name constant = {.kind = NAME_CONSTANT,
                         .type = {integer, integer, 0},
                         .scope.end = G_MAXINT,
                         .value = {MIN(first + 2, end), end}};
        add_name(outline, constant, first);
    }
}

/* Reads "struct Tag { ... }" or a part of it. Returns the index after it. */
static int read_tagged(Outline *outline, int index, CType *type, int nesting) {
    bool is_enum = token_in(outline, index++, "enum");
    g_autofree char *unnamed = g_strdup_printf("struct %u", outline->names->len);
    const char *tag =
        is_word(outline, index) ? token_text(outline, index++) : g_intern_string(unnamed);
    *type = (CType){is_enum ? g_intern_static_string("int") : tag, tag, 0};

    if (!token_in(outline, index, "{")) {
        return index;
    }
    int end = token_after(outline, index);
    declare_members(outline, (Range){index + 1, end - 1}, is_enum, tag, nesting);
    return end;
}

/* Reads all that comes before the first declarator. Returns the index after it. */
static int read_type(Outline *outline, Range range, Name *model, int nesting) {
    int index = range.first;

    while (index < range.end && is_word(outline, index)) {
        const char *plain = plain_base(outline, index);

        if (token_in(outline, index, QUALIFIERS)) {
            model->kind = token_in(outline, index, "typedef") ? NAME_TYPE : model->kind;
            model->is_static |= token_in(outline, index, "static");
            model->is_const |= token_in(outline, index, "const");
            index++;
        } else if (token_in(outline, index, "struct union enum")) {
            index = read_tagged(outline, index, &model->type, nesting);
        } else if (plain != NULL) {
            model->type = (CType){plain, token_text(outline, index++), 0};
        } else if (model->type.base == NULL) {
            const Name *known = outline_name(outline, NAME_TYPE, index, index);
            model->type = known != NULL ? known->type : (CType){.base = token_text(outline, index)};
            model->type.spelt = token_text(outline, index++);
        } else {
            break;
        }
    }
    return index;
}

static void declare_parameters(Outline *outline, Name *function, Range list, int nesting) {
    /* Those of a prototype can be used nowhere. */
    int after = list.end + 1;
    Name model = {.is_local = true,
                  .scope.end = token_in(outline, after, "{") ? token_after(outline, after) : 0};

    for (int first = list.first, end = 0; first < list.end; first = end + 1) {
        end = token_find(outline, (Range){first, list.end}, ",");
        Name *parameter = declare(outline, (Range){first, end}, model, nesting + 1);
        if (parameter != NULL) {
            parameter->size = (Range){0};
            g_ptr_array_add(function->parameters, parameter);
        }
    }
}

static Name *read_declarator(Outline *outline, Range range, Name model, int nesting) {
    int index = range.first;
    for (; index < range.end && token_in(outline, index, "* ( " QUALIFIERS); index++) {
        model.type.depth += token_in(outline, index, "*");
    }
    if (index == range.end || !is_word(outline, index)) {
        return NULL;
    }

    Name *name = add_name(outline, model, index++);
    if (token_in(outline, index, "(")) {
        name->kind = NAME_FUNCTION;
        declare_parameters(outline, name, (Range){index + 1, token_after(outline, index) - 1},
                           nesting);
    }
    for (; token_in(outline, index, "["); index = token_after(outline, index)) {
        name->size =
            name->size.end == 0 ? (Range){index + 1, token_after(outline, index) - 1} : name->size;
        name->type.depth++;
    }

    int equals = token_find(outline, (Range){index, range.end}, "=");
    name->value = (Range){MIN(equals + 1, range.end), range.end};
    return name;
}

static Name *declare(Outline *outline, Range range, Name model, int nesting) {
    Name *last = NULL;
    model.declaration = range;

    int first = nesting < MOST_NESTED ? read_type(outline, range, &model, nesting) : range.end;
    for (int end = 0; first < range.end && model.type.base != NULL; first = end + 1) {
        end = token_find(outline, (Range){first, range.end}, ",");
        last = read_declarator(outline, (Range){first, end}, model, nesting);
    }
    return last;
}

Name *outline_declare(Outline *outline, Range range, Name model) {
    return declare(outline, range, model, 0);
}

void outline_declare_macros(Outline *outline) {
    int total = (int)outline->tokens->len;

    for (int index = outline->count + 1; index + 3 < total; index++) {
        if (!token_in(outline, index, "#") || !token_in(outline, index + 1, "define")) {
            continue;
        }

        const CToken *word = token_at(outline, index + 2);
        bool has_parameters = token_in(outline, index + 3, "(") &&
                              token_at(outline, index + 3)->text == word->text + word->length;
        Range value = {has_parameters ? token_after(outline, index + 3) : index + 3, 0};
        for (value.end = value.first; value.end < total && !token_in(outline, value.end, "#");) {
            value.end++;
        }

        g_autofree char *text = range_text(outline, value);
        const char *base = g_intern_static_string(strchr(text, '{') != NULL    ? "void"
                                                  : strpbrk(text, ".") != NULL ? "double"
                                                                               : "int");
        Name model = {.kind = NAME_CONSTANT,
                      .type = {base, base, has_parameters},
                      .scope.end = G_MAXINT,
                      .value = value};
        if (value.first < value.end) {
            add_name(outline, model, index + 2)->scope.first = 0;
        }
    }
}
