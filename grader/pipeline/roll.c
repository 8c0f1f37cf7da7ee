#include "pipeline/roll.h"

#include "base/each.h"
#include "base/file.h"
#include "base/text.h"
#include "intake/overrides.h"
#include "report/class_report.h"

#include <string.h>

static bool has_times(const GPtrArray *rows) {
    bool any = false;
    FOR_EACH (Row, row, rows) {
        any |= row->handin->time != 0;
    }
    return any;
}

static void remark_on_deadline(Roll *roll) {
    Deadline deadline = roll->terms.deadline;
    bool timed = has_times(roll->rows);
    bool flags_lateness = roll->terms.class->layout == LAYOUT_CANVAS;
    if (!timed && (deadline.due != 0 || (deadline.penalty > 0 && !flags_lateness))) {
        notes_add(roll->remarks,
                  "%s had no effect, because this download does not say when work was handed in",
                  deadline.due != 0 ? "--due" : "--late-penalty, overrides aside,");
    } else if (timed && deadline.due == 0 && deadline.penalty > 0) {
        notes_add(roll->remarks, "--late-penalty, overrides aside, has no effect without --due");
    }
}

/* One file is used. Passing over another in silence would lose someone's extension. */
static bool apply_overrides(Roll *roll, GError **error) {
    const Terms *terms = &roll->terms;
    g_autofree char *named = store_named_overrides(roll->store, terms->overrides);
    g_autofree char *own = store_own_overrides(roll->store);
    const char *const candidates[] = {named, terms->overrides_of_shares, own};
    for (size_t i = 0; i < G_N_ELEMENTS(candidates); i++) {
        if (roll->overrides_path == NULL) {
            roll->overrides_path = g_strdup(candidates[i]);
        } else if (candidates[i] != NULL && !path_is_inside(candidates[i], roll->overrides_path)) {
            notes_add(
                roll->remarks,
                "%s was not used, because --overrides named %s. Keep all overrides in one file",
                candidates[i], roll->overrides_path);
        }
    }
    return roll->overrides_path == NULL ||
           (roll->overrides =
                overrides_apply(roll->overrides_path, roll->rows, roll->remarks, error)) != NULL;
}

Roll *roll_open(const Terms *terms, GError **error) {
    g_autoptr(Roll) roll = g_new(Roll, 1);
    *roll = (Roll){.terms = *terms,
                   .store = store_open(terms->out, error),
                   .rows = rows_new(terms->class),
                   .remarks = g_ptr_array_new_with_free_func(g_free)};
    if (roll->store == NULL || !apply_overrides(roll, error) ||
        !store_save_state(roll->store, NULL, error)) {
        return NULL;
    }
    FOR_EACH (Row, row, roll->rows) {
        row_choose_handin(row, terms->deadline);
    }
    remark_on_deadline(roll);
    return g_steal_pointer(&roll);
}

void roll_free(Roll *roll) {
    g_clear_pointer(&roll->store, store_close);
    g_clear_pointer(&roll->overrides, g_ptr_array_unref);
    g_ptr_array_unref(roll->rows);
    g_ptr_array_unref(roll->remarks);
    g_free(roll->overrides_path);
    g_free(roll);
}

static bool save_text(const Store *store, const char *name, char *text, GError **error) {
    g_autofree char *owned = text;
    return store_save_file(store, name, owned, strlen(owned), error);
}

/* The report is of the code alone, and is reused when a deadline or an override changes. */
static bool save_adjustment(const Store *store, const Row *row, int max_score, GError **error) {
    if (row->mark == NULL || (row->status != ROW_OVERRIDDEN && row->penalty == 0)) {
        return store_save_adjustment(store, row->student->key, NULL, error);
    }
    g_autofree char *score = text_points(row->score);
    g_autofree char *penalty = text_points(row->penalty);
    g_autofree char *why = row->status == ROW_OVERRIDDEN
                               ? g_strdup("The course staff set it")
                               : g_strdup_printf("It is %s less for lateness", penalty);
    g_autofree char *text =
        g_strdup_printf("Your recorded score is %s/%d. %s, and the report does not show that.\n",
                        score, max_score, why);
    return store_save_adjustment(store, row->student->key, text, error);
}

static bool write_class_files(const Terms *terms, Store *store, ClassReport *report,
                              GError **error) {
    if (terms->filling != NULL) {
        g_autoptr(GString) filled = gradebook_fill(terms->filling, terms->class, report->rows,
                                                   report->max_score, report->gradebook);
        if (!store_save_file(store, "gradebook.csv", filled->str, filled->len, error)) {
            return false;
        }
    } else if (store_has_file(store, "gradebook.csv")) {
        notes_add(report->remarks,
                  "gradebook.csv is from an earlier run. Give --gradebook to fill it again");
    }
    return save_text(store, "grades.csv", render_grades(report), error) &&
           save_text(store, "summary.txt", render_summary(report, true), error) &&
           save_text(store, "summary.html", render_summary_page(report), error) &&
           store_save_state(store, report->rows, error);
}

bool roll_finish(Roll *roll, Outcome *outcome, GError **error) {
    const Terms *terms = &roll->terms;
    FOR_EACH (Row, row, roll->rows) {
        row_settle_score(row, terms->deadline);
        if (row->status == ROW_OVERRIDDEN && row->score > terms->max_score) {
            notes_add(roll->remarks, "the override gives %s more than the maximum",
                      row->student->label);
        }
        if (!save_adjustment(roll->store, row, terms->max_score, error)) {
            return false;
        }
        outcome->errors += row->status == ROW_ERROR;
        outcome->unreadable += row->status == ROW_UNREADABLE;
    }
    store_recall_scores(roll->store, roll->rows, roll->remarks);
    g_autoptr(GPtrArray) gradebook = g_ptr_array_new_with_free_func(g_free);
    ClassReport report = {terms->course,    terms->class,  roll->rows,
                          terms->max_score, roll->remarks, gradebook};
    bool written = write_class_files(terms, roll->store, &report, error);
    outcome->summary = render_summary(&report, false);
    return written;
}
