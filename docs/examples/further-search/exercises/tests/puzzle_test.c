#include "puzzle.h"

#include "check.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum { ORDERS = 362880, SOLVABLE = ORDERS / 2, UNREACHED = -1 };

typedef struct {
    int squares[PUZZLE_SQUARES];
} Board;

static const Board GOAL = {{1, 2, 3, 4, 5, 6, 7, 8, 0}};
static const Board HARD = {
    {8, 6, 7, 2, 5, 4, 3, 0, 1}}; /* No board needs more than its 31 moves. */

/* All but `boards` are indexed by number_of. */
static Board boards[SOLVABLE];
static signed char to_goal[ORDERS];
static signed char from_hard[ORDERS];
static int estimates[ORDERS];

/* Numbers the 9! boards from 0 up. */
static int number_of(const Board *board) {
    int number = 0;
    unsigned unused = 0x1ff;
    for (int i = 0; i < PUZZLE_SQUARES; i++) {
        unsigned tile = 1U << board->squares[i];
        number = number * (PUZZLE_SQUARES - i) + __builtin_popcount(unused & (tile - 1));
        unused -= tile;
    }
    return number;
}

enum { PICTURE_SIZE = 26 };

/* A picture, on lines of its own. */
static const char *written(const Board *board, char text[PICTURE_SIZE]) {
    memcpy(text, "\n  . . .\n  . . .\n  . . .\n", PICTURE_SIZE);
    for (int i = 0; i < PUZZLE_SQUARES; i++) {
        text[3 + 8 * (i / PUZZLE_SIDE) + 2 * (i % PUZZLE_SIDE)] = "_12345678"[board->squares[i]];
    }
    return text;
}

/* Fills in the boards that are one move away, and returns how many there are. */
static int moves_from(const Board *board, Board next[4]) {
    int blank = 0;
    while (board->squares[blank] != 0) {
        blank++;
    }

    const int steps[] = {-PUZZLE_SIDE, PUZZLE_SIDE, -1, 1};
    const bool possible[] = {blank >= 3, blank < 6, blank % 3 != 0, blank % 3 != 2};
    int count = 0;
    for (int i = 0; i < 4; i++) {
        if (possible[i]) {
            next[count] = *board;
            next[count].squares[blank] = board->squares[blank + steps[i]];
            next[count].squares[blank + steps[i]] = 0;
            count++;
        }
    }
    return count;
}

/* Breadth-first search over every board. It leaves `boards` with the nearest first. */
static void count_moves(const Board *source, signed char moves[ORDERS]) {
    memset(moves, UNREACHED, ORDERS);
    boards[0] = *source;
    moves[number_of(source)] = 0;

    for (int taken = 0, found = 1; taken < found; taken++) {
        Board next[4];
        int so_far = (int)moves[number_of(&boards[taken])];
        for (int i = moves_from(&boards[taken], next); i-- > 0;) {
            int number = number_of(&next[i]);
            if (moves[number] == UNREACHED) {
                moves[number] = (signed char)(so_far + 1);
                boards[found++] = next[i];
            }
        }
    }
}

static void expect_admissible(void) {
    char text[PICTURE_SIZE];
    count_moves(&GOAL, to_goal);
    for (int i = 0; i < SOLVABLE; i++) {
        Board copy = boards[i];
        int number = number_of(&boards[i]);
        estimates[number] = puzzle_estimate(copy.squares);
        expect(estimates[number] >= 0, "the estimate for%sis negative", written(&boards[i], text));
        rule_out("estimate-too-high", estimates[number] > to_goal[number],
                 "the estimate for%sis %d, and the moves that it needs are %d",
                 written(&boards[i], text), estimates[number], to_goal[number]);
    }
}

static void expect_consistent(void) {
    char text[PICTURE_SIZE];
    char next_text[PICTURE_SIZE];
    for (int i = 0; i < SOLVABLE; i++) {
        Board next[4];
        int here = estimates[number_of(&boards[i])];
        for (int move = moves_from(&boards[i], next); move-- > 0;) {
            int there = estimates[number_of(&next[move])];
            rule_out("estimate-jumps", abs(here - there) > 1,
                     "the estimate for%sis %d, and one move on, for%sit is %d",
                     written(&boards[i], text), here, written(&next[move], next_text), there);
        }
    }
}

/* A* must expand each state whose f is below the solution's cost, however it breaks ties. Only a
 * sound estimate has its states counted. */
static int states_expanded(void) {
    static int count = -1;
    if (count >= 0) {
        return count;
    }

    expect_admissible();
    expect_consistent();
    count_moves(&HARD, from_hard);
    count = 0;
    for (int number = 0; number < ORDERS; number++) {
        count += from_hard[number] != UNREACHED &&
                 from_hard[number] + estimates[number] < from_hard[number_of(&GOAL)];
    }
    return count;
}

static void expect_expansions(int most, const char *rival) {
    int count = states_expanded();
    rule_out("estimate-too-weak", count > most,
             "to solve 867/254/3.1, A* must expand %d states. To be %s, that must be %d or fewer",
             count, rival, most);
}

TEST(is_sound_near_the_goal) {
    Board next[4];
    char text[PICTURE_SIZE];
    int at_goal = puzzle_estimate(GOAL.squares);
    rule_out("estimate-too-high", at_goal > 0, "the estimate for the goal itself is %d", at_goal);
    for (int i = moves_from(&GOAL, next); i-- > 0;) {
        int estimate = puzzle_estimate(next[i].squares);
        rule_out("estimate-too-high", estimate > 1,
                 "the estimate for%sis %d, and it needs one move", written(&next[i], text),
                 estimate);
    }
    expect(puzzle_estimate(HARD.squares) >= 0, "the estimate for 867/254/3.1 is negative");
}

TEST(is_admissible_at_scale) {
    expect_admissible();
}

TEST(is_consistent_at_scale) {
    (void)states_expanded();
}

TEST(is_as_good_as_misplaced_tiles_at_scale) {
    expect_expansions(121515, "as good as misplaced tiles");
}

TEST(is_as_good_as_manhattan_at_scale) {
    expect_expansions(6549, "as good as Manhattan distance");
}

TEST(is_better_than_manhattan_at_scale) {
    expect_expansions(6549 - 1, "better than Manhattan distance");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(is_sound_near_the_goal),
        cmocka_unit_test(is_admissible_at_scale),
        cmocka_unit_test(is_consistent_at_scale),
        cmocka_unit_test(is_as_good_as_misplaced_tiles_at_scale),
        cmocka_unit_test(is_as_good_as_manhattan_at_scale),
        cmocka_unit_test(is_better_than_manhattan_at_scale),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
