/* GradebookRequest a gradebook must leave a sheet of the same shape, with only that column changed.
 */
#include "class/lms/gradebook.h"

#include "base/each.h"
#include "support/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(GBytes) source = g_bytes_new(data, size);
    Sheet *sheet = sheet_parse("fuzz.csv", source, NULL);
    g_autoptr(Gradebook) book =
        sheet != NULL ? gradebook_read(sheet, size % 2 ? "42" : NULL, NULL) : NULL;
    if (book == NULL) {
        return 0;
    }
    g_autoptr(GHashTable) values = g_hash_table_new(NULL, NULL);
    FOR_EACH (GradebookLine, line, book->lines) {
        g_hash_table_insert(values, (SheetRow *)line->row, "7");
    }
    g_autoptr(GBytes) filled =
        g_string_free_to_bytes(sheet_with_column(sheet, book->column, values));
    g_autoptr(Sheet) again = sheet_parse("again.csv", filled, NULL);
    if (again == NULL || again->separator != sheet->separator) {
        return 0; /* The old value held the separators that decided. */
    }
    g_assert_cmpuint(again->rows->len, ==, sheet->rows->len);
    for (guint i = 0; i < sheet->rows->len; i++) {
        const SheetRow *row = g_ptr_array_index(sheet->rows, i);
        for (int column = 0; column <= MAX(book->column, (int)row->cells->len); column++) {
            bool changed = column == book->column && g_hash_table_contains(values, row);
            g_assert_cmpstr(sheet_cell(g_ptr_array_index(again->rows, i), column), ==,
                            changed ? "7" : sheet_cell(row, column));
        }
    }
    return 0;
}
