/* The shape of a C file: its statements, its expressions and its names, each as a range of tokens.
 *
 * This is no compiler. It expands no macro, and it takes any text: what it cannot follow, it passes
 * over. A misreading only makes an edit that does not compile, or does not help. */
#pragma once

#include "base/c_tokens.h"

/* From `first` to before `end`. */
typedef struct {
    int first;
    int end;
} Range;

typedef struct {
    const char
        *base; /* interned: "bool", "int" for any integer, "double", "void", or a struct's tag */
    const char *spelt; /* interned: the type's own name, such as "Node" */
    int depth;         /* of pointers and arrays */
} CType;

typedef enum {
    NAME_VARIABLE,
    NAME_CONSTANT, /* of an enum, or a macro without parameters */
    NAME_FIELD,
    NAME_FUNCTION,
    NAME_TYPE
} NameKind;

typedef struct {
    NameKind kind;
    const char *text; /* interned */
    CType type;
    Range scope;       /* in which it can be used */
    Range declaration; /* empty for a name from a header, as are the next two */
    Range size;        /* of an array */
    Range value;       /* that it is first given */
    bool is_local;
    bool is_static;
    bool is_const;
    const char *owner;     /* of a field: its struct's base */
    GPtrArray *parameters; /* of a function: Names, borrowed */
} Name;

typedef enum {
    STATEMENT_PLAIN,
    STATEMENT_JUMP, /* return, break, continue or goto */
    STATEMENT_DECLARATION,
    STATEMENT_LABEL,
    STATEMENT_BLOCK,
    STATEMENT_IF,
    STATEMENT_LOOP /* or a switch, or a macro with a body */
} StatementKind;

typedef struct Statement Statement;
struct Statement {
    StatementKind kind;
    Range range;
    int line;
    const Name *function;
    Statement *parent; /* NULL for a function's body */
    Statement *previous;
    Statement *next;
    Statement *first_child;
    Statement *last_child;
};

typedef enum {
    SITE_STATEMENT, /* a whole plain statement or jump */
    SITE_CONDITION,
    SITE_VALUE, /* that a local variable is first given */
    SITE_EFFECT /* the first or the last part of a for */
} SiteKind;

/* A piece of code that can be swapped for another while the program runs. */
typedef struct {
    SiteKind kind;
    Range range;
    const Statement *statement;
} Site;

typedef struct {
    GBytes *source;
    GArray *tokens; /* of CToken: the code, an empty one, and then the directives */
    int count;      /* of those that are code */
    GPtrArray *names;
    GPtrArray *statements; /* each before those inside it */
    GPtrArray *sites;
} Outline;

/* `headers` holds the GBytes of those whose names the file may use. */
Outline *outline_new(GBytes *source, const GPtrArray *headers);
void outline_free(Outline *outline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Outline, outline_free)

/* outline_tokens.c */
void outline_read_tokens(Outline *outline, GBytes *source);

/* An index out of range gives the empty token. */
const CToken *token_at(const Outline *outline, int index);

/* Whether the token is one of these words, which are parted by spaces. */
bool token_in(const Outline *outline, int index, const char *words);
const char *token_text(const Outline *outline, int index); /* interned */

/* The index after the bracket that closes this one; or the next index, if this is no bracket. */
int token_after(const Outline *outline, int index);

/* The first of these words that is outside all brackets; else the range's end. */
int token_find(const Outline *outline, Range range, const char *words);

/* The site that holds the range, or NULL. */
const Site *site_holding(const Outline *outline, Range range);

bool statement_is_in_a_loop(const Statement *statement);

/* On one line, and without comments. */
char *range_text(const Outline *outline, Range range);

/* The innermost name of this kind, by the token's text, that can be used at `place`; or NULL. */
const Name *outline_name(const Outline *outline, NameKind kind, int token, int place);

/* outline_names.c. Whether a declaration begins here. */
bool outline_declares(const Outline *outline, int index);

/* Adds the names that the range declares, as copies of `model`. Returns the last, or NULL. */
Name *outline_declare(Outline *outline, Range range, Name model);

/* Adds the macros that have no parameters. */
void outline_declare_macros(Outline *outline);
