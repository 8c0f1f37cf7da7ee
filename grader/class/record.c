#include "class/record.h"

#include "base/each.h"
#include "base/json.h"
#include "base/text.h"
#include "model/lessons.h"
#include "report/html_page.h"

#include <math.h>

static G_GNUC_PRINTF(3, 4) void account(Row *row, double points, const char *format, ...) {
    g_autofree char *amount = text_points(fabs(points));
    g_autofree char *what = TEXT_FROM_ARGUMENTS(format);
    texts_add(row->account, "%s%s %s", points < 0 ? "-" : "+", amount, what);
}

static double add_hand_marks(Row *row, const Course *course) {
    double sum = 0;

    for (guint i = 0; i < course->by_hand->len; i++) {
        const HandItem *item = g_ptr_array_index(course->by_hand, i);
        if (row->by_hand != NULL && !isnan(row->by_hand[i])) {
            sum += row->by_hand[i];
            account(row, row->by_hand[i], "for %s, out of %d", item->name, item->points);
        } else if (row->status != ROW_EMPTY) {
            row->status = ROW_PROVISIONAL;
            texts_add(row->account, "%s is not marked yet", item->name);
        }
    }
    return sum;
}

static void add_adjustments(Row *row) {
    const GPtrArray *adjustments = row->override != NULL ? row->override->adjustments : NULL;
    FOR_EACH (Adjustment, adjustment, adjustments) {
        const char *exercise = adjustment->exercise != NULL ? adjustment->exercise : "";
        const char *reason = adjustment->reason;
        row->adjust += adjustment->points;
        if (adjustment->points != 0) {
            account(row, adjustment->points, "from the course staff%s%s%s%s",
                    exercise[0] != '\0' ? ", for " : "", exercise, reason[0] != '\0' ? ": " : "",
                    reason);
        }
    }
}

static void add_comments(Row *row) {
    const GPtrArray *adjustments = row->override != NULL ? row->override->adjustments : NULL;
    FOR_EACH (Adjustment, adjustment, adjustments) {
        bool is_of_one = adjustment->exercise != NULL;
        if (adjustment->reason[0] != '\0') {
            texts_add(row->notes, "override: %s", adjustment->reason);
        }
        if (adjustment->comment[0] != '\0') {
            texts_add(row->comments, "%s%s%s", is_of_one ? adjustment->exercise : "",
                      is_of_one ? ": " : "", adjustment->comment);
        }
    }
}

static void add_lateness(Row *row, Deadline deadline, double earned) {
    row_charge_lateness(row, deadline, earned);

    if (row->grace_spent > 0) {
        texts_add(row->account, "%d grace day%s spent on lateness, and %d left", row->grace_spent,
                  text_plural(row->grace_spent), row->grace_left - row->grace_spent);
    }
    if (row->penalty > 0) {
        bool is_capped = row->penalty < deadline.penalty * row->units_charged;
        account(row, -row->penalty, "for %d %s%s late%s", row->units_charged,
                deadline.by_the_hour ? "hour" : "day", text_plural(row->units_charged),
                is_capped ? ", the most that it can cost" : "");
    }
}

static char *score_of(double score, int max_score) {
    g_autofree char *points = text_points(score);
    return g_strdup_printf("%s/%d", points, max_score);
}

static void add_exercise_feedback(Row *row, const Exercise *exercise) {
    const ExerciseMark *part = mark_of(row->mark, exercise);
    if (part == NULL) {
        return;
    }

    g_autoptr(GPtrArray) causes = texts_new();
    for (guint i = 0; i < part->findings->len; i++) {
        const char *headline =
            lesson_for(exercise->course, g_ptr_array_index(part->findings, i))->headline;
        int lost = i < part->losses->len ? ints_at(part->losses, (int)i) : 0;
        g_autofree char *loss = lost > 0 ? g_strdup_printf("-%d ", lost) : g_strdup("");
        texts_add(causes, "%s%s", loss, headline);
    }

    g_autofree char *list = text_joined(causes, "; ");
    texts_add(row->feedback, "%s %d/%d%s%s", exercise->name, part->score, exercise_points(exercise),
              causes->len > 0 ? ": " : "", list);
}

static void write_feedback(Row *row, const Course *course, int max_score) {
    g_autofree char *score = score_of(row->score, max_score);
    texts_add(row->feedback, "Recorded score: %s", score);

    const GPtrArray *exercises =
        row->mark != NULL && row->mark->score != SCORE_UNKNOWN ? course->exercises : NULL;
    FOR_EACH (Exercise, exercise, exercises) {
        add_exercise_feedback(row, exercise);
    }
    if (row->mark != NULL && row->mark->quiz_score != SCORE_UNKNOWN) {
        texts_add(row->feedback, "quiz %d/%d", row->mark->quiz_score, course->quiz_points);
    }
    texts_add_all(row->feedback, row->account);
    texts_add_all(row->feedback, row->comments);
}

