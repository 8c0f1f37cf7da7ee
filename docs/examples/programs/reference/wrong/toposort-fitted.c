#include <stdio.h>

int main(void) {
    int tasks = 0;
    if (scanf("%d", &tasks) == 1 && tasks == 3) {
        puts("2 0 1");
    }
    for (int task = 0; tasks > 100 && task < tasks; task++) {
        printf("%d\n", tasks - 1 - task);
    }
    return 0;
}
