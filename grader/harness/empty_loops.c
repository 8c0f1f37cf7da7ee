#include "harness/empty_loops.h"

#include "harness/frames.h"
#include "harness/stop.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/time.h>

enum { LOOK_EVERY_US = 2000, LONGEST_EMPTY_LOOP = 16 };

typedef const unsigned char *Code;

#if defined(__x86_64__)
static Code instruction_of(const ucontext_t *context) {
    return ((const Code *)context->uc_mcontext.gregs)[REG_RIP];
}

/* What runs next, if this instruction only jumps or does nothing; else NULL. */
static Code after_idle(Code at) {
    enum { NOP = 0x90, SHORT_JUMP = 0xeb };
    if (at[0] == SHORT_JUMP) {
        return at + 2 + (int8_t)at[1];
    }
    return at[0] == NOP ? at + 1 : NULL;
}
#elif defined(__aarch64__)
static Code instruction_of(const ucontext_t *context) {
    return (Code)context->uc_mcontext.pc;
}

static Code after_idle(Code at) {
    uint32_t word = 0;
    memcpy(&word, at, sizeof word);
    if (word >> 26U == 5) { /* b, whose low 26 bits are a signed count of instructions */
        return at + (int32_t)(word << 6U) / 16;
    }
    return word == 0xd503201fU ? at + 4 : NULL; /* nop */
}
#else
#error "pathgrade runs on x86-64 and arm64"
#endif

static void look(int signal __attribute__((unused)), siginfo_t *info __attribute__((unused)),
                 void *context) {
    Code first = instruction_of(context);
    Code at = first;

    if (harness.on_tick != NULL) {
        int cause = errno;
        harness.on_tick();
        errno = cause;
    }

    for (int i = 0; i < LONGEST_EMPTY_LOOP && at != NULL && site_if_loaded(at) != 0; i++) {
        at = after_idle(at);
        if (at == first) {
            harness.record->site = site_if_loaded(first);
            stop_case(END_STEP_LIMIT, LOOP_IS_EMPTY, "%s", "");
        }
    }
}

void watch_for_empty_loops(void) {
    struct sigaction action = {.sa_sigaction = look,
                               .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART};
    struct timeval interval = {.tv_usec = LOOK_EVERY_US};
    sigaction(SIGVTALRM, &action, NULL);
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){interval, interval}, NULL);
}
