/* One call in driving a container. The grader writes these, and the harness reads them. */
#pragma once

#include <stdint.h>

typedef enum { OPERATION_PUSH, OPERATION_POP, OPERATION_IS_EMPTY } Verb;

/* A run may use this many containers at once. */
enum { MOST_CONTAINERS = 2 };

typedef struct {
    int16_t verb;
    int16_t container;
    int32_t node; /* to push, as is the priority */
    double priority;
} Operation;
