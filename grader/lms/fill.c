/* Students are matched by id, never by name, and an id only with ids of its own system: Moodle's
 * participant 1204 is not Canvas's user 1204. */
#include "lms/fill.h"

typedef struct {
    const Gradebook *book;
    GHashTable *by_own_id; /* folded id to the GradebookLines that have it */
    GHashTable *by_other_id;
    GHashTable *by_group;
    GHashTable *claims; /* GradebookLine to the Rows that match it */
    GPtrArray *remarks;
    int unmatched;
    int zeros;
} Matcher;

static GHashTable *lists_by_text(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                 (GDestroyNotify)g_ptr_array_unref);
}

static void list_under(GHashTable *lists, const char *id, void *item) {
    if (id[0] == '\0') {
        return;
    }
    if (!g_hash_table_contains(lists, id)) {
        g_hash_table_insert(lists, g_strdup(id), g_ptr_array_new());
    }
    array_add_once(g_hash_table_lookup(lists, id), item);
}

static void gather(GPtrArray *lines, GHashTable *index, const char *id) {
    g_autofree char *folded = identity_folded(id);
    const GPtrArray *found = g_hash_table_lookup(index, folded);
    for (guint i = 0; found != NULL && i < found->len; i++) {
        array_add_once(lines, g_ptr_array_index(found, i));
    }
}

/* One student may have several lines, as in two sections. Two students may not share an id. */
static void claim(Matcher *matcher, Row *row, const GPtrArray *lines, const char *id) {
    const GradebookLine *first = lines->len > 0 ? g_ptr_array_index(lines, 0) : NULL;
    if (first == NULL) {
        matcher->unmatched++;
        texts_add(matcher->remarks, "not in the gradebook: %s%s%s", row->student->label,
                  id[0] != '\0' ? ", id " : "", id);
        return;
    }

    FOR_EACH (GradebookLine, line, lines) {
        if (!g_str_equal(line->id, first->id) || (line != first && line->id[0] == '\0')) {
            matcher->unmatched++;
            texts_add(matcher->remarks, "not entered: %s could be %s or %s", row->student->label,
                      first->label, line->label);
            return;
        }
    }

    FOR_EACH (GradebookLine, line, lines) {
        array_add_once(g_hash_table_lookup(matcher->claims, line), row);
    }
}

static bool shares_a_word(const char *name, const char *label) {
    g_auto(GStrv) words = g_str_tokenize_and_fold(name, NULL, NULL);
    bool shares = false;
    for (char **word = words; *word != NULL; word++) {
        shares |= g_str_match_string(*word, label, TRUE);
    }
    return shares;
}

/* A Moodle team's folder carries the team's number, which may be some student's too. */
static bool match_team(Matcher *matcher, Row *row, const GPtrArray *numbered) {
    const Student *student = row->student;
    const GradebookLine *first = numbered->len > 0 ? g_ptr_array_index(numbered, 0) : NULL;
    g_autoptr(GPtrArray) members = g_ptr_array_new();
    gather(members, matcher->by_group, student->name);
    FOR_EACH (GradebookLine, line, members) {
        array_add_once(g_hash_table_lookup(matcher->claims, line), row);
    }

    if (members->len == 0 && first != NULL && !shares_a_word(student->name, first->label)) {
        texts_add(matcher->remarks, "check: %s has the number of %s. If it is a team, use --roster",
                  student->label, first->label);
    }
    return members->len > 0;
}

static void match_by_download(Matcher *matcher, Layout layout, Row *row) {
    const Student *student = row->student;
    g_autoptr(GPtrArray) lines = g_ptr_array_new();
    if (layout == (matcher->book->is_canvas ? LAYOUT_CANVAS : LAYOUT_MOODLE)) {
        gather(lines, matcher->by_own_id, student->id);
        if (layout == LAYOUT_MOODLE && match_team(matcher, row, lines)) {
            return;
        }
    } else if (layout == LAYOUT_FOLDERS) {
        gather(lines, matcher->by_own_id, student->name);
        gather(lines, matcher->by_other_id, student->name);
    } else if (layout == LAYOUT_BLACKBOARD || layout == LAYOUT_GRADESCOPE) {
        gather(lines, matcher->by_other_id, student->id);
        gather(lines, matcher->by_other_id, student->email);
    }
    claim(matcher, row, lines, student->id);
}

static void match_listed(Matcher *matcher, Row *row, const SheetRow *entry) {
    for (int column = 1; column < (int)entry->cells->len; column++) {
        const char *id = sheet_cell(entry, column);
        g_autoptr(GPtrArray) lines = g_ptr_array_new();
        g_auto(GStrv) participant = text_match("^participant *(\\d+)$", id);
        gather(lines, matcher->by_own_id, participant != NULL ? participant[1] : id);
        gather(lines, matcher->by_other_id, id);
        if (id[0] != '\0') {
            claim(matcher, row, lines, id);
        }
    }
}

static const char *why_unused(guint submissions) {
    if (submissions == 1) {
        return "has no id beside it";
    }
    return submissions == 0 ? "is no submission" : "could be several submissions";
}

