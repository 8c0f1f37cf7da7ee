/* Looks up the exact distance, from one breadth-first search out of the goal. */
#include "puzzle.h"

#include <stdlib.h>
#include <string.h>

/* Each entry is the distance plus one, so 0 marks a board that is not yet found. */
static unsigned char found[362880];

static int rank(const int *board) {
    int r = 0;
    for (int i = 0; i < 9; i++) {
        r *= 9 - i;
        for (int j = i + 1; j < 9; j++) r += board[j] < board[i];
    }
    return r;
}

static void fill(void) {
    int (*boards)[9] = malloc(181440 * sizeof *boards), count = 1;
    for (int i = 0; i < 9; i++) boards[0][i] = (i + 1) % 9;
    found[rank(boards[0])] = 1;
    for (int head = 0; head < count; head++) {
        int blank = 0, here = found[rank(boards[head])];
        while (boards[head][blank]) blank++;
        for (int to = 0; to < 9; to++) {
            if (abs(to / 3 - blank / 3) + abs(to % 3 - blank % 3) != 1) continue;
            int next[9];
            memcpy(next, boards[head], sizeof next);
            next[blank] = next[to];
            next[to] = 0;
            int r = rank(next);
            if (found[r]) continue;
            found[r] = here + 1;
            memcpy(boards[count++], next, sizeof next);
        }
    }
    free(boards);
}

int puzzle_estimate(const int board[PUZZLE_SQUARES]) {
    int r = rank(board);
    if (!found[r]) fill();
    return found[r] - 1;
}
