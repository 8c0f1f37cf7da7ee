#include "class/lms/fill.h"

#include "base/each.h"
#include "base/text.h"
#include "class/history.h"

#include <math.h>
#include <string.h>

/* What lies between these in a comment is ours, and is replaced by the next run. */
#define OUR_COMMENT "[pathgrade]"
#define OUR_COMMENT_END "[/pathgrade]"

typedef struct {
    const Gradebook *book;
    const Matches *matches;
    int max_score;
    bool gives_zeros;
    GPtrArray *remarks;
    bool replaces;
    json_t *sent; /* a line's id to the grades that we wrote for it */
} Filler;

static char *scaled(const Filler *filler, const GradebookLine *line, double score) {
    double value = isnan(line->most) || filler->max_score == 0
                       ? score
                       : score * line->most / filler->max_score;
    return g_strdelimit(text_points(value), ".", filler->book->decimal_comma ? ',' : '.');
}

static const Row *first_claimant(const Filler *filler, const GradebookLine *line) {
    const GPtrArray *claimants = g_hash_table_lookup(filler->matches->claims, line);
    return claimants->len > 0 ? g_ptr_array_index(claimants, 0) : NULL;
}

static char *value_for_nothing(const Filler *filler, const GradebookLine *line, const Row *row) {
    const char *now = sheet_cell(line->row, filler->book->column);
    if (row == NULL && gradebook_shows_work(line)) {
        texts_add(filler->remarks,
                  "not entered: the sheet says that %s handed in, and no work was matched",
                  line->label);
        return NULL;
    }

    if (line->due > g_get_real_time() / G_USEC_PER_SEC) {
        texts_add(filler->remarks, "not entered: %s has sent nothing, and still has time",
                  line->label);
        return NULL;
    }

    bool zeroed =
        filler->gives_zeros && now[0] == '\0' && (row != NULL || filler->matches->doubt == NULL);
    const char *left = now[0] == '\0' ? "left blank" : "left as it was";
    texts_add(filler->remarks, "sent nothing%s: %s, %s", row != NULL ? " that can be graded" : "",
              line->label, zeroed ? "given 0" : left);
    return zeroed ? g_strdup("0") : NULL;
}

/* NULL leaves the cell as it is. */
static char *value_for(const Filler *filler, const GradebookLine *line) {
    const GPtrArray *claimants = g_hash_table_lookup(filler->matches->claims, line);
    const Row *row = first_claimant(filler, line);
    if (row == NULL ||
        (claimants->len == 1 && row->status == ROW_EMPTY && row->recorded.score == 0)) {
        return value_for_nothing(filler, line, row);
    }

    if (claimants->len > 1) {
        texts_add(filler->remarks, "not entered: both %s and %s match %s", row->student->label,
                  ((const Row *)g_ptr_array_index(claimants, 1))->student->label, line->label);
    } else if (isnan(row->recorded.score)) {
        texts_add(filler->remarks, "not entered: %s has no score (%s)", line->label,
                  ROW_STATUS_NAMES[row->status]);
    } else if (row->status == ROW_PROVISIONAL) {
        texts_add(filler->remarks, "not entered: %s %s", line->label,
                  row->holds->len > 0 ? "has no final score" : "is not yet marked by hand");
    } else if (text_same_name(sheet_cell(line->row, filler->book->column), "EX")) {
        texts_add(filler->remarks, "not entered: %s is excused", line->label);
    } else if (filler->book->system == LAYOUT_MOODLE && row->recorded.score > filler->max_score) {
        texts_add(filler->remarks, "%s was given the maximum, since Moodle skips a grade above it",
                  line->label);
        return scaled(filler, line, filler->max_score);
    } else {
        return scaled(filler, line, row->recorded.score);
    }
    return NULL;
}

static bool read_grade(const char *text, double *grade) {
    g_autofree char *dotted = g_strdelimit(g_strdup(text), ",", '.');
    return text_to_number(dotted, grade);
}

