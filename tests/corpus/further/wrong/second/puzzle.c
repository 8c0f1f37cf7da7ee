/* Wrong: a line with the blank in it counts no conflicts, which is admissible but inconsistent. */
#include "puzzle.h"

#include <stdbool.h>
#include <stdlib.h>

static int must_leave(const int board[], int line, bool is_row) {
    int home[3], run[3], count = 0, longest = 0;
    for (int i = 0; i < 3; i++) {
        int tile = board[is_row ? line * 3 + i : i * 3 + line];
        if (tile == 0) return 0;
        if ((is_row ? (tile - 1) / 3 : (tile - 1) % 3) == line) home[count++] = tile;
    }
    for (int i = 0; i < count; i++) {
        run[i] = 1;
        for (int j = 0; j < i; j++)
            if (home[j] < home[i] && run[j] >= run[i]) run[i] = run[j] + 1;
        if (run[i] > longest) longest = run[i];
    }
    return count - longest;
}

int puzzle_estimate(const int board[PUZZLE_SQUARES]) {
    int total = 0;
    for (int i = 0; i < PUZZLE_SQUARES; i++) {
        if (board[i] == 0) continue;
        int home = board[i] - 1;
        total += abs(i / 3 - home / 3) + abs(i % 3 - home % 3);
    }
    for (int line = 0; line < 3; line++)
        total += 2 * (must_leave(board, line, true) + must_leave(board, line, false));
    return total;
}
