/* Four ways to estimate the distance to the goal on a grid, as if there were no walls.
 *
 * dx and dy are the goal's offsets in columns and rows. Either may be negative.
 * Judged by tests/heuristics_test.c, and for leaks and invalid memory accesses.
 */
#ifndef PATHGRADE_HEURISTICS_H
#define PATHGRADE_HEURISTICS_H

/* The distance with moves up, down, left and right, each of cost 1.
 * It overestimates once diagonal moves exist. */
double heuristic_manhattan(int dx, int dy);

/* The length of the straight line. */
double heuristic_euclidean(int dx, int dy);

/* The distance when a diagonal move costs 1, as a straight move does. */
double heuristic_chebyshev(int dx, int dy);

/* The distance when a diagonal move costs the square root of 2, and a straight move 1. */
double heuristic_octile(int dx, int dy);

#endif
