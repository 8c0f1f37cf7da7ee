/* Runs a whole program as the system would: its constructors, its main, and libc's own exit.
 *
 * A case that is judged has a process of its own. Under valgrind and in experiments many cases
 * share one, to save the start. The program's globals and streams are then put back between them.
 */
#include "harness/calls.h"
#include "harness/cases.h"
#include "harness/frames.h"
#include "harness/heap.h"
#include "harness/leaks.h"
#include "harness/output.h"
#include "harness/stop.h"
#include "harness/streams.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <setjmp.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>
#include <valgrind/memcheck.h>

enum { MOST_GLOBAL_BYTES = 8 << 20 };

static void *(*load)(const char *name);
static int (*program_main)(int count, char **arguments, char **environment);
static void (*libc_exit)(int status);
static const PlanCase *running;
static jmp_buf after_exit;
static bool main_is_over; /* What only its variables pointed to is then lost. */

static char *fresh_globals; /* NULL if no other case can follow in this process */

/* libc.so has no atexit: the compiler adds it to each program. In any other exercise nothing runs
 * at exit, but code that frees a buffer there must still link. */
int __cxa_atexit(void (*function)(void), void *argument, void *library);
EXPORT int atexit(void (*function)(void)) {
    return __cxa_atexit(function, NULL, NULL);
}

/* libc's own would be in /tmp, where no program may write. */
EXPORT FILE *tmpfile(void) {
    char name[] = ".tmpfileXXXXXX";
    return fdopen(mkstemp(name), "w+");
}

EXPORT FILE *tmpfile64(void) __attribute__((alias("tmpfile")));

/* The native run has found which cases leak. Memcheck only says more of those. */
static void look_for_leaks(void) {
    if (running->leaks) {
        case_check_leaks();
    }
    if (!under_memcheck() && !harness.plan->is_bare) {
        leaks_find(!main_is_over);
    }
}

static _Noreturn void end_program(int status) {
    harness.record->code = (int)((unsigned)status & 0xffU);
    streams_check_room();
    streams_collect();

    /* Where strtok last was is no way to free a line. */
    static char nothing[1];
    (void)strtok(nothing, " ");

    if (!main_is_over) {
        look_for_leaks();
    }
    longjmp(after_exit, 1);
}

/* It is the first that is registered, so libc's exit calls it last. */
static void finish_exit(int status, void *unused __attribute__((unused))) {
    frames_run_destructors();
    (void)fflush(NULL);
    end_program(status);
}

/* A main that ends with exit(0) is one that returns. Code that gives up, or ends the program from
 * deep inside, could not free what its callers hold. */
static void leave_program(int status, bool is_abrupt) {
    WatchedFrame frames[MOST_WATCHED_FRAMES];
    main_is_over |= status == 0 && frames_collect(frames) == 1;

    if (is_abrupt) {
        fresh_globals = NULL; /* Its handlers are still registered. */
        end_program(status);
    }
    libc_exit(status);
}

/* A program may write to its arguments. */
static char **copy_arguments(const PlanCase *plan) {
    static char *arguments[MOST_ARGUMENTS + 1];
    static char texts[MOST_ARGUMENT_BYTES];
    const char *given = plan_at(plan->arguments_at);
    char *next = texts;

    for (int i = 0; i < plan->argument_count; i++) {
        arguments[i] = next;
        next = stpcpy(next, given + (next - texts)) + 1;
    }
    arguments[plan->argument_count] = NULL;
    return arguments;
}

static void keep_fresh_globals(void) {
    size_t size = 0;
    const char *globals = (const char *)frames_globals(&size); // NOLINT(performance-no-int-to-ptr)
    if (harness.plan->case_count == 1 || size > MOST_GLOBAL_BYTES) {
        return;
    }

    char *copy = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    fresh_globals = copy != MAP_FAILED ? memcpy(copy, globals, size) : NULL;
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

static void call_main(const PlanCase *plan) {
    char **arguments = copy_arguments(plan);
    main_is_over = false;
    on_exit(finish_exit, NULL);

    if (setjmp(after_exit) != 0) {
        return;
    }

    /* Its constructors may read and print, so it is loaded within the case. */
    if (program_main == NULL) {
        void *entry = load("main");
        memcpy(&program_main, &entry, sizeof program_main);
        keep_fresh_globals();
        heap_begin_call(plan->dirty_heap); /* The loader's own blocks are nobody's leak. */
        scrub_stack();
    }

    int status = program_main(plan->argument_count, arguments, environ);
    main_is_over = true;
    libc_exit(status);
}

/* The grader has written the first case's. */
static bool put_input_file(const PlanCase *plan) {
    if (!plan->input_is_a_file || plan == harness.plan->cases) {
        return true;
    }

    unlink(INPUT_FILE);
    int fd = open(INPUT_FILE, O_WRONLY | O_CREAT | O_EXCL, 0666);
    return write(fd, plan_at(plan->input_at), (size_t)plan->input_count) == plan->input_count &&
           close(fd) == 0;
}

static void run_case(const PlanCase *plan) {
    if (chdir(harness.plan->folder) != 0 || !put_input_file(plan) || !streams_begin(plan)) {
        stop_case(END_NOT_LOADED, 0, "it has no folder or no input: %m");
    }

    if (plan != harness.plan->cases) {
        restore_globals();
        if (plan->leaks) {
            case_forgive_leaks();
        }
    }

    running = plan;
    harness.collect_output = streams_collect;
    harness.on_tick = streams_check_room;
    case_run_once(call_main, plan);
    harness.on_tick = NULL;

    if (main_is_over) {
        look_for_leaks();
    }
}

/* The kernel sends this at the limit on one file's size. */
static void on_full_file(int number __attribute__((unused))) {
    bool is_harmless = streams_errors_are_full();
    streams_check_room();
    if (!is_harmless) {
        stop_case(END_FOLDER_LIMIT, 0, "%s", "");
    }
}

bool programs_set_up(void) {
    static char *environment[] = {"LANG=C.UTF-8", NULL};
    const rlim_t file_bytes = (rlim_t)MOST_WRITTEN_MB << 20U;
    void *found = dlsym(RTLD_NEXT, "exit");

    memcpy(&libc_exit, &found, sizeof libc_exit);
    environ = environment;
    harness.leave_program = leave_program;
    harness.bytes_printed = streams_printed;
    output_release();

    /* One byte more, to tell an answer that is too long from one that just fits. */
    (void)setrlimit(RLIMIT_FSIZE, &(struct rlimit){file_bytes + 1, file_bytes + 1});
    return sigaction(SIGXFSZ, &(struct sigaction){.sa_handler = on_full_file}, NULL) == 0 &&
           streams_make();
}

void programs_run(void *(*load_or_stop)(const char *name)) {
    load = load_or_stop;

    int end = 1;
    while (cases_run(run_case, end) && fresh_globals != NULL && streams_reset()) {
        end++;
    }
    cases_end();
}
