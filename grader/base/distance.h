/* Estimates on a grid. The judge and the harness share this, so they agree to the last bit. */
#pragma once

#include <math.h>
#include <stdlib.h>

typedef enum {
    HEURISTIC_ZERO,
    HEURISTIC_MANHATTAN,
    HEURISTIC_EUCLIDEAN,
    HEURISTIC_CHEBYSHEV,
    HEURISTIC_OCTILE,
    HEURISTIC_COUNT
} Heuristic;

/* Cells are numbered row by row. The width is not read for HEURISTIC_ZERO. */
static inline double distance_between(Heuristic heuristic, int width, int from, int to) {
    if (heuristic == HEURISTIC_ZERO) {
        return 0;
    }
    double across = abs(from % width - to % width);
    double down = abs(from / width - to / width);
    double longer = across > down ? across : down;
    double shorter = across + down - longer;
    switch (heuristic) {
    case HEURISTIC_MANHATTAN:
        return across + down;
    case HEURISTIC_EUCLIDEAN:
        return sqrt(across * across + down * down);
    case HEURISTIC_CHEBYSHEV:
        return longer;
    default:
        return longer - shorter + M_SQRT2 * shorter;
    }
}
