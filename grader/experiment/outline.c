/* Reads a file's functions, statement by statement. */
#include "experiment/outline.h"

#include "base/each.h"

enum { MOST_NESTED = 100 };

typedef struct {
    Outline *outline;
    const Name *function;
    int nesting;
} Reader;

static void add_site(Outline *outline, SiteKind kind, Range range, const Statement *statement) {
    Site site = {kind, range, statement};

    if (range.first < range.end) {
        g_ptr_array_add(outline->sites, g_memdup2(&site, sizeof site));
    }
}

static void read_locals(Outline *outline, Range range, int scope_end, const Statement *statement) {
    guint before = outline->names->len;
    outline_declare(outline, range, (Name){.is_local = true, .scope.end = scope_end});

    for (guint i = before; i < outline->names->len; i++) {
        const Name *name = g_ptr_array_index(outline->names, i);
        if (name->kind == NAME_VARIABLE && !name->is_static && name->size.end == 0 &&
            !token_in(outline, name->value.first, "{")) {
            add_site(outline, SITE_VALUE, name->value, statement);
        }
    }
}

static int read_statement(Reader *reader, Range room, Statement *parent);

/* Reads "(...)" and the body after it. Returns the index after the body. */
static int read_headed(Reader *reader, Statement *statement, int end) {
    Outline *outline = reader->outline;
    int keyword = statement->range.first;
    Range head = {keyword + 2, token_after(outline, keyword + 1) - 1};
    guint names_before = outline->names->len;

    if (token_in(outline, keyword, "for")) {
        int first = token_find(outline, head, ";");
        int second = token_find(outline, (Range){first + 1, head.end}, ";");
        if (outline_declares(outline, head.first)) {
            read_locals(outline, (Range){head.first, first}, end, statement);
        } else {
            add_site(outline, SITE_EFFECT, (Range){head.first, first}, statement);
        }
        add_site(outline, SITE_CONDITION, (Range){first + 1, second}, statement);
        add_site(outline, SITE_EFFECT, (Range){second + 1, head.end}, statement);
    } else if (token_in(outline, keyword, "if while")) {
        add_site(outline, SITE_CONDITION, head, statement);
    }

    guint names_of_head = outline->names->len;
    int after = read_statement(reader, (Range){head.end + 1, end}, statement);
    for (guint i = names_before; i < names_of_head; i++) {
        ((Name *)g_ptr_array_index(outline->names, i))->scope.end = after;
    }

    bool has_else = statement->kind == STATEMENT_IF && token_in(outline, after, "else");
    return has_else ? read_statement(reader, (Range){after + 1, end}, statement) : after;
}

static int read_do(Reader *reader, Statement *statement, int end) {
    int keyword = read_statement(reader, (Range){statement->range.first + 1, end}, statement);
    int after = token_after(reader->outline, keyword + 1);

    add_site(reader->outline, SITE_CONDITION, (Range){keyword + 2, after - 1}, statement);
    return after + 1;
}

static int read_block(Reader *reader, Statement *block) {
    int end = token_after(reader->outline, block->range.first);

    for (int index = block->range.first + 1; index < end - 1;) {
        index = read_statement(reader, (Range){index, end - 1}, block);
    }
    return end;
}

static StatementKind kind_at(const Outline *outline, int index) {
    bool is_word = token_at(outline, index)->kind == TOKEN_WORD;

    if (token_in(outline, index, "{")) {
        return STATEMENT_BLOCK;
    }
    if (token_in(outline, index, "if")) {
        return STATEMENT_IF;
    }
    if (token_in(outline, index, "return break continue goto")) {
        return STATEMENT_JUMP;
    }
    if (token_in(outline, index, "case") || (is_word && token_in(outline, index + 1, ":"))) {
        return STATEMENT_LABEL;
    }

    /* A macro such as FOR_EACH(...) has a body where a call would have a sign. */
    int after = token_after(outline, index + 1);
    bool has_body = token_in(outline, index + 1, "(") &&
                    (token_in(outline, after, "{") || token_at(outline, after)->kind == TOKEN_WORD);
    if (token_in(outline, index, "for while do switch") || (is_word && has_body)) {
        return STATEMENT_LOOP;
    }
    return outline_declares(outline, index) ? STATEMENT_DECLARATION : STATEMENT_PLAIN;
}