/* Whether `value` may go into the line's cell. If so, it is remembered as ours. */
static bool take_cell(const Filler *filler, const GradebookLine *line, const char *value) {
    const Row *row = first_claimant(filler, line);
    const char *id = line->id[0] != '\0' ? line->id : line->label;
    json_t *sent = json_object_get(filler->sent, id);

    /* Results from before this was kept know only the last run's score. */
    if (sent == NULL) {
        bool is_old = row != NULL && row->history->len > 0 &&
                      g_str_has_prefix(g_ptr_array_index(row->history, 0), "earlier") &&
                      !isnan(row->previous_score);
        double share = isnan(line->most) ? 1 : line->most / MAX(filler->max_score, 1);
        sent = is_old ? json_pack("[f]", row->previous_score * share) : json_array();
        json_object_set_new(filler->sent, id, sent);
    }

    const char *cell = sheet_cell(line->row, filler->book->column);
    g_auto(GStrv) is_blank = text_match("^('?-?|needs (grading|marking).*|in progress.*)$", cell);
    double theirs = NAN;
    double ours = NAN;
    read_grade(value, &ours);

    bool is_ours = read_grade(cell, &theirs) && (sent_holds(sent, theirs) || theirs == ours);
    if (is_blank == NULL && !is_ours && !filler->replaces &&
        (row == NULL || row->status != ROW_OVERRIDDEN)) {
        texts_add(filler->remarks,
                  "left as it is: %s has %.20s, which pathgrade did not write. Ours is %s: enter "
                  "it with --replace",
                  line->label, cell, value);
        return false;
    }
    sent_add(sent, ours);
    return true;
}

/* Where the LMS keeps a comment on this grade, or -1. Blackboard's follows the grade. */
static int comment_column(const Gradebook *book) {
    if (book->system != LAYOUT_BLACKBOARD) {
        return book->system == LAYOUT_MOODLE ? sheet_column(book->header, "Feedback comments") : -1;
    }
    return text_same_name(sheet_cell(book->header, book->column + 3), "Feedback to Learner")
               ? book->column + 3
               : -1;
}

static bool is_uploaded(const Gradebook *book, int column) {
    static const char *const titles[] = {"Student",        "LastName",
                                         "FirstName",      "ID",
                                         "SIS User ID",    "SIS Login ID",
                                         "Integration ID", "Root Account",
                                         "Section",        "Identifier",
                                         "Full name",      "Email address",
                                         "Maximum Grade",  "Last modified (grade)",
                                         "Last Name",      "First Name",
                                         "Username",       "Student ID",
                                         "OrgDefinedId",   "End-of-Line Indicator"};

    /* In another language, we cannot tell which columns Moodle needs. All are of one assignment. */
    bool is_foreign = book->system == LAYOUT_MOODLE && sheet_column(book->header, "Identifier") < 0;
    bool is_of_comment = book->system == LAYOUT_BLACKBOARD && comment_column(book) >= 0 &&
                         column > book->column && column <= book->column + 4;
    if (column == book->column || column == comment_column(book) || is_foreign || is_of_comment) {
        return true;
    }

    for (size_t i = 0; i < G_N_ELEMENTS(titles); i++) {
        if (text_same_name(sheet_cell(book->header, column), titles[i])) {
            return true;
        }
    }
    return false;
}

/* What the staff typed after our block. An older block has no end, so only what is surely ours
 * goes. */
static char *note_after(const char *block, const Row *row) {
    const char *end = strstr(block, OUR_COMMENT_END);
    if (end != NULL) {
        return g_strstrip(g_strdup(end + strlen(OUR_COMMENT_END)));
    }

    g_autoptr(GString) rest = g_string_new(block + strlen(OUR_COMMENT));
    g_string_replace(rest, "<br>", " ", 0);
    FOR_EACH (char, line, row->feedback) {
        g_string_replace(rest, line, "", 1);
    }

    g_autoptr(GRegex) score = g_regex_new("Recorded score: [\\d./]+", G_REGEX_RAW, 0, NULL);
    return g_strstrip(g_regex_replace_literal(score, rest->str, -1, 0, "", 0, NULL));
}

/* Both systems show a comment as HTML. What the staff wrote there stays, before ours or after it.
 */
static char *comment_for(const char *earlier, const Row *row) {
    const char *ours = strstr(earlier, OUR_COMMENT);
    g_autofree char *note = ours != NULL ? note_after(ours, row) : g_strdup("");
    GString *comment =
        g_string_new_len(earlier, ours != NULL ? ours - earlier : (gssize)strlen(earlier));

    g_string_truncate(comment, strlen(g_strchomp(comment->str)));
    g_string_append(comment, comment->len > 0 ? "\n" OUR_COMMENT : OUR_COMMENT);
    FOR_EACH (char, line, row->feedback) {
        g_string_append_printf(comment, "\n%s", line);
    }
    g_string_append_printf(comment, "\n" OUR_COMMENT_END "%s%s", note[0] != '\0' ? "\n" : "", note);

    g_string_replace(comment, "&", "&amp;", 0);
    g_string_replace(comment, "<", "&lt;", 0);
    g_string_replace(comment, "\n", " <br>", 0);
    return g_string_free(comment, FALSE);
}

