/* The renderers. Each turns the same result into one format. */
#ifndef REPORT_FORMATS_H
#define REPORT_FORMATS_H

#include "model/checklist.h"
#include "model/comparison.h"
#include "model/result.h"

typedef struct {
    const char *name;
    char *(*render)(const Result *result, bool colour);
} Format;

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

char *render_comparison(const Comparison *comparison, bool colour);
char *render_comparison_json(const Comparison *comparison);

/* A scenario's problem, then a run on it as it stood after `steps` visits. */
char *render_film(const Film *film, const char *who, int steps, bool colour);

char *render_checklist(const GPtrArray *checklist, bool colour);

#endif
