/* Whatever is read as a gradebook has lines, and a column within its header. */
#include "class/lms/gradebook.h"

#include "support/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(GBytes) source = g_bytes_new(data, size);
    Sheet *sheet = sheet_parse("fuzz.csv", source, NULL);
    g_autoptr(Gradebook) book =
        sheet != NULL ? gradebook_read(sheet, size % 2 ? "42" : NULL, NULL) : NULL;
    if (book != NULL) {
        g_assert_cmpuint(book->lines->len, >, 0);
        g_assert_cmpint(book->column, <, book->header->cells->len);
    }
    return 0;
}
