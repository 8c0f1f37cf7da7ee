#include "experiment/rewrite.h"

Rewrite rewrite_begin(const Outline *outline) {
    return (Rewrite){.outline = outline,
                     .before = g_new0(GString *, outline->tokens->len),
                     .after = g_new0(GString *, outline->tokens->len)};
}

static GString *text_at(GString **texts, int index) {
    if (texts[index] == NULL) {
        texts[index] = g_string_new(NULL);
    }
    return texts[index];
}

void rewrite_wrap(Rewrite *rewrite, Range range, const char *opening, const char *closing) {
    if (range.first < range.end && range.end <= (int)rewrite->outline->tokens->len) {
        g_string_append(text_at(rewrite->before, range.first), opening);
        g_string_prepend(text_at(rewrite->after, range.end - 1), closing);
    }
}

void rewrite_beside(Rewrite *rewrite, const Statement *statement, const char *before,
                    const char *after) {
    if (statement->parent != NULL && statement->parent->kind != STATEMENT_BLOCK) {
        rewrite_wrap(rewrite, statement->range, "{ ", " }");
    }
    rewrite_wrap(rewrite, statement->range, before, after);
}

static void take_text(GString *out, GString *text) {
    if (text != NULL) {
        g_string_append_len(out, text->str, (gssize)text->len);
        g_string_free(text, TRUE);
    }
}

GBytes *rewrite_finish(Rewrite *rewrite) {
    const Outline *outline = rewrite->outline;
    size_t size = 0;
    const char *source = g_bytes_get_data(outline->source, &size);
    const char *copied = source;
    GString *out = g_string_new(NULL);

    /* The code and the directives are each in order, so they are merged. */
    int code = 0;
    int directive = outline->count + 1;
    while (code < outline->count || directive < (int)outline->tokens->len) {
        bool is_code = directive == (int)outline->tokens->len ||
                       (code < outline->count &&
                        token_at(outline, code)->text < token_at(outline, directive)->text);
        int index = is_code ? code++ : directive++;
        const CToken *token = token_at(outline, index);
        bool is_removed = index >= rewrite->removed.first && index < rewrite->removed.end;

        size_t gap = (size_t)(token->text - copied);
        if (!is_removed || index == rewrite->removed.first || memchr(copied, '\n', gap) != NULL) {
            g_string_append_len(out, copied, (gssize)gap);
        }
        take_text(out, rewrite->before[index]);
        g_string_append_len(out, token->text, is_removed ? 0 : token->length);
        take_text(out, rewrite->after[index]);
        copied = token->text + token->length;
    }

    g_string_append_len(out, copied, source + size - copied);
    take_text(out, rewrite->before[outline->count]);
    take_text(out, rewrite->after[outline->count]);
    g_free(rewrite->before);
    g_free(rewrite->after);
    return g_string_free_to_bytes(out);
}