static char *cell_to_upload(const Gradebook *book, const SheetRow *line, int column,
                            const char *value, const Row *row) {
    const char *text = sheet_cell(line, column);
    if (value == NULL || g_str_equal(text, "-")) {
        return g_strdup(column == book->column && value != NULL ? value : text);
    }
    if (column == book->column) {
        return g_strdup(value);
    }

    bool has_feedback = row != NULL && comment_column(book) >= 0;
    if (has_feedback && book->system == LAYOUT_BLACKBOARD && column == comment_column(book) + 1) {
        return g_strdup("SMART_TEXT");
    }
    g_autofree char *comment =
        has_feedback && column == comment_column(book) ? comment_for(text, row) : NULL;
    return sheet_inert(comment != NULL ? comment : text);
}

/* A NULL value copies the line, as for the header. */
static void append_line(GString *out, const Gradebook *book, const SheetRow *line,
                        const char *value, const Row *row) {
    const char *separator = "";

    for (int column = 0; column < (int)book->header->cells->len; column++) {
        if (is_uploaded(book, column)) {
            g_autofree char *cell = cell_to_upload(book, line, column, value, row);
            g_string_append(out, separator);
            sheet_append_quoted(out, cell);
            separator = book->system == LAYOUT_CANVAS && book->sheet->separator == ';' ? ";" : ",";
        }
    }
    g_string_append(out, "\r\n");
}

/* An import posts every cell that differs from the LMS's, so a stale or a blank one does harm. */
static GString *upload_sheet(const Filler *filler, GHashTable *values) {
    const Gradebook *book = filler->book;
    GString *out = g_string_new(NULL);

    append_line(out, book, book->header, NULL, NULL);
    if (book->points_row != NULL) {
        append_line(out, book, book->points_row, NULL, NULL);
    }
    FOR_EACH (GradebookLine, line, book->lines) {
        const char *value = g_hash_table_lookup(values, line->row);
        if (value != NULL) {
            append_line(out, book, line->row, value, first_claimant(filler, line));
        }
    }
    return out;
}

static void add_advice(const Filler *filler, guint filled) {
    const Gradebook *book = filler->book;
    g_autoptr(GPtrArray) lines = texts_new();

    double most = ((const GradebookLine *)g_ptr_array_index(book->lines, 0))->most;
    g_autofree char *scale = isnan(most)
                                 ? g_strdup("unscaled, as the sheet has no \"Points Possible\"")
                                 : g_strdup_printf("out of %g", most);
    texts_add(lines, "%u of %u lines filled in \"%s\", %s", filled, book->lines->len, book->title,
              scale);

    if (filler->gives_zeros && filler->matches->doubt != NULL) {
        texts_add(lines,
                  "check before you upload: nobody without a submission was given 0, because %s",
                  filler->matches->doubt);
    }
    if (book->system == LAYOUT_MOODLE) {
        texts_add(
            lines,
            "upload this before feedback.zip. For a second upload, tick \"Allow updating records "
            "that have been modified more recently in Moodle than in the spreadsheet\"");
    }
    if (book->system != LAYOUT_CANVAS && comment_column(book) < 0) {
        texts_add(lines, "the sheet has no column for feedback, so only scores are uploaded");
    }

    texts_add_all(lines, filler->matches->remarks);
    for (guint i = 0; i < lines->len; i++) {
        g_ptr_array_insert(filler->remarks, (int)i, g_strdup(g_ptr_array_index(lines, i)));
    }
}

GString *gradebook_fill(const GradebookRequest *request, const Matches *matches, int max_score,
                        json_t *sent, GPtrArray *remarks) {
    const Gradebook *book = request->gradebook;
    Filler filler = {book,    matches,           max_score, request->missing_is_zero,
                     remarks, request->replaces, sent};

    g_autoptr(GHashTable) values = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    FOR_EACH (GradebookLine, line, book->lines) {
        g_autofree char *value = value_for(&filler, line);
        if (value != NULL && take_cell(&filler, line, value)) {
            g_hash_table_insert(values, (SheetRow *)line->row, g_steal_pointer(&value));
        }
    }

    add_advice(&filler, g_hash_table_size(values));
    return upload_sheet(&filler, values);
}
