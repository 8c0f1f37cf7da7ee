/* Every way in which a case can end early: signals, exit, assert, and the compiler's checks. */
#pragma once

#include "harness/state.h"

/* Ends the case and the process, and records why and where. */
_Noreturn void stop_case(Ending ending, int code, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
_Noreturn void leave(int status);
void stop_on_signals(void);

static inline void count_call(void) {
    if (--harness.calls_left < 0) {
        stop_case(END_ENDLESS, 0, "calls");
    }
}
