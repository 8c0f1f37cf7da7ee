/* A compiler counts no step in a loop with nothing in it, such as "for (;;) {}". */
#pragma once

/* From now on, a case that is found in such a loop is stopped as if at its limit of steps. */
void watch_for_empty_loops(void);
