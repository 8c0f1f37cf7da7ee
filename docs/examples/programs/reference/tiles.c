/* Breadth-first search over boards. Each remembers the board and the move that led to it. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CELLS = 6, WIDTH = 3, BOARDS = 720 };

typedef struct {
    char cells[CELLS + 1];
    int parent;
    int moves;
    char tile;
} Board;

static Board boards[BOARDS];
static int count;

static void add_if_new(Board board) {
    for (int i = 0; i < count; i++) {
        if (strcmp(boards[i].cells, board.cells) == 0) {
            return;
        }
    }
    boards[count++] = board;
}

static void expand(int index) {
    int gap = (int)strcspn(boards[index].cells, "0");

    for (int cell = 0; cell < CELLS; cell++) {
        if (abs(cell / WIDTH - gap / WIDTH) + abs(cell % WIDTH - gap % WIDTH) == 1) {
            Board next = boards[index];
            next.parent = index;
            next.moves++;
            next.tile = next.cells[gap] = next.cells[cell];
            next.cells[cell] = '0';
            add_if_new(next);
        }
    }
}

static void print_way_to(int index) {
    if (index > 0) {
        print_way_to(boards[index].parent);
        printf("%c\n", boards[index].tile);
    }
}

int main(void) {
    if (scanf("%3s %3s", boards[0].cells, boards[0].cells + WIDTH) != 2) {
        return 1;
    }

    count = 1;
    for (int next = 0; next < count; next++) {
        if (strcmp(boards[next].cells, "123450") == 0) {
            printf("%d\n", boards[next].moves);
            print_way_to(next);
            return 0;
        }
        expand(next);
    }
    printf("-1\n");
    return 0;
}
