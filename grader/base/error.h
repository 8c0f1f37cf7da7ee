/* base/ is what any program might need, and knows nothing of grading. Start here.
 *
 * This is the one way to report an error. A student's mistake is no error: it is a finding. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define PATHGRADE_ERROR g_quark_from_static_string("pathgrade")

typedef enum {
    ERROR_INPUT, /* bad usage or a bad course */
    ERROR_SYSTEM /* the grader or its machine failed */
} ErrorKind;

/* These set the error and yield NULL, which is also false, so that a caller can return them. */
#define fail_input(error, ...) (error_set(error, ERROR_INPUT, __VA_ARGS__), failed())
#define fail_system(error, ...) (error_set(error, ERROR_SYSTEM, __VA_ARGS__), failed())

void error_set(GError **error, ErrorKind kind, const char *format, ...) G_GNUC_PRINTF(3, 4);

static inline void *failed(void) {
    return NULL;
}
