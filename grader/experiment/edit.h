/* Small changes to a file. They know C, and no algorithm. */
#pragma once

#include "experiment/outline.h"
#include "model/change.h"

typedef struct {
    ChangeKind kind;
    int doubt; /* Of two edits that both mend the code, the one with less is the likelier slip. */
    int line;

    Range replaced;   /* may be empty */
    char *text;       /* in its place */
    const Site *site; /* that holds it; NULL if the edit needs a build of its own */

    const Statement *beside; /* NULL unless a statement is put in too */
    bool is_after;
    char *statement;
} Edit;

/* What the edits are drawn from, and the list that they go into. */
typedef struct {
    const Outline *outline;
    GPtrArray *operands;
    GHashTable *lines_run; /* by a failing case; NULL if that is not known */
    GPtrArray *edits;
} Editor;

GPtrArray *edits_new(void);

/* Returns the edit, which the list owns. */
Edit *edit_replace(Editor *editor, const Site *site, Range range, ChangeKind kind, int doubt,
                   const char *format, ...) G_GNUC_PRINTF(6, 7);
void edit_add_statement(Edit *edit, const Statement *beside, bool is_after, const char *text);

bool editor_ran(const Editor *editor, const Statement *statement);

/* The file with this one edit. Every line keeps its number. */
GBytes *edit_apply(const Outline *outline, const Edit *edit);

/* Each of these adds one sort of edit. */
void propose_signs(Editor *editor);      /* operators, numbers and jumps, and code left out */
void propose_names(Editor *editor);      /* one value for another */
void propose_moves(Editor *editor);      /* a statement across its neighbour or a brace */
void propose_statements(Editor *editor); /* one that is missing */
void propose_conditions(Editor *editor); /* another test, or one more */
void propose_frees(Editor *editor);
void propose_sizes(Editor *editor); /* These two need a build each. */
void propose_declarations(Editor *editor);

/* For those: operators and numbers in a range, which may be outside every site. */
void propose_tokens(Editor *editor, const Site *site, Range range);
