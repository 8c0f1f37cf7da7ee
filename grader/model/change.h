/* The line to change, as an experiment proved it. */
#pragma once

/* What is wrong there. Results store these numbers. */
typedef enum {
    CHANGE_COMPARISON,
    CHANGE_OPERATOR,
    CHANGE_CONDITION,
    CHANGE_NUMBER,
    CHANGE_NAME,
    CHANGE_JUMP,
    CHANGE_EXTRA,
    CHANGE_PLACE,
    CHANGE_MISSING,
    CHANGE_MISSING_RULE, /* a statement with a condition of its own */
    CHANGE_CHECK,
    CHANGE_RETURN,
    CHANGE_SIZE,
    CHANGE_TYPE,
    CHANGE_LIFETIME,
    CHANGE_INFINITY,
    CHANGE_KIND_COUNT
} ChangeKind;

typedef struct {
    char *file; /* NULL if no line was proved */
    int line;
    ChangeKind kind;
    char *source_line; /* safe text, as is the next */
    char *to;          /* the edited line; NULL unless it may be shown */
} Change;

/* As in "this comparison is wrong". */
const char *change_remark(ChangeKind kind);

/* The finding that such an edit proves by itself, or NULL. */
const char *change_id(ChangeKind kind);

void change_copy(Change *to, const Change *from);
void change_clear(Change *change);
