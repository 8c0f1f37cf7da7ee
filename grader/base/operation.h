/* One step in driving a container. The grader writes these, and the harness reads them. */
#pragma once

#include <stdint.h>

enum {
    POP = -1,        /* in place of the node to push */
    SAID_EMPTY = -1, /* in place of a node that was popped, here and below */
    SAID_NOT_EMPTY = -2
};

typedef struct {
    int32_t node;
    int32_t priority;
} Operation;
