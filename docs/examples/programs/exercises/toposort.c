/* Read a count of tasks and of rules, and then each rule as "A B": task A comes before task B. The
 * tasks are 0, 1, 2 and so on, and the rules have no cycle. Print the tasks in any order that keeps
 * every rule. */
#include <stdio.h>

int main(void) {
    /* TODO */
    return 0;
}
