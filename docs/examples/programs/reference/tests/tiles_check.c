/* check INPUT ANSWER FEEDBACK_DIR/ < OUTPUT: plays the moves. 42 accepts, and 43 rejects. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int reject(const char *folder, const char *why) {
    char path[4096];
    (void)snprintf(path, sizeof path, "%steammessage.txt", folder);

    FILE *message = fopen(path, "w");
    if (message != NULL) {
        (void)fputs(why, message);
        (void)fclose(message);
    }
    return 43;
}

int main(int argc, char **argv) {
    char cells[7] = "";
    int fewest = 0;
    if (argc < 4 || fscanf(fopen(argv[1], "r"), "%3s %3s", cells, cells + 3) != 2 ||
        fscanf(fopen(argv[2], "r"), "%d", &fewest) != 1) {
        return 1;
    }

    int moves = 0;
    if (scanf("%d", &moves) != 1 || moves != fewest) {
        return reject(argv[3], "the first number is not the fewest moves");
    }

    char tile = 0;
    for (int i = 0; i < moves; i++) {
        int gap = (int)strcspn(cells, "0");
        const char *found = scanf(" %c", &tile) == 1 ? memchr(cells, tile, 6) : NULL;
        int cell = found != NULL ? (int)(found - cells) : gap;
        if (abs(cell / 3 - gap / 3) + abs(cell % 3 - gap % 3) != 1) {
            return reject(argv[3], "a move slides a tile that is not beside the gap");
        }
        cells[gap] = tile;
        cells[cell] = '0';
    }

    if (scanf(" %c", &tile) == 1 || (moves >= 0 && strcmp(cells, "123450") != 0)) {
        return reject(argv[3], "the moves do not end at 123 450");
    }
    return 42;
}
