#include "base/sheet.h"

#include "base/file.h"
#include "base/text.h"

#include <csv.h>
#include <string.h>

/* libcsv is fed one byte at a time, so each callback knows the offset that it is called at. */
typedef struct {
    Sheet *sheet;
    SheetRow *row;
    guint begin;
    guint offset;
    int line;
    int cell_count;
    bool any_text;
} Reader;

static void row_free(void *row) {
    g_array_unref(((SheetRow *)row)->cells);
    g_free(row);
}

static void open_row(Reader *reader) {
    reader->row = g_new(SheetRow, 1);
    *reader->row = (SheetRow){reader->line, g_array_new(FALSE, FALSE, sizeof(SheetCell))};
    reader->any_text = false;
}

static void end_cell(void *bytes, size_t size, void *data) {
    Reader *reader = data;
    char *text =
        g_string_chunk_insert_len(reader->sheet->texts, size > 0 ? bytes : "", (gssize)size);
    SheetCell cell = {g_strstrip(text), reader->begin, reader->offset};

    g_array_append_val(reader->row->cells, cell);
    reader->begin = reader->offset + 1;
    reader->any_text |= text[0] != '\0';
    reader->cell_count++;
}

static void end_row(int terminator G_GNUC_UNUSED, void *data) {
    Reader *reader = data;
    if (reader->any_text) {
        g_ptr_array_add(reader->sheet->rows, reader->row);
        open_row(reader);
    } else {
        g_array_set_size(reader->row->cells, 0);
        reader->row->line = reader->line;
    }
    reader->begin = reader->offset + 1;
}

/* Names such as "Doe, Jane" split many rows in two, so the width counts as well as the rows. */
static long regularity(const char *bytes, size_t size, char separator) {
    long total = 0;
    long count = 0;
    long count_before = 0;
    bool quoted = false;

    for (size_t i = 0; i <= size; i++) {
        quoted ^= i < size && bytes[i] == '"';
        if (i < size && (quoted || (bytes[i] != '\n' && bytes[i] != '\r'))) {
            count += !quoted && bytes[i] == separator;
        } else if (count > 0) {
            total += count == count_before ? 2 * count : 1;
            count_before = count;
            count = 0;
        }
    }

    return total;
}

static char choose_separator(const char *bytes, size_t size) {
    char best = ',';
    for (const char *other = SHEET_SEPARATORS; *other != '\0'; other++) {
        if (regularity(bytes, size, *other) > regularity(bytes, size, best)) {
            best = *other;
        }
    }
    return best;
}

static bool read_rows(Reader *reader, const char *bytes, size_t size, GError **error) {
    const char *name = reader->sheet->name;
    struct csv_parser parser;
    csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL);
    csv_set_delim(&parser, (unsigned char)reader->sheet->separator);

    bool sound = true;
    for (; sound && reader->offset < size && reader->cell_count <= SHEET_MOST_CELLS;
         reader->offset++) {
        const char *at = bytes + reader->offset;
        reader->line +=
            *at == '\n' || (*at == '\r' && (reader->offset + 1 == size || at[1] != '\n'));
        sound = csv_parse(&parser, at, 1, end_cell, end_row, reader) == 1;
    }

    sound = sound && csv_fini(&parser, end_cell, end_row, reader) == 0;
    csv_free(&parser);
    if (reader->cell_count > SHEET_MOST_CELLS) {
        return fail_input(error, "%s:%d: the sheet has more than %d cells", name, reader->line,
                          SHEET_MOST_CELLS);
    }

    return sound || fail_input(error, "%s:%d: the quotation marks in this row do not pair up", name,
                               reader->row->line);
}

/* By the byte-order mark. */
static const char *encoding_of(GBytes *file) {
    const char *bytes = g_bytes_get_size(file) >= 2 ? g_bytes_get_data(file, NULL) : "--";
    if (memcmp(bytes, "\xff\xfe", 2) == 0) {
        return "UTF-16LE";
    }
    return memcmp(bytes, "\xfe\xff", 2) == 0 ? "UTF-16BE" : NULL;
}

static GBytes *recoded(const char *bytes, size_t size, const char *to, const char *from) {
    char *text = g_convert(bytes, (gssize)size, to, from, NULL, &size, NULL);
    return text != NULL ? g_bytes_new_take(text, size) : NULL;
}

Sheet *sheet_parse(const char *name, GBytes *file, GError **error) {
    const char *encoding = encoding_of(file);
    g_autoptr(GBytes) source = encoding != NULL ? recoded(g_bytes_get_data(file, NULL),
                                                          g_bytes_get_size(file), "UTF-8", encoding)
                                                : g_bytes_ref(file);

    size_t size = 0;
    const char *bytes = source != NULL ? g_bytes_get_data(source, &size) : NULL;
    if (source == NULL || (size > 0 && memchr(bytes, '\0', size) != NULL)) {
        return fail_input(
            error, "%s:1: this is not plain text, but perhaps a workbook. Save it as \"CSV UTF-8\"",
            name);
    }

    g_autoptr(Sheet) sheet = g_new(Sheet, 1);
    *sheet = (Sheet){g_strdup(name),
                     g_bytes_ref(source),
                     encoding,
                     choose_separator(bytes, size),
                     g_ptr_array_new_with_free_func(row_free),
                     g_string_chunk_new(4096)};

    guint first = size >= 3 && memcmp(bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    Reader reader = {.sheet = sheet, .begin = first, .offset = first, .line = 1};
    open_row(&reader);

    bool read = read_rows(&reader, bytes, size, error);
    row_free(reader.row);
    return read ? g_steal_pointer(&sheet) : NULL;
}

Sheet *sheet_load(const char *path, GError **error) {
    g_autoptr(GBytes) source = file_read(path, SHEET_MOST_BYTES, LINKS_FOLLOWED, error);
    return source != NULL ? sheet_parse(path, source, error) : NULL;
}

void sheet_free(Sheet *sheet) {
    g_free(sheet->name);
    g_bytes_unref(sheet->source);
    g_ptr_array_unref(sheet->rows);
    g_string_chunk_free(sheet->texts);
    g_free(sheet);
}

const char *sheet_cell(const SheetRow *row, int column) {
    bool exists = column >= 0 && column < (int)row->cells->len;
    return exists ? g_array_index(row->cells, SheetCell, column).text : "";
}

static void append_cell(GString *out, const char *text, bool quoted) {
    size_t start = out->len;
    if (quoted) {
        g_string_set_size(out, start + csv_write(NULL, 0, text, strlen(text)));
        csv_write(out->str + start, out->len - start, text, strlen(text));
    } else {
        g_string_append(out, text);
    }
}

int sheet_column(const SheetRow *header, const char *title) {
    for (int column = 0; column < (int)header->cells->len; column++) {
        if (text_same_name(sheet_cell(header, column), title)) {
            return column;
        }
    }
    return -1;
}

void sheet_append_quoted(GString *out, const char *text) {
    append_cell(out, text, true);
}

char *sheet_inert(const char *text) {
    const char *first = text + strspn(text, " ");
    bool looks_like_formula = *first != '\0' && strchr("=+-@\t\r", *first) != NULL;
    return g_strconcat(looks_like_formula ? "'" : "", text, NULL);
}

void sheet_append_text(GString *out, const char *text) {
    g_autofree char *inert = sheet_inert(text);
    append_cell(out, inert, strpbrk(inert, SHEET_SEPARATORS "\"\r\n") != NULL);
}
