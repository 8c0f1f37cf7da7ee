/* Macros in place of libm, and octile as the longer offset plus a surcharge. */
#include "heuristics.h"
#include <math.h>

#define ABS(x) ((x) < 0 ? -(double)(x) : (double)(x))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define MIN(a, b) ((a) < (b) ? (a) : (b))

double heuristic_manhattan(int dx, int dy) {
    return ABS(dx) + ABS(dy);
}

double heuristic_euclidean(int dx, int dy) {
    return sqrt(ABS(dx) * ABS(dx) + ABS(dy) * ABS(dy));
}

double heuristic_chebyshev(int dx, int dy) {
    return MAX(ABS(dx), ABS(dy));
}

double heuristic_octile(int dx, int dy) {
    return MAX(ABS(dx), ABS(dy)) + (sqrt(2.0) - 1) * MIN(ABS(dx), ABS(dy));
}
