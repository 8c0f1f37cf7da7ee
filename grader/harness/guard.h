/* Watches local arrays, which memcheck cannot. A guarded build is compiled for AddressSanitizer,
 * whose own runtime would fight our malloc. This is the little of it that the stack needs. */
#pragma once

#include <stddef.h>

/* Notes a fault if the range is on the stack and leaves its array. It does nothing in a build that
 * is not guarded. */
void guard_check_range(const void *memory, size_t size, const void *site);
