/* The layers of the sandbox, for its own use. Those that a forked child calls only make system
 * calls, since the grader has threads. */
#pragma once

#include "run/sandbox.h"

#include <errno.h>

/* Whether a call failed for want of something, and not because the kernel lacks it. */
static inline bool is_shortage(int code) {
    return code == EMFILE || code == ENFILE || code == ENOMEM || code == EAGAIN;
}

/* landlock.c */
int landlock_abi(void);
int landlock_rules(int abi, const ChildSpec *spec); /* a descriptor, or -1 */
bool landlock_enforce(int rules);

/* filters.c */
GBytes *filter_for_tools(bool may_signal);
GBytes *filter_for_students(unsigned own_pid);
bool filter_enforce(const void *filter, size_t size);

/* child.c */
bool become_unprivileged(void);
