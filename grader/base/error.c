#include "base/error.h"

void error_set(GError **error, ErrorKind kind, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(PATHGRADE_ERROR, (int)kind, format, arguments));
    va_end(arguments);
}
