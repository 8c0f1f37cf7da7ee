#include "class/by_hand.h"

#include "base/each.h"
#include "base/error.h"
#include "base/sheet.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

typedef struct {
    const Sheet *sheet;
    const SheetRow *header;
    const Course *course;
    GHashTable *by_name;
} Reader;

static bool find_header(Reader *reader, guint *first, GError **error) {
    const Sheet *sheet = reader->sheet;
    while (*first < sheet->rows->len && reader->header == NULL) {
        const SheetRow *row = g_ptr_array_index(sheet->rows, (*first)++);
        reader->header = sheet_column(row, "student") >= 0 ? row : NULL;
    }
    if (reader->header == NULL) {
        return fail_input(error, "%s:1: no row has the header \"student\"", sheet->name);
    }

    FOR_EACH (HandItem, item, reader->course->by_hand) {
        int count = 0;
        for (int column = 0; column < (int)reader->header->cells->len; column++) {
            count += text_same_name(sheet_cell(reader->header, column), item->name);
        }
        if (count != 1) {
            return fail_input(error, "%s:%d: the header needs one column called \"%s\"",
                              sheet->name, reader->header->line, item->name);
        }
    }
    return true;
}

static bool read_mark(const char *text, const HandItem *item, const char *place, double *mark,
                      GError **error) {
    g_autofree char *dotted = g_strdelimit(g_strdup(text), ",", '.');
    *mark = NAN;

    return text[0] == '\0' ||
           (text_to_number(dotted, mark) && *mark >= 0 && *mark <= item->points) ||
           fail_input(error, "%s: %s takes a number from 0 to %d, not \"%.40s\"", place, item->name,
                      item->points, text);
}

static bool read_line(const Reader *reader, const SheetRow *line, GPtrArray *remarks,
                      GError **error) {
    const GPtrArray *items = reader->course->by_hand;
    g_autofree char *place = g_strdup_printf("%s:%d", reader->sheet->name, line->line);
    if (sheet_cell(line, (int)reader->header->cells->len)[0] != '\0') {
        return fail_input(
            error, "%s: this row has more cells than the header, so its columns cannot be trusted",
            place);
    }

    /* We put a quote before a name that looks like a formula. */
    const char *name = sheet_cell(line, sheet_column(reader->header, "student"));
    name += name[0] == '\'' && name[1] != '\0' && strchr("=+-@", name[1]) != NULL;

    g_autoptr(GError) cause = NULL;
    Row *row = row_named(reader->by_name, name, place, &cause);
    if (row == NULL) {
        texts_add(remarks, "%s: nobody in this download is \"%s\", so the line was not used", place,
                  name);
        return cause == NULL || fail_input(error, "%s", cause->message);
    }
    if (row->by_hand != NULL) {
        return fail_input(error, "%s: %s has a line already", place, row->student->label);
    }

    row->by_hand = g_new(double, items->len);
    for (guint i = 0; i < items->len; i++) {
        const HandItem *item = g_ptr_array_index(items, i);
        if (!read_mark(sheet_cell(line, sheet_column(reader->header, item->name)), item, place,
                       &row->by_hand[i], error)) {
            return false;
        }
    }

    const char *comment = sheet_cell(line, sheet_column(reader->header, "comment"));
    if (comment[0] != '\0') {
        texts_add(row->recorded.comments, "%s", comment);
    }
    return true;
}

bool by_hand_read(const char *path, const Course *course, const GPtrArray *rows, GPtrArray *remarks,
                  GError **error) {
    g_autoptr(Sheet) sheet = sheet_load(path, error);
    g_autoptr(GHashTable) by_name = rows_by_name(rows);
    Reader reader = {.sheet = sheet, .course = course, .by_name = by_name};

    guint first = 0;
    bool read = sheet != NULL && find_header(&reader, &first, error);
    for (guint i = first; read && i < sheet->rows->len; i++) {
        read = read_line(&reader, g_ptr_array_index(sheet->rows, i), remarks, error);
    }
    return read;
}

char *by_hand_blank_sheet(const Course *course, const GPtrArray *rows) {
    GString *out = g_string_new("student");
    FOR_EACH (HandItem, item, course->by_hand) {
        g_string_append_printf(out, ",%s", item->name);
    }
    g_string_append(out, ",comment\n");

    g_autofree char *blanks = g_strnfill(course->by_hand->len + 1, ',');
    FOR_EACH (Row, row, rows) {
        sheet_append_text(out, row->student->label);
        g_string_append_printf(out, "%s\n", blanks);
    }
    return g_string_free(out, FALSE);
}
