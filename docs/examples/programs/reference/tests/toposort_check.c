/* check INPUT ANSWER FEEDBACK_DIR/ < OUTPUT: 42 accepts, and 43 rejects. */
#include <stdio.h>

enum { MOST_TASKS = 10000 };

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
    static int place[MOST_TASKS];
    FILE *input = argc >= 4 ? fopen(argv[1], "r") : NULL;
    int task_count = 0;
    if (input == NULL || fscanf(input, "%d %*d", &task_count) != 1) {
        return 1;
    }

    int task = 0;
    for (int i = 1; i <= task_count; i++) {
        if (scanf("%d", &task) != 1 || task < 0 || task >= task_count || place[task] != 0) {
            return reject(argv[3], "each task must be printed once");
        }
        place[task] = i;
    }
    if (scanf("%*s") != EOF) {
        return reject(argv[3], "something is printed after the last task");
    }

    int later = 0;
    while (fscanf(input, "%d %d", &task, &later) == 2) {
        if (place[task] > place[later]) {
            char why[80];
            (void)snprintf(why, sizeof why, "task %d must come before task %d", task, later);
            return reject(argv[3], why);
        }
    }
    return 42;
}
