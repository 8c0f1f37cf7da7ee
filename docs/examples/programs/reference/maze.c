/* Breadth-first search. Each cell's count of steps is also its mark. */
#include <stdio.h>
#include <string.h>

enum { SIDE = 100, UNSEEN = -1 };

typedef struct {
    int x;
    int y;
} Cell;

static char rows[SIDE][SIDE + 2];
static int height;

static int is_open(Cell cell) {
    return cell.y >= 0 && cell.y < height && cell.x >= 0 &&
           strchr(".G", rows[cell.y][cell.x]) != NULL && rows[cell.y][cell.x] != '\0';
}

static int steps_from(Cell start) {
    static const Cell moves[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    static int steps[SIDE][SIDE];
    static Cell queue[SIDE * SIDE];
    memset(steps, UNSEEN, sizeof steps);

    int count = 0;
    queue[count++] = start;
    steps[start.y][start.x] = 0;
    for (int next = 0; next < count; next++) {
        Cell here = queue[next];
        if (rows[here.y][here.x] == 'G') {
            return steps[here.y][here.x];
        }

        for (int i = 0; i < 4; i++) {
            Cell there = {here.x + moves[i].x, here.y + moves[i].y};
            if (is_open(there) && steps[there.y][there.x] == UNSEEN) {
                steps[there.y][there.x] = steps[here.y][here.x] + 1;
                queue[count++] = there;
            }
        }
    }
    return UNSEEN;
}

int main(int argc, char **argv) {
    FILE *file = argc == 2 ? fopen(argv[1], "r") : NULL;
    if (file == NULL) {
        return 1;
    }

    Cell start = {0, 0};
    for (; height < SIDE && fgets(rows[height], sizeof rows[height], file) != NULL; height++) {
        const char *found = strchr(rows[height], 'S');
        if (found != NULL) {
            start = (Cell){(int)(found - rows[height]), height};
        }
    }
    (void)fclose(file);

    int steps = steps_from(start);
    if (steps == UNSEEN) {
        printf("no way\n");
    } else {
        printf("%d steps\n", steps);
    }
    return 0;
}
