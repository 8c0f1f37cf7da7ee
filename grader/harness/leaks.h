/* A whole program's leaks, without valgrind: the blocks that nothing points to when it ends. */
#pragma once

#include <stdbool.h>

/* Writes them into the record. What the stack points to counts as held only `with_stack`. */
void leaks_find(bool with_stack);
