/* Wrong: Manhattan distance counts the blank too, so it is inadmissible. */
#include "puzzle.h"

#include <stdlib.h>

int puzzle_estimate(const int board[PUZZLE_SQUARES]) {
    int total = 0;
    for (int i = 0; i < PUZZLE_SQUARES; i++) {
        int home = (board[i] + 8) % 9;
        total += abs(i / 3 - home / 3) + abs(i % 3 - home % 3);
    }
    return total;
}
