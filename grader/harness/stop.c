#include "harness/stop.h"
#include "harness/frames.h"

#include <assert.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <valgrind/valgrind.h>

enum { SIGNAL_STACK_BYTES = 128 << 10, STACK_GUARD_BYTES = 2 << 20 };

void leave(int status) {
    while (true) {
        syscall(SYS_exit_group, status);
    }
}

/* The ending is written first, because unwinding a smashed stack may fault again. */
void stop_case(Ending ending, int code, const char *format, ...) {
    Record *record = harness.record;
    if (record == NULL || record->ending != END_NONE) {
        leave(record == NULL);
    }

    record->ending = (int32_t)ending;
    record->code = code;
    if (harness.before_stop != NULL) {
        harness.before_stop();
    }
    if (harness.collect_output != NULL) {
        harness.collect_output();
    }

    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(record->detail, sizeof record->detail, format, arguments);
    va_end(arguments);
    case_count_memcheck_errors();
    VALGRIND_PRINTF(MEMCHECK_CASE_MARK "%d\n", -1);

    if (record->site == 0) {
        record->site = innermost_site();
    }
    if (harness.take_moment != NULL) {
        harness.take_moment(MOMENT_STOP);
    }
    leave(0);
}

/* Where it faulted, without unwinding. After a call through a wild pointer, where that call was. */
static uint32_t site_of_fault(const ucontext_t *context, const void *address) {
#if defined(__x86_64__)
    const char *const *registers = (const char *const *)context->uc_mcontext.gregs;
    const char *at = registers[REG_RIP];
    return site_of(at == address ? *(const char *const *)registers[REG_RSP] : at + 1);
#elif defined(__aarch64__)
    const char *at = (const char *)context->uc_mcontext.pc;
    return site_of(at == address ? (const char *)context->uc_mcontext.regs[30] : at + 1);
#else
    return 0;
#endif
}

static void on_signal(int number, siginfo_t *info, void *context) {
    if (harness.record == NULL) {
        leave(1);
    }

    /* Sent by another process. The grader does not blame the code for a kill with no record. */
    if (info->si_code <= 0 && info->si_code != SI_TIMER && info->si_pid != getpid()) {
        syscall(SYS_kill, getpid(), SIGKILL);
    }

    uintptr_t depth = (uintptr_t)harness.stack_base - (uintptr_t)info->si_addr;
    bool is_fault = (number == SIGSEGV || number == SIGBUS) && info->si_code > 0;
    if (is_fault && harness.record->ending == END_NONE) {
        harness.record->site = site_of_fault(context, info->si_addr);
    }
    if (is_fault && harness.crash_means == END_INVALID_FREE) {
        stop_case(END_INVALID_FREE, 0,
                  "a pointer that never came from malloc was freed or returned");
    }
    if (is_fault && depth < ((uintptr_t)harness.plan->stack_mb << 20U) + STACK_GUARD_BYTES) {
        stop_case(END_STACK_LIMIT, harness.plan->stack_mb, "%s", "");
    }

    uintptr_t address = (uintptr_t)info->si_addr;
    bool in_plan = address - (uintptr_t)harness.plan < harness.plan->filter_at;
    const char *cause = "";
    if (is_fault && info->si_code != SI_KERNEL && address < 4096) {
        cause = "it used a NULL pointer";
    } else if (is_fault && in_plan) {
        cause = "it wrote to the graph, which is read-only";
    }
    stop_case(END_CRASH, number, "%s", cause);
}

static const struct sigaction STOPPING = {.sa_sigaction = on_signal,
                                          .sa_flags = SA_SIGINFO | SA_ONSTACK};

void stop_on_signals(void) {
    static char signal_stack[SIGNAL_STACK_BYTES];
    static const int signals[] = {SIGSEGV, SIGBUS, SIGFPE,  SIGILL, SIGABRT,
                                  SIGTRAP, SIGSYS, SIGALRM, SIGPROF};
    sigaltstack(&(stack_t){.ss_sp = signal_stack, .ss_size = sizeof signal_stack}, NULL);
    for (size_t i = 0; i < sizeof signals / sizeof signals[0]; i++) {
        sigaction(signals[i], &STOPPING, NULL);
    }
}

/* cmocka puts our handler back through this, which would leave it blind to who sent a signal. */
EXPORT sighandler_t signal(int number, sighandler_t handler) {
    sighandler_t before = ssignal(number, handler);
    if (handler == STOPPING.sa_handler) {
        sigaction(number, &STOPPING, NULL);
    }
    return before;
}

EXPORT int kill(pid_t process, int number) {
    if (process == getpid()) {
        harness.log->signalled_itself = true;
    }
    return (int)syscall(SYS_kill, process, number);
}

EXPORT int raise(int number) {
    return kill(getpid(), number);
}

static _Noreturn void exit_with(int status, bool is_abrupt) {
    if (harness.leave_program != NULL) {
        harness.leave_program(status, is_abrupt);
    }
    stop_case(END_EXIT, status, "%s", "");
}

EXPORT void exit(int status) {
    exit_with(status, false);
}

EXPORT void _Exit(int status) {
    exit_with(status, true);
}

EXPORT void _exit(int status) __attribute__((alias("_Exit"), nothrow, leaf));
EXPORT void quick_exit(int status) __attribute__((alias("_Exit")));

EXPORT void abort(void) {
    stop_case(END_CRASH, SIGABRT, "it called abort()");
}

EXPORT void __assert_fail(const char *assertion, const char *file __attribute__((unused)),
                          unsigned line __attribute__((unused)),
                          const char *function __attribute__((unused))) {
    stop_case(END_ASSERTION, 0, "%.200s", assertion);
}

EXPORT _Noreturn void __stack_chk_fail(void);

void __stack_chk_fail(void) {
    stop_case(END_ARRAY_OVERRUN, 0, "this function wrote past the end of one of its local arrays");
}

/* What -fsanitize=bounds passes, as in the sanitizer runtime that gcc and clang share. */
typedef struct {
    uint16_t kind;
    uint16_t width_and_sign;
    char name[];
} TypeDescriptor;

typedef struct {
    const char *file;
    uint32_t line;
    uint32_t column;
    const TypeDescriptor *array;
    const TypeDescriptor *index;
} OutOfBounds;

#define OUT_OF_BOUNDS "index %ld is outside an array of type %.100s"

EXPORT void __ubsan_handle_out_of_bounds(const OutOfBounds *where, uintptr_t index);
void __ubsan_handle_out_of_bounds(const OutOfBounds *where, uintptr_t index) {
    /* An old way to end a struct with an array that grows. The heap's own checks still watch it. */
    if (strstr(where->array->name, "[1]'") != NULL && (int32_t)index >= 0) {
        return;
    }

    bool is_int = where->index->width_and_sign == (5U << 1U | 1U);
    long number = is_int ? (long)(int32_t)index : (long)index;
    if (harness.leave_program == NULL) {
        stop_case(END_ARRAY_OVERRUN, 0, OUT_OF_BOUNDS, number, where->array->name);
    }

    /* A whole program goes on as it would alone, and its output is judged. */
    if (case_note_fault(INDEX_OUT_OF_BOUNDS, site_of(__builtin_return_address(0)))) {
        (void)snprintf(harness.record->fault_detail, sizeof harness.record->fault_detail,
                       OUT_OF_BOUNDS, number, where->array->name);
    }
}
