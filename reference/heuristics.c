/* Each heuristic is the exact distance on an empty grid, for one set of allowed moves. Walls can
 * only make the real path longer, so with those moves the estimate is never too high.
 *
 *     manhattan      chebyshev and octile
 *     S - - +        S
 *           |          \
 *           |            \
 *           G              + G
 */
#include "heuristics.h"

#include <math.h>
#include <stdlib.h>

double heuristic_manhattan(int dx, int dy) {
    return abs(dx) + abs(dy);
}

double heuristic_euclidean(int dx, int dy) {
    return hypot(dx, dy); /* The square root of dx * dx + dy * dy, without overflow. */
}

/* A diagonal step shortens both offsets at once, so only the longer one counts. */
double heuristic_chebyshev(int dx, int dy) {
    return fmax(abs(dx), abs(dy));
}

/* Go diagonally until level with the goal, then straight. */
double heuristic_octile(int dx, int dy) {
    double diagonal_steps = fmin(abs(dx), abs(dy));
    double straight_steps = fmax(abs(dx), abs(dy)) - diagonal_steps;
    return diagonal_steps * sqrt(2) + straight_steps;
}
