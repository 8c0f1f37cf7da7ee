/* report/ turns a Result into text. Start here.
 *
 * Each renderer below gives one format. It reads only the Result and its course, and runs nothing,
 * so a stored result can be rendered again at any time. */
#pragma once

#include "model/result.h"

typedef struct {
    const char *name;
    char *(*render)(const Result *result, bool colour);
    bool needs_replays;
} Format;

/* Their names, for --help. */
char *format_list(void);

/* The error suggests the nearest name. */
const Format *format_find(const char *name, GError **error);

char *render_text(const Result *result, bool colour);
char *render_json(const Result *result, bool colour);

char *render_html(const Result *result, bool colour);
char *render_github(const Result *result, bool colour);
char *render_junit(const Result *result, bool colour);
char *render_tap(const Result *result, bool colour);
char *render_markdown(const Result *result, bool colour);
char *render_gradescope(const Result *result, bool colour);
char *render_autolab(const Result *result, bool colour);
char *render_prairielearn(const Result *result, bool colour);
char *render_classroom50(const Result *result, bool colour);

char *render_checklist(const GPtrArray *checklist, bool colour);
