/* What a folder of results remembers from run to run: who is in the class, each score that they
 * have had, what the staff's decisions rested on, and which grades we sent to the LMS. */
#pragma once

#include "class/store.h"

/* Adds those whom an earlier run had and this download lacks, with the work that was graded
   then. */
void history_keep_absent(const Store *store, Class *class);

/* Holds the row if the `basis`, which is a `sort` of thing, is not what it was when the decision
 * and its `words` were first seen. */
void history_check_basis(const Store *store, Row *row, const char *decision, const char *words,
                         const char *sort, const char *basis);

/* Sets each row's previous score and history, and writes history.txt into the students' folders. */
bool history_add_scores(const Store *store, const GPtrArray *rows, Layout layout, GError **error);

/* `sent` is a JSON array of the grades that we sent for one student. If the LMS's `grade` is among
 * them, those before it are forgotten: only a person would bring one of those back. */
bool sent_holds(json_t *sent, double grade);
void sent_add(json_t *sent, double grade);
