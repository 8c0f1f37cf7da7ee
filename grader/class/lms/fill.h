/* Puts a class's scores into the instructor's gradebook. */
#pragma once

#include "class/lms/match.h"

typedef struct {
    GString *whole;  /* the export, with one column changed */
    GString *upload; /* only the lines that were filled, and only the columns that they need */
} FilledSheets;

/* Whoever is unmatched on either side adds a line to `remarks`. */
FilledSheets gradebook_fill(const GradebookRequest *request, const Matches *matches, int max_score,
                            GPtrArray *remarks);
