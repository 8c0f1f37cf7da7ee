#include "base/c_tokens.h"

const char *text_past(const char *at, const char *end, const char *closer) {
    const char *found = memmem(at, (size_t)(end - at), closer, strlen(closer));
    return found != NULL ? found + strlen(closer) : end;
}

static const char *skip_literal(const char *at, const char *end) {
    char quote = *at++;
    while (at < end && *at != quote && *at != '\n') {
        at += *at == '\\' && at + 1 < end ? 2 : 1;
    }
    return MIN(at + 1, end);
}

static bool is_in_word(char byte) {
    return g_ascii_isalnum(byte) || byte == '_' || (unsigned char)byte > 0x7f;
}

static bool begins_with(const char *at, const char *end, const char *pair) {
    return end - at >= 2 && at[0] == pair[0] && at[1] == pair[1];
}

static const char *skip_sign(const char *at, const char *end) {
    static const char *const pairs[] = {
        "->", "++", "--", "&&", "||", "+=", "-=", "*=", "/=", "<=", ">=", "==", "!="};
    for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++) {
        if (begins_with(at, end, pairs[i])) {
            return at + 2;
        }
    }
    return at + 1;
}

/* Sets the kind of the token that begins here, and returns its end. */
static const char *skip_token(const char *at, const char *end, CTokenKind *kind) {
    if (*at == '"' || *at == '\'') {
        *kind = TOKEN_LITERAL;
        return skip_literal(at, end);
    }
    if (!is_in_word(*at) && *at != '.') {
        *kind = TOKEN_SIGN;
        return skip_sign(at, end);
    }

    *kind = g_ascii_isdigit(*at) || *at == '.' ? TOKEN_NUMBER : TOKEN_WORD;
    while (at < end && (is_in_word(*at) || (*at == '.' && *kind == TOKEN_NUMBER))) {
        at++;
    }
    return at;
}

GArray *c_tokens(GBytes *source) {
    GArray *tokens = g_array_new(FALSE, FALSE, sizeof(CToken));
    size_t size = 0;
    const char *at = g_bytes_get_data(source, &size);
    const char *end = size > 0 ? at + size : at;
    int line = 1;
    bool in_directive = false;
    bool goes_on = false; /* A backslash carries a directive on to the next line. */

    while (at < end) {
        const char *next = at + 1;
        if (begins_with(at, end, "/*")) {
            next = text_past(at + 2, end, "*/");
        } else if (begins_with(at, end, "//")) {
            next = text_past(at, end, "\n");
            in_directive = false;
        } else if (*at == '\n') {
            in_directive &= goes_on;
            goes_on = false;
        } else if (!g_ascii_isspace(*at)) {
            in_directive |= *at == '#';
            goes_on = *at == '\\';
            CToken token = {.text = at, .line = line, .in_directive = in_directive};
            next = skip_token(at, end, &token.kind);
            token.length = (int)(next - at);
            g_array_append_val(tokens, token);
        }

        for (; at < next; at++) {
            line += *at == '\n';
        }
    }
    return tokens;
}
