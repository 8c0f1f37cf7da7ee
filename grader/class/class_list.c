#include "class/class_list.h"

#include "base/file.h"
#include "base/text.h"
#include "class/by_hand.h"
#include "class/canvas/pulled.h"
#include "class/history.h"
#include "class/ledger.h"
#include "class/lms/clone.h"
#include "class/overrides.h"

static void remark_on_deadline(ClassList *list) {
    Deadline deadline = list->settings.deadline;
    Layout layout = list->settings.class->layout;
    g_autoptr(GPtrArray) untimed = g_ptr_array_new();
    FOR_EACH (Row, row, list->rows) {
        if (row->lateness.submitted == 0) {
            g_ptr_array_add(untimed, row->student->label);
        }
    }

    bool any_timed = untimed->len < list->rows->len;
    if (deadline.due == 0) {
        if (deadline.penalty > 0 && layout != LAYOUT_CANVAS && layout != LAYOUT_CANVAS_PULL) {
            texts_add(list->remarks,
                      any_timed ? "--late-penalty, overrides aside, has no effect without --due"
                                : "--late-penalty, overrides aside, had no effect, because this "
                                  "download does not say when work was handed in");
        }
    } else if (layout == LAYOUT_CANVAS) {
        texts_add(list->remarks,
                  "a Canvas download does not say when work was handed in, so its own marks of "
                  "lateness were used. \"pathgrade canvas pull\" fetches the times");
    } else if (!any_timed) {
        texts_add(list->remarks,
                  "the due date had no effect, because this download does not say when work was "
                  "handed in%s",
                  layout == LAYOUT_MOODLE
                      ? ". Moodle's worksheet does: give it, in English, with --gradebook"
                      : "");
    } else if (untimed->len > 0) {
        g_autofree char *names = text_joined(untimed, "; ");
        texts_add(list->remarks,
                  "it is not known when these were handed in, so they count as on time: %s", names);
    }

    if (deadline.due != 0 && any_timed && layout == LAYOUT_FOLDERS) {
        texts_add(list->remarks,
                  "a clone's time is that of a commit, which a student can set to any date");
    }
}

/* One file is used. Passing over another in silence would lose someone's extension. */
static bool load_overrides(ClassList *list, GError **error) {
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
           (list->overrides = overrides_load(list->overrides_path, settings->course, error)) !=
               NULL;
}

static void make_rows(ClassList *list) {
    const ClassSettings *settings = &list->settings;
    g_clear_pointer(&list->matches, matches_free);
    g_clear_pointer(&list->rows, g_ptr_array_unref);

    list->rows = rows_new(settings->class);
    if (settings->request != NULL) {
        list->matches = gradebook_match(settings->request, settings->class, list->rows);
    }
    if (settings->class->canvas != NULL) {
        pulled_name_people(settings->class, list->rows);
    }
}

/* The gradebook comes first, so that an override can name a student as it does. */
static bool make_rows_with_overrides(ClassList *list, GError **error) {
    const ClassSettings *settings = &list->settings;
    if (!settings->is_share) {
        history_keep_absent(list->store, settings->class);
    }
    make_rows(list);
    if (overrides_add_students(list->overrides, list->rows, settings->class, !settings->is_merged,
                               !settings->is_share)) {
        class_settle(settings->class);
        make_rows(list);
    }

    return overrides_apply(list->overrides, list->rows, list->remarks, error) &&
           (list->matches == NULL ||
            matches_set_times(list->matches, settings->request->gradebook, list->overrides,
                              settings->deadline.due, error));
}

static bool read_hand_marks(ClassList *list, GError **error) {
    const ClassSettings *settings = &list->settings;
    if (settings->course->by_hand->len == 0) {
        return settings->by_hand == NULL ||
               fail_input(error, "%s has no by_hand items in course.yaml", settings->course->title);
    }

    g_autofree char *own = g_build_filename(settings->out, BY_HAND_FILE, NULL);
    return (settings->by_hand == NULL && !store_has_file(list->store, BY_HAND_FILE)) ||
           by_hand_read(settings->by_hand != NULL ? settings->by_hand : own, settings->course,
                        list->rows, list->remarks, error);
}

static bool recall_grace(ClassList *list, GError **error) {
    const ClassSettings *settings = &list->settings;
    if (settings->deadline.grace_days == 0 || settings->is_share) {
        return true;
    }

    const char *missing = NULL;
    list->ledgers =
        ledgers_before(settings->course, settings->earlier, settings->out, &missing, error);
    const Ledger *strangers = ledger_of_strangers(list->ledgers, list->rows);
    const GPtrArray *rows = list->ledgers != NULL ? list->rows : NULL;
    FOR_EACH (Row, row, rows) {
        if (row->lateness.is_late && strangers != NULL) {
            return fail_input(error,
                              "%s is late, and %s has none of this class, so their grace days are "
                              "not known. Grade both with --gradebook, or neither",
                              row->student->label, strangers->folder);
        }
        if (row->lateness.is_late && missing != NULL) {
            return fail_input(error,
                              "%s is late, and their grace days depend on the results of %s. Keep "
                              "those beside %s, or name them with --earlier",
                              row->student->label, missing, settings->out);
        }
    }

    rows_recall_grace(list->rows, list->ledgers, settings->deadline.grace_days);
    return list->ledgers != NULL;
}

ClassList *class_list_open(const ClassSettings *settings, GError **error) {
    g_autoptr(ClassList) list = g_new(ClassList, 1);
    *list = (ClassList){.settings = *settings,
                        .store = store_open(settings->out, settings->course, error),
                        .remarks = texts_new()};
    if (list->store == NULL || !store_check_assignment(list->store, settings->course, error) ||
        !load_overrides(list, error) || !make_rows_with_overrides(list, error) ||
        !read_hand_marks(list, error)) {
        return NULL;
    }

    if (json_is_true(json_object_get(settings->class->canvas, "charges_lateness"))) {
        list->settings.deadline = (Deadline){.due = settings->deadline.due, .is_left_to_lms = true};
        texts_add(list->remarks, "Canvas has a late policy of its own, so the latest attempts were "
                                 "graded, and nothing was taken off here");
    }
    settings = &list->settings;

    FOR_EACH (Row, row, list->rows) {
        gint64 due = row_due(row, settings->deadline);
        if (due != 0 && row->student->clone != NULL) {
            clone_add_attempts((Student *)row->student, settings->course,
                               due + settings->deadline.slack_seconds);
        }
        row_choose_handin(row, settings->deadline);
    }
    rows_name_people(list->rows, settings->class->layout);
    remark_on_deadline(list);
    return recall_grace(list, error) && store_save_state(list->store, NULL, error)
               ? g_steal_pointer(&list)
               : NULL;
}

void class_list_free(ClassList *list) {
    g_clear_pointer(&list->store, store_close);
    g_clear_pointer(&list->overrides, g_ptr_array_unref);
    g_clear_pointer(&list->matches, matches_free);
    g_clear_pointer(&list->ledgers, g_ptr_array_unref);
    g_clear_pointer(&list->rows, g_ptr_array_unref);
    g_ptr_array_unref(list->remarks);
    g_free(list->overrides_path);
    g_free(list);
}
