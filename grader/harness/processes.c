/* The system-call filter is what refuses new processes. These give the same answer first, because
 * valgrind does not survive a fork or an exec that the kernel refuses. */
#include "harness/stop.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

EXPORT pid_t fork(void) {
    errno = EPERM;
    return -1;
}

EXPORT pid_t vfork(void) {
    return fork();
}

EXPORT int system(const char *command __attribute__((unused))) {
    return fork();
}

EXPORT FILE *popen(const char *command __attribute__((unused)),
                   const char *mode __attribute__((unused))) {
    errno = EPERM;
    return NULL;
}

/* The arguments are never read, so one function serves under every name. */
static int refuse(void) {
    return fork();
}

#define REFUSED(name)                                                                              \
    EXPORT int refused_##name(void) __asm__(#name) __attribute__((alias("refuse")))

REFUSED(execl);
REFUSED(execle);
REFUSED(execlp);
REFUSED(execv);
REFUSED(execve);
REFUSED(execvp);
REFUSED(execvpe);

/* The heap's checks and the count of steps serve one thread. */
static int start_thread(void) {
    stop_case(END_THREAD, 0, "%s", "");
}

EXPORT int refused_pthread_create(void) __asm__("pthread_create")
    __attribute__((alias("start_thread")));
EXPORT int refused_thrd_create(void) __asm__("thrd_create") __attribute__((alias("start_thread")));
