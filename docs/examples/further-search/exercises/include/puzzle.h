/* A heuristic for the 8-puzzle. Judged by tests/puzzle_test.c.
 *
 * A board lists its nine squares row by row, with 0 for the blank. A move slides a tile into the
 * blank, and costs 1. The goal is {1, 2, 3, 4, 5, 6, 7, 8, 0}:
 *
 *     1 2 3
 *     4 5 6
 *     7 8 .
 */
#ifndef PUZZLE_H
#define PUZZLE_H

enum { PUZZLE_SIDE = 3, PUZZLE_SQUARES = 9 };

/* Estimates the moves that a solvable board needs. It must be admissible (from 0 up to the true
 * number) and consistent (one move changes it by 1 at most). Higher is better. */
int puzzle_estimate(const int board[PUZZLE_SQUARES]);

#endif
