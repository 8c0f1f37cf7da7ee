#include "generate.h"

int main(void) {
    const RandomGrid *grid = random_grid(9, 7, 25);

    for (int y = 0; y < grid->height; y++) {
        puts(grid->rows[y]);
    }
    return 0;
}