static int read_parts(Reader *reader, Statement *statement, Range room) {
    Outline *outline = reader->outline;

    switch (statement->kind) {
    case STATEMENT_BLOCK:
        return read_block(reader, statement);
    case STATEMENT_IF:
    case STATEMENT_LOOP:
        return token_in(outline, room.first, "do") ? read_do(reader, statement, room.end)
                                                   : read_headed(reader, statement, room.end);
    case STATEMENT_LABEL:
        return token_find(outline, room, ":") + 1;
    case STATEMENT_DECLARATION:
        read_locals(outline, (Range){room.first, token_find(outline, room, ";")}, room.end + 1,
                    statement);
        return token_find(outline, room, ";") + 1;
    default:
        add_site(outline, SITE_STATEMENT,
                 (Range){room.first, MIN(token_find(outline, room, ";") + 1, room.end)}, statement);
        return token_find(outline, room, ";") + 1;
    }
}

/* Reads the statement that begins the room. Returns the index after it. */
static int read_statement(Reader *reader, Range room, Statement *parent) {
    if (room.first >= room.end || reader->nesting == MOST_NESTED) {
        return room.end;
    }

    Statement *statement = g_new(Statement, 1);
    *statement = (Statement){.kind = kind_at(reader->outline, room.first),
                             .range = room,
                             .line = token_at(reader->outline, room.first)->line,
                             .function = reader->function,
                             .parent = parent};
    g_ptr_array_add(reader->outline->statements, statement);
    if (parent != NULL) {
        statement->previous = parent->last_child;
        *(parent->last_child != NULL ? &parent->last_child->next : &parent->first_child) =
            statement;
        parent->last_child = statement;
    }

    reader->nesting++;
    int end = read_parts(reader, statement, room);
    reader->nesting--;
    return statement->range.end = CLAMP(end, room.first + 1, room.end);
}

/* The index of the ";" that ends a declaration, or of the "{" that begins a function's body. */
static int end_of_head(const Outline *outline, int first) {
    int end = token_find(outline, (Range){first, outline->count}, "; {");

    while (token_in(outline, end, "{") && !token_in(outline, end - 1, ")")) {
        end = token_find(outline, (Range){token_after(outline, end), outline->count}, "; {");
    }
    return end;
}

static void read_file(Outline *outline, GBytes *source, bool with_bodies) {
    outline_read_tokens(outline, source);
    outline_declare_macros(outline);

    for (int first = 0; first < outline->count;) {
        int end = end_of_head(outline, first);
        Reader reader = {
            outline, outline_declare(outline, (Range){first, end}, (Name){.scope.end = G_MAXINT}),
            0};

        first = token_after(outline, end);
        if (with_bodies && reader.function != NULL && token_in(outline, end, "{")) {
            read_statement(&reader, (Range){end, first}, NULL);
        }
    }
}

static void name_free(void *name) {
    g_ptr_array_unref(((Name *)name)->parameters);
    g_free(name);
}

Outline *outline_new(GBytes *source, const GPtrArray *headers) {
    Outline *outline = g_new(Outline, 1);
    *outline = (Outline){.source = g_bytes_ref(source),
                         .tokens = g_array_new(FALSE, FALSE, sizeof(CToken)),
                         .names = g_ptr_array_new_with_free_func(name_free),
                         .statements = g_ptr_array_new_with_free_func(g_free),
                         .sites = g_ptr_array_new_with_free_func(g_free)};

    /* A header's tokens are not kept, so its names have no place. */
    FOR_EACH (GBytes, header, headers) {
        read_file(outline, header, false);
        FOR_EACH (Name, name, outline->names) {
            name->declaration = name->size = name->value = (Range){0};
            name->scope = (Range){0, name->is_local ? 0 : G_MAXINT};
        }
    }

    read_file(outline, source, true);
    return outline;
}

void outline_free(Outline *outline) {
    g_bytes_unref(outline->source);
    g_array_unref(outline->tokens);
    g_ptr_array_unref(outline->names);
    g_ptr_array_unref(outline->statements);
    g_ptr_array_unref(outline->sites);
    g_free(outline);
}
