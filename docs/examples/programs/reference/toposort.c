/* Kahn's algorithm: a task is ready once nothing that it waits for is left. */
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    int waits_for;  /* so many tasks */
    int first_rule; /* of those in which it comes first, from 1; or 0 */
} Task;

typedef struct {
    int later;
    int next_rule;
} Rule;

static void print_in_order(Task *tasks, int task_count, const Rule *rules) {
    int *ready = malloc(task_count * sizeof(int));
    assert(ready != NULL);
    int count = 0;
    for (int task = 0; task < task_count; task++) {
        if (tasks[task].waits_for == 0) {
            ready[count++] = task;
        }
    }

    for (int next = 0; next < count; next++) {
        printf("%d\n", ready[next]);
        for (int rule = tasks[ready[next]].first_rule; rule != 0; rule = rules[rule].next_rule) {
            if (--tasks[rules[rule].later].waits_for == 0) {
                ready[count++] = rules[rule].later;
            }
        }
    }
    free(ready);
}

int main(void) {
    int task_count = 0;
    int rule_count = 0;
    if (scanf("%d %d", &task_count, &rule_count) != 2) {
        return 1;
    }

    Task *tasks = calloc(task_count, sizeof(Task));
    Rule *rules = calloc(rule_count + 1, sizeof(Rule));
    assert(tasks != NULL && rules != NULL);
    int earlier = 0;
    int later = 0;
    for (int rule = 1; rule <= rule_count && scanf("%d %d", &earlier, &later) == 2; rule++) {
        rules[rule] = (Rule){later, tasks[earlier].first_rule};
        tasks[earlier].first_rule = rule;
        tasks[later].waits_for++;
    }

    print_in_order(tasks, task_count, rules);
    free(tasks);
    free(rules);
    return 0;
}
