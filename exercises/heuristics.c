/* Exercise 9: heuristics.
 *
 * A heuristic estimates the distance to the goal by pretending that there are no walls.
 * With the goal 3 columns and 4 rows away:
 *
 *     manhattan   3 steps across, then 4 down                             7
 *     euclidean   the straight line, by Pythagoras                        5
 *     chebyshev   3 diagonal steps of cost 1, then 1 straight step        4
 *     octile      3 diagonal steps of cost sqrt(2), then 1 straight step  5.243
 *
 * dx and dy may be negative, but a distance never is. abs, sqrt, fmin and fmax will help.
 *
 * Check: pathgrade grade --only heuristics
 */
#include "heuristics.h"

#include <math.h>
#include <stdlib.h>

double heuristic_manhattan(int dx, int dy) {
    /* TODO */
    (void)dx;
    (void)dy;
    return 0;
}

double heuristic_euclidean(int dx, int dy) {
    /* TODO */
    (void)dx;
    (void)dy;
    return 0;
}

double heuristic_chebyshev(int dx, int dy) {
    /* TODO */
    (void)dx;
    (void)dy;
    return 0;
}

double heuristic_octile(int dx, int dy) {
    /* TODO */
    (void)dx;
    (void)dy;
    return 0;
}
