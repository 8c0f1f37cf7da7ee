/* What one assignment's results hold for the term: each person's score, and the grace days that
 * they spent. A team's row gives an entry to each member. */
#pragma once

#include "class/row.h"

#define LEDGER_FILE ".pathgrade/people.json"

typedef struct {
    char *key;
    char *name;
    double score; /* NAN if there is none yet */
    bool handed_in;
    int grace_left; /* before this assignment; -1 if the work was not late, and so it did not matter
                     */
    int grace_spent;
} Entry;

typedef struct {
    char *folder;
    char *assignment; /* or, in a course without any, the folder's name */
    int position;     /* in the course's list; -1 if it is in none */
    int max_score;
    int grace_days;
    GPtrArray *entries;
    GHashTable *by_key;
} Ledger;

/* NULL, with an input error, if the folder holds no finished results of a whole class. */
Ledger *ledger_load(const char *folder, GError **error);
void ledger_free(Ledger *ledger);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Ledger, ledger_free)

/* The ledgers of the assignments before the course's own, from `folders`, or if that is NULL from
 * those beside `out`. `missing` is set to the first one that is not there, or NULL. */
GPtrArray *ledgers_before(const Course *course, char *const *folders, const char *out,
                          const char **missing, GError **error);

/* Gives a row without people one, who is known by what the download says. */
void rows_name_people(const GPtrArray *rows, Layout layout);

/* Sets each row's grace_left. */
void rows_recall_grace(const GPtrArray *rows, const GPtrArray *earlier, int grace_days);

/* Whether an earlier ledger has none of these people, as when only one run had a gradebook. */
const Ledger *ledger_of_strangers(const GPtrArray *earlier, const GPtrArray *rows);

/* Of the Persons in the gradebook who have no row, `absent` lists those who earned nothing, and
 * `unsettled` the rest. */
char *ledger_text(const Course *course, int max_score, const GPtrArray *rows,
                  const GPtrArray *absent, const GPtrArray *unsettled, const GPtrArray *earlier);
