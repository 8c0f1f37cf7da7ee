/* Adds two pattern databases, each keyed by four tiles and the blank, built on first use. */
#include "puzzle.h"

#include <stdlib.h>
#include <string.h>

enum { KEYS = 9 * 9 * 9 * 9 * 9, UNKNOWN = 255 };
static unsigned char table[2][KEYS];

static int key(int blank, const int *at) {
    return blank + 9 * (at[0] + 9 * (at[1] + 9 * (at[2] + 9 * at[3])));
}

/* Only a move of one of the four tiles is counted. Sweeps repeat until nothing improves. */
static void build(unsigned char *moves, int first) {
    memset(moves, UNKNOWN, KEYS);
    moves[key(8, (int[]){first, first + 1, first + 2, first + 3})] = 0;
    for (int changed = 1; changed;) {
        changed = 0;
        for (int k = 0; k < KEYS; k++) {
            if (moves[k] == UNKNOWN) continue;
            for (int blank = k % 9, to = 0; to < 9; to++) {
                if (abs(to / 3 - blank / 3) + abs(to % 3 - blank % 3) != 1) continue;
                int at[4] = {k / 9 % 9, k / 81 % 9, k / 729 % 9, k / 6561}, cost = moves[k];
                for (int t = 0; t < 4; t++)
                    if (at[t] == to) at[t] = blank, cost++;
                int next = key(to, at);
                if (cost < moves[next]) moves[next] = cost, changed = 1;
            }
        }
    }
}

int puzzle_estimate(const int board[PUZZLE_SQUARES]) {
    static int ready;
    if (!ready) {
        build(table[0], 0);
        build(table[1], 4);
        ready = 1;
    }
    int at[9];
    for (int i = 0; i < 9; i++) at[board[i]] = i;
    return table[0][key(at[0], at + 1)] + table[1][key(at[0], at + 5)];
}
