/* Slides the gap about at random, so that the puzzle can be solved. */
#include "generate.h"

int main(void) {
    char cells[] = "123450";
    int gap = 5;

    for (int moves = choose(0, 60); moves > 0; moves--) {
        int sideways = gap % 3 == 1 ? gap - 1 + 2 * choose(0, 1) : gap / 3 * 3 + 1;
        int cell = chance(40) ? (gap + 3) % 6 : sideways;
        cells[gap] = cells[cell];
        cells[cell] = '0';
        gap = cell;
    }
    printf("%.3s\n%.3s\n", cells, cells + 3);
    return 0;
}
