/* The one scanner of C. It takes any bytes, and knows nothing of macros. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <string.h>

typedef enum {
    TOKEN_WORD,
    TOKEN_NUMBER,  /* or a member with its dot, such as ".cost" */
    TOKEN_LITERAL, /* in single or double quotes */
    TOKEN_SIGN
} CTokenKind;

typedef struct {
    CTokenKind kind;
    const char *text; /* in the source */
    int length;
    int line;
    bool in_directive;
} CToken;

/* Of CToken. Comments and blanks are left out. */
GArray *c_tokens(GBytes *source);

static inline bool c_token_is(const CToken *token, const char *text) {
    return strlen(text) == (size_t)token->length && memcmp(token->text, text, strlen(text)) == 0;
}

/* Just past the first `closer` in the text, or at its end. */
const char *text_past(const char *at, const char *end, const char *closer);
