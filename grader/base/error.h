/* The two ways in which pathgrade stops. A student's mistake is neither: it is a finding. */
#ifndef BASE_ERROR_H
#define BASE_ERROR_H

#include <glib.h>
#include <stdbool.h>

#define PATHGRADE_ERROR g_quark_from_static_string("pathgrade")

typedef enum {
    ERROR_INPUT, /* bad usage or a bad course */
    ERROR_SYSTEM /* the grader or its machine failed */
} ErrorKind;

void error_set(GError **error, ErrorKind kind, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* These set the error and yield false, so that a caller can return them. */
#define fail_input(error, ...) (error_set(error, ERROR_INPUT, __VA_ARGS__), (bool)false)
#define fail_system(error, ...) (error_set(error, ERROR_SYSTEM, __VA_ARGS__), (bool)false)

#endif
