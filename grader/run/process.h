/* What the kernel says of a running process. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

typedef struct {
    pid_t parent;
    bool asleep;  /* by its own choice: not waiting for a processor or a disk */
    bool stopped; /* by a signal */
    long user_ms;
    long system_ms;
    long resident_mb;
} ProcessState;

bool process_read_state(pid_t process, ProcessState *state);
