#include "report/checks.h"
#include "report/formats.h"
#include "report/text_parts.h"

/* Version 13, because prove fails a stream that says 14. The student's text is only in comments. */
char *render_tap(const Result *result, bool colour G_GNUC_UNUSED) {
    g_autoptr(GPtrArray) checks = checks_of(result);
    g_autofree char *score = score_as_text(result);
    GString *out = g_string_new(NULL);
    g_string_append_printf(out, "TAP version 13\n1..%u\n", checks->len);
    int number = 0;
    FOR_EACH (Check, check, checks) {
        bool failed = check->status == CHECKED_FAILED || check->status == CHECKED_ERROR;
        g_string_append_printf(out, "%s %d - %s: %s", failed ? "not ok" : "ok", ++number,
                               check->suite, check->name);
        if (check->status == CHECKED_SKIPPED) {
            g_string_append_printf(out, " # SKIP %s", check->message);
        }
        g_string_append_c(out, '\n');

        text_append_indented(out, "# ", failed ? check->message : "");
        text_append_indented(out, "# ", check->detail);
    }
    text_append_indented(out, "# ", score);
    return g_string_free(out, FALSE);
}
