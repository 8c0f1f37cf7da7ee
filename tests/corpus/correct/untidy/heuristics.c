/* Non-static max and min, a typed-in square root of 2, and functions built on one another. */
#include "heuristics.h"
#include <math.h>
#include <stdlib.h>

int max(int a, int b) {
    return a > b ? a : b;
}

int min(int a, int b) {
    return a < b ? a : b;
}

double heuristic_manhattan(int dx, int dy) {
    return heuristic_chebyshev(dx, dy) + min(abs(dx), abs(dy));
}

double heuristic_euclidean(int dx, int dy) {
    return sqrt(1.0 * dx * dx + 1.0 * dy * dy);
}

double heuristic_chebyshev(int dx, int dy) {
    return max(abs(dx), abs(dy));
}

double heuristic_octile(int dx, int dy) {
    int straight = abs(abs(dx) - abs(dy)), unused;
    return straight + 1.4142135623730951 * min(abs(dx), abs(dy));
}
