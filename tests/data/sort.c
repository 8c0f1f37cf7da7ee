/* The benchmark's whole program: it reads a count and so many numbers, and prints them in order. */
#include <stdio.h>
#include <stdlib.h>

static int compare(const void *left, const void *right) {
    return *(const int *)left - *(const int *)right;
}

int main(void) {
    int count = 0;
    if (scanf("%d", &count) != 1) {
        return 1;
    }

    int *numbers = calloc(count, sizeof(int));
    for (int i = 0; i < count && scanf("%d", &numbers[i]) == 1; i++) {
    }

    qsort(numbers, count, sizeof(int), compare);
    for (int i = 0; i < count; i++) {
        printf("%d\n", numbers[i]);
    }
    free(numbers);
    return 0;
}
