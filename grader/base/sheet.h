/* A CSV file that remembers where each cell lies, so that one can change and no other byte does. */
#pragma once

#include "base/error.h"

enum { SHEET_MOST_BYTES = 32 << 20, SHEET_MOST_CELLS = 4000000 };

/* What spreadsheets put between cells. */
#define SHEET_SEPARATORS ",;\t"

typedef struct {
    const char *text;
    guint begin; /* in the file's bytes, quotes included */
    guint end;
} SheetCell;

typedef struct {
    int line;
    GArray *cells; /* of SheetCell */
} SheetRow;

typedef struct {
    char *name;
    GBytes *source;       /* in UTF-8, if the file is in UTF-16 */
    const char *encoding; /* "UTF-16LE" or "UTF-16BE"; NULL for any that keeps ASCII as it is */
    char separator;
    GPtrArray *rows; /* of SheetRow; empty rows are left out */
    GStringChunk *texts;
} Sheet;

/* The separator is the one that gives the most rows of one width. */
Sheet *sheet_parse(const char *name, GBytes *source, GError **error);
Sheet *sheet_load(const char *path, GError **error);
void sheet_free(Sheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sheet, sheet_free)

/* Without blanks at its ends; "" past the end of the row, or for column -1. */
const char *sheet_cell(const SheetRow *row, int column);

/* Appends a cell as it is, in quotes. */
void sheet_append_quoted(GString *out, const char *text);

/* The text, with a "'" before it if a spreadsheet would take it for a formula. */
char *sheet_inert(const char *text);

/* The first column with this title, or -1. */
int sheet_column(const SheetRow *header, const char *title);

/* Appends text as a cell of a comma-separated file. It can never be taken for a formula. */
void sheet_append_text(GString *out, const char *text);
