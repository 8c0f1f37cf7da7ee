#include "class/class_list.h"

#include "base/file.h"
#include "class/overrides.h"
#include "summary/class_report.h"

static bool has_times(const GPtrArray *rows) {
    bool any = false;
    FOR_EACH (Row, row, rows) {
        any |= row->handin->time != 0;
    }
    return any;
}

static void remark_on_deadline(ClassList *list) {
    Deadline deadline = list->settings.deadline;
    bool timed = has_times(list->rows);
    bool flags_lateness = list->settings.class->layout == LAYOUT_CANVAS;
    if (!timed && (deadline.due != 0 || (deadline.penalty > 0 && !flags_lateness))) {
        texts_add(list->remarks,
                  "%s had no effect, because this download does not say when work was handed in",
                  deadline.due != 0 ? "--due" : "--late-penalty, overrides aside,");
    } else if (timed && deadline.due == 0 && deadline.penalty > 0) {
        texts_add(list->remarks, "--late-penalty, overrides aside, has no effect without --due");
    }
}

/* One file is used. Passing over another in silence would lose someone's extension. */
static bool apply_overrides(ClassList *list, GError **error) {
    const ClassSettings *settings = &list->settings;
    g_autofree char *named = store_named_overrides(list->store, settings->overrides);
    g_autofree char *own = store_own_overrides(list->store);
    const char *const candidates[] = {named, settings->overrides_of_shares, own};

    for (size_t i = 0; i < G_N_ELEMENTS(candidates); i++) {
        if (list->overrides_path == NULL) {
            list->overrides_path = g_strdup(candidates[i]);
        } else if (candidates[i] != NULL && !path_is_inside(candidates[i], list->overrides_path)) {
            texts_add(
                list->remarks,
                "%s was not used, because --overrides named %s. Keep all overrides in one file",
                candidates[i], list->overrides_path);
        }
    }

    return list->overrides_path == NULL ||
           (list->overrides =
                overrides_apply(list->overrides_path, list->rows, list->remarks, error)) != NULL;
}

ClassList *class_list_open(const ClassSettings *settings, GError **error) {
    g_autoptr(ClassList) list = g_new(ClassList, 1);
    *list = (ClassList){.settings = *settings,
                        .store = store_open(settings->out, error),
                        .rows = rows_new(settings->class),
                        .remarks = texts_new()};
    if (list->store == NULL || !apply_overrides(list, error) ||
        !store_save_state(list->store, NULL, error)) {
        return NULL;
    }

    FOR_EACH (Row, row, list->rows) {
        row_choose_handin(row, settings->deadline);
    }

    remark_on_deadline(list);
    return g_steal_pointer(&list);
}

void class_list_free(ClassList *list) {
    g_clear_pointer(&list->store, store_close);
    g_clear_pointer(&list->overrides, g_ptr_array_unref);
    g_ptr_array_unref(list->rows);
    g_ptr_array_unref(list->remarks);
    g_free(list->overrides_path);
    g_free(list);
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

static bool write_class_files(const ClassSettings *settings, Store *store, ClassReport *report,
                              GError **error) {
    if (settings->request != NULL) {
        g_autoptr(GString) filled = gradebook_fill(settings->request, settings->class, report->rows,
                                                   report->max_score, report->gradebook);
        if (!store_save_file(store, "gradebook.csv", filled->str, filled->len, error)) {
            return false;
        }
    } else if (store_has_file(store, "gradebook.csv")) {
        texts_add(report->remarks,
                  "gradebook.csv is from an earlier run. Give --gradebook to fill it again");
    }
    return save_text(store, "grades.csv", render_grades(report), error) &&
           save_text(store, "summary.txt", render_summary(report, true), error) &&
           save_text(store, "summary.html", render_summary_page(report), error) &&
           store_save_state(store, report->rows, error);
}

bool class_list_finish(ClassList *list, ClassTotals *totals, GError **error) {
    const ClassSettings *settings = &list->settings;
    FOR_EACH (Row, row, list->rows) {
        row_settle_score(row, settings->deadline);
        if (row->status == ROW_OVERRIDDEN && row->score > settings->max_score) {
            texts_add(list->remarks, "the override gives %s more than the maximum",
                      row->student->label);
        }
        if (!save_adjustment(list->store, row, settings->max_score, error)) {
            return false;
        }

        totals->errors += row->status == ROW_ERROR;
        totals->unreadable += row->status == ROW_UNREADABLE;
    }
    store_recall_scores(list->store, list->rows, list->remarks);

    g_autoptr(GPtrArray) gradebook = texts_new();
    ClassReport report = {settings->course,    settings->class, list->rows,
                          settings->max_score, list->remarks,   gradebook};
    if (!write_class_files(settings, list->store, &report, error)) {
        return false;
    }

    totals->summary = render_summary(&report, false);
    return true;
}
