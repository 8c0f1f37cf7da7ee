/* Finds the shortest run of pushes and pops on which a container fails. */
#pragma once

#include "model/case.h"
#include "run/program.h"

typedef struct {
    Case *example;  /* NULL if no run of pushes and pops fails */
    const char *id; /* of the mistake, or NULL */
    int capacity;   /* the most entries that it holds, if that is the fault; else 0 */
} ContainerFault;

ContainerFault container_find_fault(Program *program);
