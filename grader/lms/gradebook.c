#include "lms/gradebook.h"

#include "base/text.h"
#include "model/class.h"

#include <math.h>

static const char *const OTHER_IDS[] = {"SIS User ID",   "SIS Login ID", "Integration ID",
                                        "Email address", "ID number",    "Username"};

typedef struct {
    Gradebook *book;
    const SheetRow *header;
    guint first; /* the index of the row after the header */
    int id_column;
    int name_column;
} Reader;

#define fail_at(reader, row, error, format, ...)                                                   \
    fail_input(error, "%s:%d: " format, (reader)->book->sheet->name, (row)->line, ##__VA_ARGS__)

static int column_named(const SheetRow *header, const char *title) {
    for (int column = 0; column < (int)header->cells->len; column++) {
        if (text_same_name(sheet_cell(header, column), title)) {
            return column;
        }
    }
    return -1;
}

/* Rows above the header, such as a title, are passed over. Moodle's headers are in the user's
 * language, so the column that the instructor names may be all that marks one. */
static bool find_header(Reader *reader, const char *wanted, GError **error) {
    const Sheet *sheet = reader->book->sheet;
    FOR_EACH (SheetRow, row, sheet->rows) {
        int student = MAX(column_named(row, "Student"), column_named(row, "LastName"));
        int identifier = column_named(row, "Identifier");
        reader->first++;
        reader->header = row;
        reader->book->is_canvas = student >= 0 && column_named(row, "ID") >= 0;
        if (reader->book->is_canvas) {
            reader->id_column = column_named(row, "ID");
            reader->name_column = student;
        } else {
            reader->id_column = MAX(identifier, 0);
            reader->name_column = MAX(column_named(row, "Full name"), identifier < 0 ? 1 : -1);
        }
        if (reader->book->is_canvas || identifier >= 0 ||
            (wanted != NULL && column_named(row, wanted) > 0)) {
            return true;
        }
    }

    return fail_input(error,
                      "%s:1: no row has Canvas's headers (Student, ID) or Moodle's (Identifier). "
                      "For a Moodle sheet in another language, name its grade column with --column",
                      sheet->name);
}

/* An assignment's header is "TITLE (ID)". */
static bool is_meant(const char *header, const char *wanted) {
    g_auto(GStrv) parts = text_match("^(.*?) *\\((\\d+)\\)$", header);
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
    wanted = wanted == NULL && !book->is_canvas ? "Grade" : wanted;
    for (int column = 0; column < (int)reader->header->cells->len; column++) {
        const char *header = sheet_cell(reader->header, column);
        if (is_meant(header, wanted) && column != reader->id_column &&
            column != reader->name_column) {
            book->column = column;
            count++;
        }
        if (!book->is_canvas || is_meant(header, NULL)) {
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
static bool read_most(const Reader *reader, const SheetRow *row, int column, double *most,
                      GError **error) {
    const char *text = sheet_cell(row, column);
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
    g_free(line->group);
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
        text_match(reader->book->is_canvas ? "^(\\d+([.,]0*)?)?$" : "^(\\D*\\d+)?$", id);

    if (mangled != NULL) {
        return fail_at(reader, row, error,
                       "a spreadsheet has turned the id into %s. Export the sheet again", id);
    }
    return sound != NULL || fail_at(reader, row, error, "\"%.60s\" is not a student's id", id);
}

static GradebookLine *add_line(const Reader *reader, const SheetRow *row) {
    const char *id = sheet_cell(row, reader->id_column);
    g_autofree char *label = g_strdup_printf("%s (%s)", sheet_cell(row, reader->name_column), id);
    GradebookLine *line = g_new(GradebookLine, 1);
    *line = (GradebookLine){row,
                            text_safe_line(label),
                            identity_folded(id + strcspn(id, G_CSET_DIGITS)),
                            texts_new(),
                            identity_folded(sheet_cell(row, column_named(reader->header, "Group"))),
                            NAN};

    for (size_t i = 0; i < G_N_ELEMENTS(OTHER_IDS); i++) {
        g_ptr_array_add(line->others, identity_folded(sheet_cell(
                                          row, column_named(reader->header, OTHER_IDS[i]))));
    }

    g_ptr_array_add(reader->book->lines, line);
    return line;
}

static bool has_any_id(const Reader *reader, const SheetRow *row) {
    bool has = sheet_cell(row, reader->id_column)[0] != '\0';
    for (size_t i = 0; i < G_N_ELEMENTS(OTHER_IDS); i++) {
        has |= sheet_cell(row, column_named(reader->header, OTHER_IDS[i]))[0] != '\0';
    }
    return has;
}

static bool read_lines(const Reader *reader, GError **error) {
    Gradebook *book = reader->book;
    int most_column = column_named(reader->header, "Maximum Grade");
    most_column = most_column >= 0 ? most_column : book->column + 1;

    double shared_most = NAN;
    for (guint i = reader->first; i < book->sheet->rows->len; i++) {
        const SheetRow *row = g_ptr_array_index(book->sheet->rows, i);
        g_auto(GStrv) points =
            text_match("points.{0,3}possible", sheet_cell(row, reader->name_column));
        bool gives_points = book->is_canvas && points != NULL && !has_any_id(reader, row);

        if (!gives_points && !has_any_id(reader, row)) {
            continue;
        }

        double *most = gives_points ? &shared_most : &add_line(reader, row)->most;
        if (!check_row(reader, row, error) ||
            ((gives_points || !book->is_canvas) &&
             !read_most(reader, row, gives_points ? book->column : most_column, most, error))) {
            return false;
        }
    }

    FOR_EACH (GradebookLine, line, book->lines) {
        line->most = book->is_canvas ? shared_most : line->most;
    }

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
