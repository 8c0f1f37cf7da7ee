/* Puts a class's scores into the instructor's gradebook. */
#ifndef PIPELINE_FILL_H
#define PIPELINE_FILL_H

#include "intake/gradebook.h"
#include "model/row.h"

typedef struct {
    Gradebook *gradebook;
    Sheet *roster; /* rows of a submission's name, then the ids that it stands for; or NULL */
    bool missing_is_zero;
} Filling;

/* Returns the file. Whoever is unmatched on either side adds a line to `remarks`. */
GString *gradebook_fill(const Filling *filling, const Class *class, const GPtrArray *rows,
                        int max_score, GPtrArray *remarks);

#endif
