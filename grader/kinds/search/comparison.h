/* The searches side by side on one scenario. Each figure is a total over its problems. */
#pragma once

#include "model/scenario.h"

typedef struct {
    const Exercise *search;
    const char *heuristic; /* NULL for a search that takes none */
    bool varies_heuristic; /* It belongs to the table of one search under each heuristic. */
    Heuristic varied;
    const char *failure; /* why it gave no answer: a finding's id or a status; or NULL */
    const char *fault;   /* the id of the first thing wrong with its answers, or NULL */
    int found;
    int optimal;
    double cost;
    long visits;
    int peak_frontier;
    double milliseconds;
    bool overestimates;
} ComparisonRow;

typedef struct {
    const Scenario *scenario;
    const char *submission; /* NULL for the reference */
    int solvable;
    double least_cost;
    GPtrArray *rows; /* of ComparisonRow, which it owns */
} Comparison;

char *render_comparison(const Comparison *comparison, bool colour);

char *render_comparison_json(const Comparison *comparison);