static void match_by_roster(Matcher *matcher, const Sheet *roster, const GPtrArray *rows,
                            GHashTable *listed) {
    g_autoptr(GHashTable) by_name = lists_by_text();
    FOR_EACH (Row, row, rows) {
        g_auto(GStrv) names = student_names(row->student);
        for (char **name = names; *name != NULL; name++) {
            list_under(by_name, *name, row);
        }
    }

    FOR_EACH (SheetRow, entry, roster->rows) {
        g_autoptr(GPtrArray) found = g_ptr_array_new();
        gather(found, by_name, sheet_cell(entry, 0));

        bool is_header = found->len == 0 && entry == g_ptr_array_index(roster->rows, 0);
        if (found->len == 1 && sheet_cell(entry, 1)[0] != '\0') {
            g_hash_table_add(listed, g_ptr_array_index(found, 0));
            match_listed(matcher, g_ptr_array_index(found, 0), entry);
        } else if (!is_header) {
            texts_add(matcher->remarks, "%s:%d: \"%s\" %s, so the line was not used", roster->name,
                      entry->line, sheet_cell(entry, 0), why_unused(found->len));
        }
    }
}

static char *scaled(const Gradebook *book, const GradebookLine *line, double score, int max_score) {
    double value = isnan(line->most) || max_score == 0 ? score : score * line->most / max_score;
    return g_strdelimit(text_points(value), ".", book->decimal_comma ? ',' : '.');
}

/* NULL leaves the cell as it is. */
static char *value_for(Matcher *matcher, bool missing_is_zero, const GradebookLine *line,
                       int max_score) {
    const GPtrArray *claimants = g_hash_table_lookup(matcher->claims, line);
    const Row *row = claimants->len > 0 ? g_ptr_array_index(claimants, 0) : NULL;
    const char *now = sheet_cell(line->row, matcher->book->column);
    if (row == NULL || (claimants->len == 1 && row->status == ROW_EMPTY)) {
        bool zeroed = missing_is_zero && now[0] == '\0';
        matcher->zeros += zeroed && row == NULL;
        const char *left = now[0] == '\0' ? "left blank" : "left as it was";
        texts_add(matcher->remarks, "sent nothing%s: %s, %s",
                  row != NULL ? " that can be graded" : "", line->label, zeroed ? "given 0" : left);
        return zeroed ? g_strdup("0") : NULL;
    }

    if (claimants->len > 1) {
        texts_add(matcher->remarks, "not entered: both %s and %s match %s", row->student->label,
                  ((const Row *)g_ptr_array_index(claimants, 1))->student->label, line->label);
    } else if (isnan(row->score)) {
        texts_add(matcher->remarks, "not entered: %s has no score (%s)", line->label,
                  ROW_STATUS_NAMES[row->status]);
    } else if (text_same_name(now, "EX")) {
        texts_add(matcher->remarks, "not entered: %s is excused", line->label);
    } else {
        return scaled(matcher->book, line, row->score, max_score);
    }

    return NULL;
}

static gboolean is_claimed(void *line G_GNUC_UNUSED, void *rows, void *data G_GNUC_UNUSED) {
    return ((const GPtrArray *)rows)->len > 0;
}

GString *gradebook_fill(const GradebookRequest *request, const Class *class, const GPtrArray *rows,
                        int max_score, GPtrArray *remarks) {
    const Gradebook *book = request->gradebook;
    g_autoptr(GHashTable) by_own_id = lists_by_text();
    g_autoptr(GHashTable) by_other_id = lists_by_text();
    g_autoptr(GHashTable) by_group = lists_by_text();
    g_autoptr(GHashTable) claims =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) listed = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) values = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    Matcher matcher = {book, by_own_id, by_other_id, by_group, claims, remarks, 0, 0};

    FOR_EACH (GradebookLine, line, book->lines) {
        g_hash_table_insert(claims, line, g_ptr_array_new());
        list_under(by_own_id, line->id, line);
        list_under(by_group, line->group, line);
        FOR_EACH (char, id, line->others) {
            list_under(by_other_id, id, line);
        }
    }

    if (request->roster != NULL) {
        match_by_roster(&matcher, request->roster, rows, listed);
    }

    FOR_EACH (Row, row, rows) {
        if (!g_hash_table_contains(listed, row)) {
            match_by_download(&matcher, class->layout, row);
        }
    }

    /* If nobody matches, the sheet is the wrong one, and nobody is known to have sent nothing. */
    bool any_match = g_hash_table_find(claims, is_claimed, NULL) != NULL;
    FOR_EACH (GradebookLine, line, book->lines) {
        char *value = value_for(&matcher, request->missing_is_zero && any_match, line, max_score);
        if (value != NULL) {
            g_hash_table_insert(values, (SheetRow *)line->row, value);
        }
    }

    if (matcher.zeros > 0 && matcher.unmatched > 0) {
        texts_add(remarks, "check before you upload: the work that matched no line may be that of "
                           "someone who was given 0. If so, use --roster");
    }

    double most = ((const GradebookLine *)g_ptr_array_index(book->lines, 0))->most;
    g_autofree char *scale = isnan(most)
                                 ? g_strdup("unscaled, as the sheet has no \"Points Possible\"")
                                 : g_strdup_printf("out of %g", most);

    g_ptr_array_insert(remarks, 0,
                       g_strdup_printf("%u of %u lines filled in \"%s\", %s",
                                       g_hash_table_size(values), book->lines->len, book->title,
                                       scale));
    return sheet_with_column(book->sheet, book->column, values);
}
