/* Text that is safe to show, and small pieces of wording. Every result is the caller's to free. */
#pragma once

#include "base/each.h"
#include "base/error.h"

/* Valid UTF-8 that no terminal, CI log or XML reader acts on. Line feeds and tabs stay, CRLF
 * becomes LF, and any other control or invalid byte is spelt out, as in \x1b. A length of -1 stops
 * at NUL. */
char *text_safe(const char *bytes, gssize length);

/* As text_safe, on one line: for names and messages. */
char *text_safe_line(const char *text);

/* As text_safe_line, quoted if need be: for a command that a person will copy. */
char *text_shell_word(const char *text);

/* The shortest spelling that reads back as the same number. */
char *text_exact_number(double value);

/* At most two decimals, and none for a whole number. */
char *text_points(double value);

/* In a function that takes `format, ...`: what printf would make of them. */
#define TEXT_FROM_ARGUMENTS(format)                                                                \
    ({                                                                                             \
        va_list arguments;                                                                         \
        va_start(arguments, format);                                                               \
        char *made = g_strdup_vprintf(format, arguments);                                          \
        va_end(arguments);                                                                         \
        made;                                                                                      \
    })

/* A list that owns its texts. What texts_add puts in it is safe, and on one line. */
GPtrArray *texts_new(void);
void texts_add(GPtrArray *texts, const char *format, ...) G_GNUC_PRINTF(2, 3);
void texts_add_all(GPtrArray *texts, const GPtrArray *more);
bool texts_hold(const GPtrArray *texts, const char *text);
GPtrArray *texts_of_lines(GBytes *lines); /* those that are not empty */
char *text_joined(const GPtrArray *texts, const char *separator);

/* A table, or a set, that owns its keys. */
GHashTable *text_table_new(void);

/* For sorting a GPtrArray of text by its bytes. */
int text_compare_at(const void *left, const void *right);

/* Matches a regular expression, on bytes and without case. Returns the whole match and each
 * group, "" for one that took no part; or NULL. */
char **text_match(const char *pattern, const char *text);

/* Reads a whole string as a finite decimal number. */
bool text_to_number(const char *text, double *value);

/* Whether two names are equal, letter case and the choice of "-", "_" or " " aside. */
bool text_same_name(const char *left, const char *right);

/* The one guesser of typos. Returns the index of the word among the NULL-ended choices, by
 * text_same_name. Otherwise it returns -1, with the error 'COMPLAINT "word". SUGGESTION'. */
int text_choose(const char *word, const char *const *choices, const char *complaint,
                GError **error);

/* 'Did you mean "x"?' for a word near one of the choices, or else the list of them. */
char *text_suggestion(const char *word, const char *const *choices);

/* Appends `lead`, then `text` folded under its own first column, then a line feed. */
void text_append_wrapped(GString *out, const char *lead, const char *text);

/* The same for text whose line breaks and indents mean something. */
void text_append_lines(GString *out, const char *lead, const char *text);

/* Appends each line of `text` behind `prefix`. */
void text_append_indented(GString *out, const char *prefix, const char *text);

static inline const char *text_plural(long count) {
    return count == 1 ? "" : "s";
}

/* As in 10,000. */
char *text_with_commas(int number);

/* The fewest significant digits, for "%.*g", that show two decimals and tell these apart. */
int text_telling_digits(double one, double other);
