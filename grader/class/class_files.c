/* The end of a run: the students' records, and the files that describe the class. */
#include "base/each.h"
#include "base/text.h"
#include "base/tree.h"
#include "class/by_hand.h"
#include "class/canvas/pulled.h"
#include "class/class_list.h"
#include "class/class_report.h"
#include "class/history.h"
#include "class/ledger.h"
#include "class/lms/feedback.h"
#include "class/lms/fill.h"
#include "class/record.h"

#include <string.h>
#include <unistd.h>

static bool save_text(const Store *store, const char *name, char *text, GError **error) {
    g_autofree char *owned = text;
    return store_save_file(store, name, owned, strlen(owned), error);
}

/* An upload from an earlier run would put its scores back. */
static bool save_upload(const ClassList *list, ClassReport *report, GError **error) {
    g_autofree char *path = store_path(list->store, "upload.csv", NULL);
    if (list->matches == NULL) {
        if (unlink(path) == 0) {
            texts_add(report->remarks, "upload.csv was from an earlier run, and is removed. Give "
                                       "--gradebook to write it again");
        }
        return true;
    }

    g_autoptr(GString) upload =
        gradebook_fill(list->settings.request, list->matches, report->max_score,
                       store_memory(list->store, "sent", NULL), report->gradebook);
    return store_save_state(list->store, NULL, error) &&
           store_save_file(list->store, "upload.csv", upload->str, upload->len, error);
}

static bool save_feedback(const ClassList *list, ClassTotals *totals, GError **error) {
    const ClassSettings *settings = &list->settings;
    g_autoptr(GTree) files =
        feedback_files(settings->class->layout, list->rows, list->store, list->remarks, error);
    g_autofree char *path = g_build_filename(settings->out, "feedback.zip", NULL);

    totals->has_feedback = files != NULL && g_tree_nnodes(files) > 0;
    return files != NULL && (!totals->has_feedback || tree_write_zip(files, path, error));
}

static bool save_ledger(const ClassList *list, GError **error) {
    const ClassSettings *settings = &list->settings;
    g_autoptr(GPtrArray) absent = people_new();
    g_autoptr(GPtrArray) unsettled = people_new();
    const Gradebook *book = list->matches != NULL ? settings->request->gradebook : NULL;
    const GPtrArray *lines = book != NULL ? book->lines : NULL;
    FOR_EACH (GradebookLine, line, lines) {
        guint claimants =
            ((const GPtrArray *)g_hash_table_lookup(list->matches->claims, line))->len;
        if (claimants != 1) {
            bool is_absent = claimants == 0 && matches_show_no_work(list->matches, book, line);
            people_add(is_absent ? absent : unsettled, line->person, line->name);
        }
    }

    return save_text(list->store, LEDGER_FILE,
                     ledger_text(settings->course, settings->max_score, list->rows, absent,
                                 unsettled, list->ledgers),
                     error);
}

static bool offer_hand_sheet(const ClassList *list, GError **error) {
    const ClassSettings *settings = &list->settings;
    int waiting = 0;
    const GPtrArray *rows = settings->course->by_hand->len > 0 ? list->rows : NULL;
    FOR_EACH (Row, row, rows) {
        waiting += row->status == ROW_PROVISIONAL && row->holds->len == 0;
    }
    if (waiting == 0) {
        return true;
    }

    texts_add(list->remarks,
              "%d submission%s must still be marked by hand. Fill in %s, and run this again",
              waiting, text_plural(waiting),
              settings->by_hand != NULL ? settings->by_hand : BY_HAND_FILE);
    return settings->by_hand != NULL || store_has_file(list->store, BY_HAND_FILE) ||
           save_text(list->store, BY_HAND_FILE, by_hand_blank_sheet(settings->course, list->rows),
                     error);
}

