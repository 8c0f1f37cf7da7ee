#include "class/term_table.h"

#include "base/each.h"
#include "base/error.h"
#include "base/sheet.h"
#include "base/text.h"

#include <math.h>

enum { TEXT_COLUMNS = 2 }; /* The others hold numbers. */

static int compare_ledgers(const void *left, const void *right) {
    return (*(Ledger *const *)left)->position - (*(Ledger *const *)right)->position;
}

static int compare_entries(const void *left, const void *right) {
    const Entry *a = *(Entry *const *)left;
    const Entry *b = *(Entry *const *)right;
    int order = g_ascii_strcasecmp(a->name, b->name);
    return order != 0 ? order : strcmp(a->key, b->key);
}

/* Each person once, under the name that they last had. */
static GPtrArray *everyone_in(const GPtrArray *ledgers) {
    GPtrArray *everyone = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint i = ledgers->len; i-- > 0;) {
        FOR_EACH (Entry, entry, ((const Ledger *)g_ptr_array_index(ledgers, i))->entries) {
            if (g_hash_table_add(seen, entry->key)) {
                g_ptr_array_add(everyone, entry);
            }
        }
    }
    g_ptr_array_sort(everyone, compare_entries);
    return everyone;
}

static GPtrArray *add_row(TermTable *table, const char *name, const char *id) {
    GPtrArray *cells = texts_new();
    texts_add(cells, "%s", name);
    texts_add(cells, "%s", id);
    g_ptr_array_add(table->rows, cells);
    return cells;
}

static void add_number(GPtrArray *cells, double number) {
    g_ptr_array_add(cells, isnan(number) ? g_strdup("") : text_points(number));
}

/* Nothing handed in counts as 0. Work that has no final score leaves the total empty. */
static void add_person(TermTable *table, const GPtrArray *ledgers, const Entry *person,
                       int max_score) {
    GPtrArray *cells = add_row(table, person->name, person->key);
    int grace_left = ((const Ledger *)g_ptr_array_index(ledgers, ledgers->len - 1))->grace_days;
    double total = 0;

    FOR_EACH (Ledger, ledger, ledgers) {
        const Entry *entry = g_hash_table_lookup(ledger->by_key, person->key);
        add_number(cells, entry != NULL ? entry->score : NAN);
        if (entry == NULL || !entry->handed_in) {
            continue;
        }

        if (isnan(entry->score)) {
            texts_add(table->remarks,
                      "%s has no final score in %s, and so no total. Its summary.txt says why",
                      person->name, ledger->assignment);
        } else if (entry->grace_left >= 0 && entry->grace_left != MAX(grace_left, 0)) {
            texts_add(table->remarks,
                      "%s was graded when %s had %d grace days, and by these results it is %d. Run "
                      "its batch again, or name the earlier results too",
                      ledger->assignment, person->name, entry->grace_left, MAX(grace_left, 0));
        }
        total += entry->score;
        grace_left -= entry->grace_spent;
    }

    add_number(cells, total);
    add_number(cells, max_score);
    add_number(cells, MAX(grace_left, 0));
}

static void remark_on_strangers(TermTable *table, const GPtrArray *ledgers) {
    const Ledger *first = g_ptr_array_index(ledgers, 0);

    FOR_EACH (Ledger, ledger, ledgers) {
        bool shares_anyone = false;
        FOR_EACH (Entry, entry, ledger->entries) {
            shares_anyone |= g_hash_table_contains(first->by_key, entry->key);
        }
        if (!shares_anyone) {
            texts_add(
                table->remarks,
                "%s and %s have no student in common. Grade both with --gradebook, or neither",
                first->assignment, ledger->assignment);
        }
    }
}

TermTable *term_table(GPtrArray *ledgers, GError **error) {
    g_autoptr(TermTable) table = g_new(TermTable, 1);
    *table =
        (TermTable){g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref), texts_new()};
    g_ptr_array_sort(ledgers, compare_ledgers);

    GPtrArray *header = add_row(table, "student", "id");
    int max_score = 0;
    FOR_EACH (Ledger, ledger, ledgers) {
        if (texts_hold(header, ledger->assignment)) {
            return fail_input(error, "%s is a second folder of results for %s", ledger->folder,
                              ledger->assignment);
        }
        texts_add(header, "%s", ledger->assignment);
        max_score += ledger->max_score;
    }
    texts_add(header, "total");
    texts_add(header, "max_score");
    texts_add(header, "grace_days_left");

    g_autoptr(GPtrArray) everyone = everyone_in(ledgers);
    remark_on_strangers(table, ledgers);
    FOR_EACH (Entry, person, everyone) {
        add_person(table, ledgers, person, max_score);
    }
    return g_steal_pointer(&table);
}

void term_table_free(TermTable *table) {
    g_ptr_array_unref(table->rows);
    g_ptr_array_unref(table->remarks);
    g_free(table);
}

char *term_table_as_csv(const TermTable *table) {
    GString *out = g_string_new(NULL);

    FOR_EACH (GPtrArray, cells, table->rows) {
        for (guint i = 0; i < cells->len; i++) {
            sheet_append_text(out, g_ptr_array_index(cells, i));
            g_string_append_c(out, i + 1 < cells->len ? ',' : '\n');
        }
    }
    return g_string_free(out, FALSE);
}

char *term_table_as_text(const TermTable *table) {
    guint count = ((const GPtrArray *)g_ptr_array_index(table->rows, 0))->len;
    g_autofree long *widths = g_new0(long, count);
    FOR_EACH (GPtrArray, cells, table->rows) {
        for (guint i = 0; i < count; i++) {
            widths[i] = MAX(widths[i], g_utf8_strlen(g_ptr_array_index(cells, i), -1));
        }
    }

    GString *out = g_string_new(NULL);
    FOR_EACH (GPtrArray, cells, table->rows) {
        for (guint i = 0; i < count; i++) {
            const char *cell = g_ptr_array_index(cells, i);
            cell = cell[0] != '\0' ? cell : "-";
            int spare = (int)(widths[i] - g_utf8_strlen(cell, -1));
            g_string_append_printf(out, "%*s%s%*s%s", i < TEXT_COLUMNS ? 0 : spare, "", cell,
                                   i < TEXT_COLUMNS ? spare : 0, "", i + 1 < count ? "  " : "\n");
        }
    }
    return g_string_free(out, FALSE);
}