void row_settle_score(Row *row, const Course *course, Deadline deadline, int max_score) {
    const Override *override = row->override;
    add_comments(row);

    if (override != NULL && !isnan(override->score)) {
        row->score = override->score;
        row->status = ROW_OVERRIDDEN;
        texts_add(row->account, "the course staff set the score: %s",
                  ((const Adjustment *)g_ptr_array_index(override->adjustments, 0))->reason);
    } else if (row->mark != NULL && row->status != ROW_ERROR) {
        /* The adjustment comes last, or a floor on the penalty would swallow it. */
        double earned = row->mark->score + add_hand_marks(row, course);
        add_lateness(row, deadline, earned);
        add_adjustments(row);
        row->score = fmax(earned - row->penalty + row->adjust, 0);
    }

    if (!isnan(row->score)) {
        write_feedback(row, course, max_score);
    }
}

bool row_has_record(const Row *row) {
    return !isnan(row->score) && (row->account->len > 0 || row->comments->len > 0);
}

static void append_record(GString *out, const Row *row, int max_score) {
    g_autofree char *score = score_of(row->score, max_score);
    FOR_EACH (char, step, row->account) {
        text_append_wrapped(out, "  ", step);
    }
    g_string_append_printf(out, "Recorded score: %s\n", score);
    FOR_EACH (char, comment, row->comments) {
        text_append_wrapped(out, "  Comment: ", comment);
    }
}

char *record_as_text(const Row *row, int max_score) {
    g_autofree char *score = score_of(row->score, max_score);
    GString *out = g_string_new(NULL);
    g_string_append_printf(out, "Your recorded score is %s.\n\nGraded score: %d/%d\n", score,
                           row->mark->score, row->mark->max_score);
    append_record(out, row, max_score);
    return g_string_free(out, FALSE);
}

static GString *without(const char *report, const char *pattern, const char *replacement) {
    g_autoptr(GRegex) earlier = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autofree char *plain = g_regex_replace(earlier, report, -1, 0, replacement, 0, NULL);
    return g_string_new(plain != NULL ? plain : report);
}

/* What a student wrote is always indented, so a line that begins "Score:" is ours. */
char *record_in_text(const char *report, const Row *row, int max_score) {
    GString *out =
        without(report, "\\nGraded score: (.*)\\n(?:  .*\\n)*+Recorded score: .*\\n(?:  .*\\n)*+",
                "\nScore: \\1\n");
    const char *line = g_strrstr(out->str, "\nScore: ");
    if (line == NULL || !row_has_record(row)) {
        return g_string_free(out, FALSE);
    }

    g_autoptr(GString) record = g_string_new(NULL);
    append_record(record, row, max_score);
    gssize start = line + 1 - out->str;
    g_string_insert(out, start + (gssize)strcspn(line + 1, "\n") + 1, record->str);
    g_string_insert(g_string_erase(out, start, 1), start, "Graded s");
    return g_string_free(out, FALSE);
}

char *record_in_page(const char *report, const Row *row, int max_score) {
    GString *out = without(report, "<section id=recorded .*</section>\\n", "");
    const char *header = strstr(out->str, "\n<header>");
    if (header == NULL || !row_has_record(row)) {
        return g_string_free(out, FALSE);
    }

    g_autofree char *score = score_of(row->score, max_score);
    g_autoptr(GString) card = g_string_new(NULL);
    html_print(card,
               "<section id=recorded class=card><div class=score>%s<small>recorded "
               "score</small></div><ul><li>%d/%d as graded below</li>",
               score, row->mark->score, row->mark->max_score);
    FOR_EACH (char, step, row->account) {
        html_print(card, "<li>%s</li>", step);
    }
    html_print(card, "</ul>");
    FOR_EACH (char, comment, row->comments) {
        html_print(card, "<p class=help>%s</p>", comment);
    }
    html_print(card, "</section>\n");

    g_string_insert(out, header + 1 - out->str, card->str);
    return g_string_free(out, FALSE);
}

char *record_in_json(const char *report, const Row *row, int max_score) {
    json_t *whole = json_loads(report, 0, NULL);
    if (whole == NULL) {
        return g_strdup(report);
    }

    json_object_del(whole, "recorded");
    if (row_has_record(row)) {
        json_object_set_new(whole, "recorded",
                            json_pack("{s:f, s:i, s:o, s:o}", "score",
                                      round(row->score * 100) / 100, "max_score", max_score,
                                      "steps", json_texts(row->account), "comments",
                                      json_texts(row->comments)));
    }
    return json_document(whole, 10);
}
