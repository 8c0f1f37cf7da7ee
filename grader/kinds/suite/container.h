/* Checks what a container gave back against a model of it. */
#pragma once

#include "model/case.h"

/* Each node is pushed at most once, and is below the count of operations. A run that stopped is
 * wrong at the first pop that it did not answer. */
void container_judge(Container container, Case *run);
