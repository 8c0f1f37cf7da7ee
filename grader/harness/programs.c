/* Runs a whole program's main. In grading each case has a process of its own. Where many share one,
 * as under valgrind, the program's global variables are put back between them. */
#include "harness/calls.h"
#include "harness/cases.h"
#include "harness/files.h"
#include "harness/frames.h"
#include "harness/state.h"
#include "harness/stop.h"

#include <setjmp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
#include <valgrind/memcheck.h>

enum { MOST_ARGUMENTS = 64, ARGUMENT_BYTES = 8192, MOST_AT_EXIT = 32, MOST_GLOBAL_BYTES = 8 << 20 };

static int (*program_main)(int count, char **arguments, char **environment);
static jmp_buf after_main;
static void (*at_exit[MOST_AT_EXIT])(void);
static int at_exit_count;
static bool called_exit;

static char *fresh_globals;

/* In any other exercise nothing runs at exit, but code that frees a buffer there must still link.
 */
EXPORT int atexit(void (*function)(void)) {
    if (at_exit_count < MOST_AT_EXIT) {
        at_exit[at_exit_count++] = function;
    }
    return 0;
}

static void leave_main(int status) {
    harness.record->code = status;
    called_exit = true;
    longjmp(after_main, 1);
}

/* A program may write to its arguments. */
static void copy_arguments(const PlanCase *plan, char **arguments) {
    static char texts[ARGUMENT_BYTES];
    const PlanFile *given = plan_at(plan->input_at);
    char *next = texts;

    for (int i = 0; i < plan->argument_count; i++) {
        arguments[i] = next;
        next = stpcpy(next, plan_at(given[i].name_at)) + 1;
    }
    arguments[plan->argument_count] = NULL;
}

static void call_main(const PlanCase *plan) {
    static char *arguments[MOST_ARGUMENTS + 1];
    const PlanFile *given = plan_at(plan->input_at);

    copy_arguments(plan, arguments);
    files_begin(given + plan->argument_count, plan->input_count - plan->argument_count,
                (size_t)plan->visit_cap * sizeof(Node));
    at_exit_count = 0;
    called_exit = false;
    harness.leave_main = leave_main;

    if (setjmp(after_main) == 0) {
        harness.record->code =
            program_main(plan->argument_count, arguments, arguments + plan->argument_count);
    }
    while (at_exit_count > 0) {
        at_exit[--at_exit_count]();
    }

    harness.leave_main = NULL;
    files_end();
}

/* The constants that the loader has made read-only come first. Only what changed is written. */
static void restore_globals(void) {
    enum { STRETCH = 256 };
    size_t size = 0;
    char *globals = (char *)frames_globals(&size); // NOLINT(performance-no-int-to-ptr)

    for (size_t at = 0, length = 0; at < size; at += length) {
        length = STRETCH - (uintptr_t)(globals + at) % STRETCH;
        length = length < size - at ? length : size - at;

        (void)VALGRIND_MAKE_MEM_DEFINED(globals + at, length);
        if (memcmp(globals + at, fresh_globals + at, length) != 0) {
            memcpy(globals + at, fresh_globals + at, length);
        }
    }

    srand(1); // NOLINT(cert-msc32-c,cert-msc51-cpp): as at a program's start
    optind = 0;
}

/* What the globals point to at the end is not lost, nor what main held when exit was called. */
static void run_case(const PlanCase *plan) {
    static bool left_blocks;
    if (plan != harness.plan->cases) {
        restore_globals();
    }
    if (left_blocks) {
        case_forgive_leaks();
    }

    left_blocks = case_run_once(call_main, plan);
    if (left_blocks && !called_exit) {
        case_check_leaks();
    }
}

void programs_run(void *main_function) {
    memcpy(&program_main, &main_function, sizeof program_main);

    size_t size = 0;
    const char *globals = (const char *)frames_globals(&size); // NOLINT(performance-no-int-to-ptr)
    bool may_share = harness.plan->case_count > 1 && size <= MOST_GLOBAL_BYTES;
    fresh_globals =
        may_share ? mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)
                  : MAP_FAILED;
    if (fresh_globals != MAP_FAILED) {
        memcpy(fresh_globals, globals, size);
    }

    cases_run(run_case, fresh_globals != MAP_FAILED ? harness.plan->case_count : 1);
}
