#include "cli/terminal.h"

#include "base/text.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

enum { BAR_COLUMNS = 30 };

bool cli_print(const char *text, GError **error) {
    /* A reader that has seen enough, such as head, is no failure. */
    return (fputs(text, stdout) >= 0 && fflush(stdout) == 0) || errno == EPIPE ||
           fail_system(error, "cannot write the output: %s", g_strerror(errno));
}

bool cli_print_owned(char *text, GError **error) {
    g_autofree char *owned = text;
    return cli_print(owned, error);
}

bool cli_printf(GError **error, const char *format, ...) {
    char *text = TEXT_FROM_ARGUMENTS(format);
    return cli_print_owned(text, error);
}

bool cli_wants_colour(void) {
    const char *refused = g_getenv("NO_COLOR");
    return isatty(STDOUT_FILENO) && (refused == NULL || refused[0] == '\0') &&
           g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

void cli_warn(const GPtrArray *warnings) {
    FOR_EACH (char, warning, warnings) {
        (void)fprintf(stderr, "pathgrade: warning: %s\n", warning);
    }
}

void cli_show_progress(int done, int total, int seconds_left) {
    if (!isatty(STDERR_FILENO)) {
        return;
    }
    if (done >= total) {
        (void)fprintf(stderr, "\r%76s\r", "");
        return;
    }

    g_autofree char *bar = g_strnfill((gsize)(BAR_COLUMNS * done / total), '#');
    g_autofree char *left =
        seconds_left < 0 ? g_strdup("")
                         : g_strdup_printf(", %d:%02d left", seconds_left / 60, seconds_left % 60);
    (void)fprintf(stderr, "\rgrading [%-*s] %d of %d%-16s", BAR_COLUMNS, bar, done, total, left);
}
