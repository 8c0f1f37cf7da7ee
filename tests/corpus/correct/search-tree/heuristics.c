/* Three of the four are one formula, with a different price for a diagonal step. */
#include "heuristics.h"
#include <math.h>

static double priced(double dx, double dy, double diagonal) {
    dx = fabs(dx);
    dy = fabs(dy);
    return dx + dy + (diagonal - 2) * fmin(dx, dy);
}

double heuristic_manhattan(int dx, int dy) {
    return priced(dx, dy, 2);
}

double heuristic_euclidean(int dx, int dy) {
    return sqrt(pow(dx, 2) + pow(dy, 2));
}

double heuristic_chebyshev(int dx, int dy) {
    return priced(dx, dy, 1);
}

double heuristic_octile(int dx, int dy) {
    return priced(dx, dy, M_SQRT2);
}
