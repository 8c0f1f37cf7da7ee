/* Manhattan distance, and linear conflicts.
 *
 *     2 1 3      Tiles 2 and 1 are both in their own row, in the wrong order. To let the other
 *     . . .      pass, one must leave the row and come back: two moves that Manhattan distance
 *     . . .      does not count.
 */
#include "puzzle.h"

#include <stdlib.h>

static int manhattan(const int board[PUZZLE_SQUARES]) {
    int moves = 0;
    for (int square = 0; square < PUZZLE_SQUARES; square++) {
        if (board[square] != 0) {
            int home = board[square] - 1;
            moves += abs(square / PUZZLE_SIDE - home / PUZZLE_SIDE);
            moves += abs(square % PUZZLE_SIDE - home % PUZZLE_SIDE);
        }
    }
    return moves;
}

/* Of up to three tiles that belong in one line, how many must leave it? */
static int tiles_to_move_out(const int tiles[], int count) {
    int wrong_pairs = 0;
    for (int i = 0; i < count; i++) {
        for (int j = i + 1; j < count; j++) {
            wrong_pairs += tiles[i] > tiles[j];
        }
    }

    if (wrong_pairs == 3) {
        return 2; /* All three are the wrong way round, so only one can stay. */
    }
    return wrong_pairs > 0 ? 1 : 0;
}

int puzzle_estimate(const int board[PUZZLE_SQUARES]) {
    int moved_out = 0;
    for (int line = 0; line < PUZZLE_SIDE; line++) {
        int row[PUZZLE_SIDE];
        int column[PUZZLE_SIDE];
        int in_row = 0;
        int in_column = 0;
        for (int i = 0; i < PUZZLE_SIDE; i++) {
            int across = board[line * PUZZLE_SIDE + i];
            if (across != 0 && (across - 1) / PUZZLE_SIDE == line) {
                row[in_row++] = across;
            }

            int down = board[i * PUZZLE_SIDE + line];
            if (down != 0 && (down - 1) % PUZZLE_SIDE == line) {
                column[in_column++] = down;
            }
        }
        moved_out += tiles_to_move_out(row, in_row) + tiles_to_move_out(column, in_column);
    }

    return manhattan(board) + 2 * moved_out;
}
