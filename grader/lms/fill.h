/* Puts a class's scores into the instructor's gradebook. */
#pragma once

#include "lms/gradebook.h"
#include "model/row.h"

typedef struct {
    Gradebook *gradebook;
    Sheet *roster; /* rows of a submission's name, then the ids that it stands for; or NULL */
    bool missing_is_zero;
} GradebookRequest;

/* Returns the file. Whoever is unmatched on either side adds a line to `remarks`. */
GString *gradebook_fill(const GradebookRequest *request, const Class *class, const GPtrArray *rows,
                        int max_score, GPtrArray *remarks);
