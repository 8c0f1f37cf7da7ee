/* What the fork server does: rehearse once, and then serve each request in a child. */
#pragma once

_Noreturn void child_run(int plan_fd, int log_fd);

/* Loads the plan's object, and finds a function in it. NULL leaves the reason in dlerror. */
void *child_load(const char *function);

/* `library` is shaped as a student's is, and holds no solution. */
void rehearse(const char *library);
