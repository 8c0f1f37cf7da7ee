#include "class/lms/gradebook.h"

#include "base/text.h"
#include "class/students.h"

#include <math.h>
#include <string.h>

static const char *const OTHER_IDS[] = {"SIS User ID",   "SIS Login ID", "Integration ID",
                                        "Email address", "ID number",    "Username",
                                        "Student ID",    "OrgDefinedId", "Email"};

/* "TITLE (ID)" in Canvas, and "TITLE [Total Pts: 10 Score] |ID" in Blackboard, but for its totals.
 */
#define CANVAS_TITLE "^(.*?) *\\((\\d+)\\)$"
#define BLACKBOARD_TITLE "^(.*?) *\\[Total Pts: *\\d[^\\]]*\\] *\\|(\\d+)$"

#define BRIGHTSPACE_TITLE "^(.*?) *Points Grade *<Numeric MaxPoints: *([\\d.,]+)"

typedef struct {
    Gradebook *book;
    const SheetRow *header;
    guint first; /* the index of the row after the header */
    int id_column;
    int name_column;
} Reader;

#define fail_at(reader, row, error, format, ...)                                                   \
    fail_input(error, "%s:%d: " format, (reader)->book->sheet->name, (row)->line, ##__VA_ARGS__)

static bool is_blackboard_header(const SheetRow *row) {
    for (int column = 0; column < (int)row->cells->len; column++) {
        g_auto(GStrv) title = text_match(BLACKBOARD_TITLE, sheet_cell(row, column));
        if (title != NULL) {
            return sheet_column(row, "Username") >= 0;
        }
    }
    return false;
}

static bool has_logins(const Reader *reader) {
    return reader->book->system == LAYOUT_BLACKBOARD || reader->book->system == LAYOUT_BRIGHTSPACE;
}

/* Brightspace begins an id with "#". */
static char *folded_id(const char *id) {
    return identity_folded(id + (id[0] == '#'));
}

static bool is_canvas(const Reader *reader) {
    return reader->book->system == LAYOUT_CANVAS;
}

/* Rows above the header, such as a title, are passed over. Moodle's headers are in the user's
 * language, so the column that the instructor names may be all that marks one. */
static bool find_header(Reader *reader, const char *wanted, GError **error) {
    const Sheet *sheet = reader->book->sheet;
    FOR_EACH (SheetRow, row, sheet->rows) {
        int student = MAX(sheet_column(row, "Student"), sheet_column(row, "LastName"));
        int identifier = sheet_column(row, "Identifier");
        reader->first++;
        reader->book->header = reader->header = row;
        if (student >= 0 && sheet_column(row, "ID") >= 0) {
            reader->book->system = LAYOUT_CANVAS;
            reader->id_column = sheet_column(row, "ID");
            reader->name_column = student;
            return true;
        }
        if (sheet_column(row, "End-of-Line Indicator") >= 0) {
            int number = sheet_column(row, "OrgDefinedId");
            reader->book->system = LAYOUT_BRIGHTSPACE;
            reader->id_column =
                sheet_column(row, "Username") >= 0 ? sheet_column(row, "Username") : number;
            reader->name_column = sheet_column(row, "Last Name");
            return true;
        }
        if (is_blackboard_header(row)) {
            reader->book->system = LAYOUT_BLACKBOARD;
            reader->id_column = sheet_column(row, "Username");
            reader->name_column = sheet_column(row, "Last Name");
            return true;
        }

        reader->book->system = LAYOUT_MOODLE;
        reader->id_column = MAX(identifier, 0);
        reader->name_column = MAX(sheet_column(row, "Full name"), identifier < 0 ? 1 : -1);
        if (identifier >= 0 || (wanted != NULL && sheet_column(row, wanted) > 0)) {
            return true;
        }
    }

    return fail_input(error,
                      "%s:1: no row has Canvas's headers (Student, ID), Moodle's (Identifier), "
                      "Brightspace's (End-of-Line Indicator) or "
                      "Blackboard's (Username, and a column with its points and id). "
                      "For a Moodle sheet in another language, name its grade column with --column",
                      sheet->name);
}

static bool is_meant(const Gradebook *book, const char *header, const char *wanted) {
    const char *usual = book->system == LAYOUT_BLACKBOARD ? BLACKBOARD_TITLE : CANVAS_TITLE;
    g_auto(GStrv) parts =
        text_match(book->system == LAYOUT_BRIGHTSPACE ? BRIGHTSPACE_TITLE : usual, header);
    if (wanted == NULL) {
        return parts != NULL;
    }
    return text_same_name(header, wanted) ||
           (parts != NULL && (text_same_name(parts[1], wanted) || g_str_equal(parts[2], wanted)));
}

static bool find_column(Reader *reader, const char *wanted, GError **error) {
    Gradebook *book = reader->book;
    g_autoptr(GString) choices = g_string_new(NULL);
    int count = 0;
    wanted = wanted == NULL && book->system == LAYOUT_MOODLE ? "Grade" : wanted;
    for (int column = 0; column < (int)reader->header->cells->len; column++) {
        const char *header = sheet_cell(reader->header, column);
        if (is_meant(book, header, wanted) && column != reader->id_column &&
            column != reader->name_column) {
            book->column = column;
            count++;
        }
        if (book->system == LAYOUT_MOODLE || is_meant(book, header, NULL)) {
            g_string_append_printf(choices, "%s\"%s\"", choices->len > 0 ? ", " : "", header);
        }
    }

    book->title = text_safe_line(sheet_cell(reader->header, book->column));
    return count == 1 || fail_at(reader, reader->header, error,
                                 "%s column could take the scores. Choose with --column from: %s",
                                 count == 0 ? "no" : "more than one",
                                 choices->len > 0 ? choices->str : "(there is no assignment)");
}

/* The last comma or point is the decimal mark, unless three digits follow the only one. */
static bool read_most(const Reader *reader, const SheetRow *row, const char *text, double *most,
                      GError **error) {
    g_auto(GStrv) parts =
        text_match("^(\\d+|\\d{1,3}(?:[.,' ]\\d{3})+(?=[.,]))(?:[.,](\\d{1,2}|\\d{4,}))?$", text);
    g_autoptr(GString) digits = g_string_new(NULL);

    for (const char *at = parts != NULL ? parts[1] : ""; *at != '\0'; at++) {
        g_string_append_len(digits, at, g_ascii_isdigit(*at));
    }

    g_string_append_printf(digits, ".%s", parts != NULL ? parts[2] : "");
    return (parts != NULL && text_to_number(digits->str, most) && *most > 0) ||
           fail_at(reader, row, error,
                   "the maximum of \"%s\" must be a plain number above 0, such as 100.00, and is "
                   "\"%.40s\"",
                   reader->book->title, text);
}

static void line_free(void *data) {
    GradebookLine *line = data;
    g_free(line->label);
    g_free(line->id);
    g_free(line->name);
    g_free(line->person);
    g_ptr_array_unref(line->others);
    g_free(line);
}

static bool check_row(const Reader *reader, const SheetRow *row, GError **error) {
    for (int column = (int)reader->header->cells->len; column < (int)row->cells->len; column++) {
        if (sheet_cell(row, column)[0] != '\0') {
            return fail_at(
                reader, row, error,
                "this row has more cells than the header, so its columns cannot be trusted");
        }
    }

    const char *id = sheet_cell(row, reader->id_column);
    g_auto(GStrv) mangled = text_match("^\\d[.,]?\\d*e\\+\\d+$", id);
    g_auto(GStrv) sound =
        text_match(is_canvas(reader) ? "^(\\d+([.,]0*)?)?$" : "^(\\D*\\d+)?$", id);

    if (mangled != NULL) {
        return fail_at(reader, row, error,
                       "a spreadsheet has turned the id into %s. Export the sheet again", id);
    }
    return sound != NULL || has_logins(reader) ||
           fail_at(reader, row, error, "\"%.60s\" is not a student's id", id);
}

static const char *cell_under(const Reader *reader, const SheetRow *row, const char *title) {
    return sheet_cell(row, sheet_column(reader->header, title));
}

/* Moodle numbers its participants anew for each assignment. */
static char *person_of(const Reader *reader, const GradebookLine *line) {
    const char *const titles[] = {"Email address", "Username", "ID number"};
    if (reader->book->system != LAYOUT_MOODLE) {
        return g_strdup(line->id);
    }

    for (size_t i = 0; i < G_N_ELEMENTS(titles); i++) {
        if (cell_under(reader, line->row, titles[i])[0] != '\0') {
            return g_strdup(cell_under(reader, line->row, titles[i]));
        }
    }
    return g_strdup(line->name[0] != '\0' ? line->name : line->label);
}

static GradebookLine *add_line(const Reader *reader, const SheetRow *row) {
    const char *id = sheet_cell(row, reader->id_column);
    const char *first_name =
        cell_under(reader, row, is_canvas(reader) ? "FirstName" : "First Name");
    bool is_number = !has_logins(reader);

    GradebookLine *line = g_new(GradebookLine, 1);
    *line =
        (GradebookLine){.row = row,
                        .name = g_strconcat(sheet_cell(row, reader->name_column),
                                            first_name[0] != '\0' ? ", " : "", first_name, NULL),
                        .id = folded_id(id + (is_number ? strcspn(id, G_CSET_DIGITS) : 0)),
                        .others = texts_new(),
                        .group = cell_under(reader, row, "Group"),
                        .submitted = cell_under(reader, row, "Last modified (submission)"),
                        .status = cell_under(reader, row, "Status"),
                        .most = NAN};
    g_autofree char *label = g_strdup_printf("%s (%s)", line->name, id);
    line->label = text_safe_line(label);
    line->person = person_of(reader, line);

    for (size_t i = 0; i < G_N_ELEMENTS(OTHER_IDS); i++) {
        g_ptr_array_add(line->others, folded_id(cell_under(reader, row, OTHER_IDS[i])));
    }
    g_ptr_array_add(reader->book->lines, line);
    return line;
}

static bool has_any_id(const Reader *reader, const SheetRow *row) {
    bool has = sheet_cell(row, reader->id_column)[0] != '\0';
    for (size_t i = 0; i < G_N_ELEMENTS(OTHER_IDS); i++) {
        has |= sheet_cell(row, sheet_column(reader->header, OTHER_IDS[i]))[0] != '\0';
    }
    return has;
}

static bool read_lines(const Reader *reader, GError **error) {
    Gradebook *book = reader->book;
    int most_column = sheet_column(reader->header, "Maximum Grade");
    most_column = most_column >= 0 ? most_column : book->column + 1;

    double shared_most = NAN;
    g_auto(GStrv) in_title =
        text_match("(?:\\[Total Pts|<Numeric MaxPoints): *([\\d.,]+) *(percent)?",
                   sheet_cell(reader->header, book->column));
    if (in_title != NULL && in_title[2][0] != '\0') {
        return fail_at(
            reader, reader->header, error,
            "\"%s\" is shown as a Percentage, so Blackboard may take points for percentages. Set "
            "the column's primary display to Score, and export it again",
            book->title);
    }
    if (in_title != NULL && !read_most(reader, reader->header, in_title[1], &shared_most, error)) {
        return false;
    }

    for (guint i = reader->first; i < book->sheet->rows->len; i++) {
        const SheetRow *row = g_ptr_array_index(book->sheet->rows, i);
        g_auto(GStrv) points =
            text_match("points.{0,3}possible", sheet_cell(row, reader->name_column));
        bool gives_points = is_canvas(reader) && points != NULL && !has_any_id(reader, row);
        if (!gives_points && !has_any_id(reader, row)) {
            continue;
        }

        book->points_row = gives_points ? row : book->points_row;
        double *most = gives_points ? &shared_most : &add_line(reader, row)->most;
        bool states_most = gives_points || book->system == LAYOUT_MOODLE;
        if (!check_row(reader, row, error) ||
            (states_most &&
             !read_most(reader, row, sheet_cell(row, gives_points ? book->column : most_column),
                        most, error))) {
            return false;
        }
    }

    FOR_EACH (GradebookLine, line, book->lines) {
        line->most = book->system == LAYOUT_MOODLE ? line->most : shared_most;
    }
    book->has_names = reader->name_column >= 0;
    return book->lines->len > 0 ||
           fail_at(reader, reader->header, error, "no student follows the header");
}

/* As the sheet's own numbers are written. With none to go by, semicolons mean decimal commas. */
static bool uses_decimal_comma(const Reader *reader) {
    const Sheet *sheet = reader->book->sheet;
    for (guint i = reader->first; i < sheet->rows->len; i++) {
        const SheetRow *row = g_ptr_array_index(sheet->rows, i);
        for (int column = reader->book->column; column < (int)row->cells->len; column++) {
            const char *text = sheet_cell(row, column);
            size_t whole = strspn(text, G_CSET_DIGITS);
            bool has_mark = whole > 0 && (text[whole] == ',' || text[whole] == '.');
            size_t fraction = has_mark ? strspn(text + whole + 1, G_CSET_DIGITS) : 0;
            if (fraction > 0 && fraction != 3 && text[whole + 1 + fraction] == '\0') {
                return text[whole] == ',';
            }
        }
    }

    return sheet->separator == ';';
}

Gradebook *gradebook_read(Sheet *sheet, const char *column, GError **error) {
    g_autoptr(Gradebook) book = g_new0(Gradebook, 1);
    book->sheet = sheet;
    book->lines = g_ptr_array_new_with_free_func(line_free);

    Reader reader = {.book = book};
    if (!find_header(&reader, column, error) || !find_column(&reader, column, error) ||
        !read_lines(&reader, error)) {
        return NULL;
    }

    book->decimal_comma = uses_decimal_comma(&reader);
    return g_steal_pointer(&book);
}

void gradebook_free(Gradebook *book) {
    sheet_free(book->sheet);
    g_free(book->title);
    g_ptr_array_unref(book->lines);
    g_free(book);
}

bool gradebook_shows_work(const GradebookLine *line) {
    g_auto(GStrv) shows = text_match("^(submitted|draft)", line->status);
    return shows != NULL;
}
