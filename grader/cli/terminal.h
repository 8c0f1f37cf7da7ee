/* Printing. Only this folder prints and exits. */
#pragma once

#include "base/error.h"

/* These print to standard output, and notice a full disk. */
bool cli_print(const char *text, GError **error);
bool cli_printf(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* As cli_print, and frees the text. */
bool cli_print_owned(char *text, GError **error);

bool cli_wants_colour(void);
void cli_warn(const GPtrArray *warnings);

/* A bar on standard error, if that is a terminal. */
void cli_show_progress(int done, int total, int seconds_left);
