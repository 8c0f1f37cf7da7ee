/* Whether two outputs count as the same, under an exercise's `compare`. */
#pragma once

#include "base/yaml.h"
#include "model/exercise.h"

typedef struct {
    bool is_exact; /* White space counts. */
    bool ignores_case;
    GRegex *ignored_lines; /* or NULL */

    /* A number may be off by either of these. Both are below 0 if it is a word like any other. */
    double absolute;
    double relative;
} Comparison;

/* Checks the key, and keeps it in the exercise's settings. `node` may be NULL. */
bool comparison_read(Exercise *exercise, const Yaml *node, GError **error);

Comparison comparison_of(const Exercise *exercise);
void comparison_clear(Comparison *comparison);

typedef struct {
    bool differs;
    size_t in_expected; /* Where they first do. */
    size_t in_output;
    bool is_of_spacing; /* Their words are the same. */
} Difference;

Difference outputs_compare(const Comparison *comparison, GBytes *expected, GBytes *output);

/* Without a byte order mark, and with LF for CRLF. Bytes that are no text are left as they are. */
GBytes *text_as_typed(GBytes *saved);
