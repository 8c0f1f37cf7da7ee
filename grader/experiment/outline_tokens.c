/* An outline's tokens, and finding one's way among them. */
#include "experiment/outline.h"

#include "base/each.h"

/* The scanner keeps a member with its dot, as in ".edge.cost". */
static void add_members(GArray *tokens, CToken whole) {
    for (int at = 0; at < whole.length;) {
        bool is_dot = whole.text[at] == '.';
        const char *dot = memchr(whole.text + at, '.', (size_t)(whole.length - at));

        CToken part = whole;
        part.kind = is_dot ? TOKEN_SIGN : TOKEN_WORD;
        part.text = whole.text + at;
        part.length =
            is_dot ? 1 : (int)((dot != NULL ? dot : whole.text + whole.length) - part.text);
        g_array_append_val(tokens, part);
        at += part.length;
    }
}

/* And it parts what C has as one, such as "<<" and "1e-9". */
static bool continues(const CToken *last, const CToken *token) {
    if (last->text + last->length != token->text) {
        return false;
    }

    char end = last->text[last->length - 1];
    if (last->kind == TOKEN_NUMBER) {
        return end == '-' || end == '+' ||
               (strchr("eE", end) != NULL && strchr("+-", token->text[0]) != NULL);
    }
    bool is_shift = strchr("<>", end) != NULL && token->text[0] == end;
    return last->kind == TOKEN_SIGN && last->length == 1 &&
           (is_shift || (strchr("%&|^", end) != NULL && c_token_is(token, "=")));
}

static void add_tokens(GArray *tokens, const GArray *scanned, bool of_directives) {
    for (guint i = 0; i < scanned->len; i++) {
        CToken token = g_array_index(scanned, CToken, i);
        CToken *last = tokens->len > 0 ? &g_array_index(tokens, CToken, tokens->len - 1) : NULL;
        if (token.in_directive != of_directives) {
            continue;
        }

        if (token.text[0] == '.' && (token.length == 1 || !g_ascii_isdigit(token.text[1]))) {
            add_members(tokens, token);
        } else if (last != NULL && last->length > 0 && continues(last, &token)) {
            last->length += token.length;
        } else {
            g_array_append_val(tokens, token);
        }
    }
}

static const CToken EMPTY = {.kind = TOKEN_SIGN, .text = ""};

void outline_read_tokens(Outline *outline, GBytes *source) {
    g_autoptr(GArray) scanned = c_tokens(source);

    g_array_set_size(outline->tokens, 0);
    add_tokens(outline->tokens, scanned, false);
    outline->count = (int)outline->tokens->len;
    g_array_append_val(outline->tokens, EMPTY);
    add_tokens(outline->tokens, scanned, true);
}

const CToken *token_at(const Outline *outline, int index) {
    return index >= 0 && index < (int)outline->tokens->len
               ? &g_array_index(outline->tokens, CToken, index)
               : &EMPTY;
}

bool token_in(const Outline *outline, int index, const char *words) {
    const CToken *token = token_at(outline, index);

    while (*words != '\0') {
        size_t length = strcspn(words, " ");
        if (length == (size_t)token->length && memcmp(words, token->text, length) == 0) {
            return true;
        }
        words += length + (words[length] == ' ');
    }
    return false;
}

const char *token_text(const Outline *outline, int index) {
    const CToken *token = token_at(outline, index);
    g_autofree char *text = g_strndup(token->text, (gsize)token->length);
    return g_intern_string(text);
}

int token_after(const Outline *outline, int index) {
    int depth = 0;

    do {
        char first = token_at(outline, index++)->text[0];
        depth += (first == '(' || first == '[' || first == '{') -
                 (first == ')' || first == ']' || first == '}');
    } while (depth > 0 && token_at(outline, index)->length > 0);
    return index;
}

int token_find(const Outline *outline, Range range, const char *words) {
    int index = range.first;

    while (index < range.end && !token_in(outline, index, words)) {
        index = token_after(outline, index);
    }
    return MIN(index, range.end);
}

char *range_text(const Outline *outline, Range range) {
    GString *text = g_string_new(NULL);

    for (int index = range.first; index < range.end; index++) {
        const CToken *before = token_at(outline, index - 1);
        const CToken *token = token_at(outline, index);
        if (index > range.first && before->text + before->length != token->text) {
            g_string_append_c(text, ' ');
        }
        g_string_append_len(text, token->text, token->length);
    }
    return g_string_free(text, FALSE);
}

const Name *outline_name(const Outline *outline, NameKind kind, int token, int place) {
    const CToken *word = token_at(outline, token);
    const Name *found = NULL;

    FOR_EACH (Name, name, outline->names) {
        if (name->kind == kind && name->scope.first <= place && place < name->scope.end &&
            name->text[0] == word->text[0] && c_token_is(word, name->text)) {
            found = name;
        }
    }
    return found;
}

const Site *site_holding(const Outline *outline, Range range) {
    FOR_EACH (Site, site, outline->sites) {
        if (site->range.first <= range.first && range.end <= site->range.end) {
            return site;
        }
    }
    return NULL;
}

bool statement_is_in_a_loop(const Statement *statement) {
    return statement != NULL &&
           (statement->kind == STATEMENT_LOOP || statement_is_in_a_loop(statement->parent));
}
