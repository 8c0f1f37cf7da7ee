/* The argument names a file with a maze of up to 100 by 100 cells: "#" is a wall, "S" the start and
 * "G" the goal. Print "N steps" for the shortest way, moving up, down, left and right, or "no way".
 */
#include <stdio.h>

int main(int argc, char **argv) {
    /* TODO */
    (void)argc;
    (void)argv;
    return 0;
}