/* A student types their own id, so a friend's id would bring a friend's graph. */
static void remark_on_quiz_ids(const ClassList *list) {
    g_autoptr(GHashTable) first_with = text_table_new();

    FOR_EACH (Row, row, list->rows) {
        if (row->result == NULL || row->result->quiz.student == NULL) {
            continue;
        }

        g_autofree char *id = g_utf8_casefold(row->result->quiz.student, -1);
        const char *other = g_hash_table_lookup(first_with, id);
        if (other != NULL) {
            texts_add(list->remarks,
                      "%s and %s both gave the quiz the id \"%s\", and so had the same graph",
                      other, row->student->label, row->result->quiz.student);
        } else {
            g_hash_table_insert(first_with, g_steal_pointer(&id), row->student->label);
        }
    }
}

static bool write_class_files(const ClassList *list, ClassReport *report, ClassTotals *totals,
                              GError **error) {
    Store *store = list->store;
    const Class *class = list->settings.class;
    g_autofree char *to_post = store_path(store, GRADES_TO_POST, NULL);

    unlink(to_post);
    if (class->canvas != NULL && !list->settings.is_share &&
        !save_text(store, GRADES_TO_POST,
                   pulled_grades_to_post(class, list->rows, report->max_score), error)) {
        return false;
    }

    if (!list->settings.is_share &&
        !(save_upload(list, report, error) && save_feedback(list, totals, error) &&
          offer_hand_sheet(list, error) && save_ledger(list, error))) {
        return false;
    }

    return save_text(store, "grades.csv", render_grades(report), error) &&
           save_text(store, "summary.txt", render_summary(report, true), error) &&
           save_text(store, "summary.html", render_summary_page(report), error) &&
           save_text(store, "mistakes.html", render_mistakes_page(report, store), error) &&
           store_save_state(store, report->rows, error);
}

/* A comparison of other work than the class now has could accuse the wrong people. */
static bool keep_comparison(const ClassList *list) {
    g_autofree char *path = store_path(list->store, "similar.html", NULL);
    bool is_stale = json_object_size(store_memory(list->store, "scores", NULL)) != list->rows->len;

    FOR_EACH (Row, row, list->rows) {
        is_stale |= row->result != NULL && row->freshness == GRADED_NOW;
    }
    if (is_stale && unlink(path) == 0) {
        texts_add(list->remarks,
                  "similar.html was out of date, and is removed. Run \"pathgrade similar\" again");
    }
    return store_has_file(list->store, "similar.html");
}

bool class_list_finish(ClassList *list, ClassTotals *totals, GError **error) {
    const ClassSettings *settings = &list->settings;
    rows_choose_shown_names(list->rows);

    FOR_EACH (Row, row, list->rows) {
        if (row->student->is_added && row->override != NULL && row->override->added->len == 0) {
            texts_add(list->remarks,
                      "%s: \"%s\" is not in this download, and was given a row for that score",
                      row->override->place, row->override->student);
        }
        if (row->student->is_kept) {
            texts_add(row->notes, "not in this download, so the work from an earlier one counts");
        }
        row_settle_score(row, settings->course, list->store, settings->deadline,
                         settings->max_score);
        if (row->recorded.score > settings->max_score) {
            texts_add(list->remarks, "the override gives %s more than the maximum",
                      row->student->label);
        }
        if (row->result != NULL && !store_save_record(list->store, row, error)) {
            return false;
        }

        totals->errors += row->status == ROW_ERROR;
        totals->unreadable += row->status == ROW_UNREADABLE;
    }
    if (!history_add_scores(list->store, list->rows, settings->class->layout, error)) {
        return false;
    }
    remark_on_quiz_ids(list);
    FOR_EACH (Row, row, list->rows) {
        const QuizResult *quiz = row->result != NULL ? &row->result->quiz : NULL;
        if (quiz != NULL && quiz->has_file && quiz->problems->len > 0) {
            texts_add(list->remarks, "%s lost quiz answers to this: %s", row->student->label,
                      (const char *)g_ptr_array_index(quiz->problems, 0));
        }
    }

    g_autoptr(GPtrArray) gradebook = texts_new();
    ClassReport report = {settings->course,       settings->class,      list->rows,
                          settings->max_score,    list->remarks,        gradebook,
                          settings->deadline.due, keep_comparison(list)};
    if (!write_class_files(list, &report, totals, error)) {
        return false;
    }

    totals->summary = render_summary(&report, false);
    return true;
}
