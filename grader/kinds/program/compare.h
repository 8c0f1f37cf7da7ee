/* Compares what a program printed with the answer, by its exercise's "compare". */
#pragma once

#include "model/exercise.h"

/* Where two texts first part, as an offset in each. */
typedef struct {
    bool differs;
    size_t in_expected;
    size_t in_output;
    bool is_of_spacing; /* The words are all the same. */
} Difference;

Difference outputs_compare(const Exercise *exercise, GBytes *expected, GBytes *output);

/* A text as an editor may have saved it, without a BOM or CRs, and with its last line ended. */
GBytes *text_as_typed(GBytes *saved);
