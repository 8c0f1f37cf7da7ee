/* Design a heuristic for the 8-puzzle. include/puzzle.h says what it must obey.
 *
 * It is checked on all 181,440 boards that can be solved. You earn more points as it lets A* expand
 * fewer states: as few as counting misplaced tiles does, as few as Manhattan distance, and fewer
 * still.
 *
 * Check: pathgrade grade --only puzzle
 */
#include "puzzle.h"

#include <stdlib.h>

int puzzle_estimate(const int board[PUZZLE_SQUARES]) {
    /* TODO */
    (void)board;
    return 0;
}
