/* The term's table: each person's scores, their total, and the grace days that they have left. */
#pragma once

#include "class/ledger.h"

typedef struct {
    GPtrArray *rows;    /* each a GPtrArray of text; the first is the header */
    GPtrArray *remarks; /* of text: why some totals are not final */
} TermTable;

/* Puts the ledgers in the course's order. Two of one assignment are an error. */
TermTable *term_table(GPtrArray *ledgers, GError **error);
void term_table_free(TermTable *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TermTable, term_table_free)

char *term_table_as_csv(const TermTable *table);
char *term_table_as_text(const TermTable *table);
