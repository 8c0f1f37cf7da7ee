/* Read a sliding puzzle of two rows of three, such as "123 405", where 0 is the gap. Print how many
 * moves a shortest way to "123 450" has, and then the tiles to slide, in order. Print -1 if there
 * is no way. */
#include <stdio.h>

int main(void) {
    /* TODO */
    return 0;
}
