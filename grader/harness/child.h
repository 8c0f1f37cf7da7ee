/* What the fork server does: rehearse once, and then serve each request in a child. */
#pragma once

#include <stdbool.h>

_Noreturn void child_run(int plan_fd, int log_fd);

/* Loads the plan's object, and finds a function in it. NULL leaves the reason in dlerror. */
void *child_load(const char *function);

/* `library` is shaped as a student's is, and holds no solution. */
void rehearse(const char *library);

/* Maps the plan and the log, confines this process and says that it has started. It closes all
 * three. */
bool child_set_up(int plan_fd, int log_fd, int control_fd);
