/* Finds the smallest case on which a building block fails, and what that says of a container. */
#pragma once

#include "run/program.h"

/* The simplest case found with the seed's symptom; or NULL. */
Case *block_shrink(Program *program, const Case *seed);

typedef struct {
    Case *example;  /* NULL if the failure does not come again in a process of its own */
    const char *id; /* of the mistake, or NULL */
    int capacity;   /* the most entries that it holds, if that is the fault; else 0 */
} BlockFault;

BlockFault block_find_fault(Program *program, const Case *seed);
