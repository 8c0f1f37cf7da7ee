#include <stdio.h>

static int earlier[9000], later[9000], waits[9000];

int main(void) {
    int tasks, rules;
    scanf("%d %d", &tasks, &rules);
    for (int i = 0; i < rules; i++) {
        scanf("%d %d", &earlier[i], &later[i]);
        waits[later[i]]++;
    }
    for (int done = 0; done < tasks; done++) {
        int task = 0;
        while (waits[task] != 0)
            task++;
        printf("%d\n", task);
        waits[task] = -1;
        for (int i = 0; i < rules; i++)
            if (earlier[i] == task)
                waits[later[i]]--;
    }
}
