/* From a fork to the student's code. Confinement comes first: loading runs constructors. */
#include "harness/child.h"
#include "harness/calls.h"
#include "harness/cases.h"
#include "harness/empty_loops.h"
#include "harness/frames.h"
#include "harness/output.h"
#include "harness/stop.h"
#include "harness/watch.h"

#include <dlfcn.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>
#include <valgrind/valgrind.h>

enum { MOST_FILTER_STEPS = 512 };

/* Not inlined, so that a child runs the very code that the server rehearsed. */
#define REHEARSED __attribute__((noinline))

static void *map_file(int fd, int protection, size_t *total_bytes) {
    struct stat status;
    if (fstat(fd, &status) != 0) {
        return NULL;
    }

    void *memory = mmap(NULL, (size_t)status.st_size, protection, MAP_SHARED, fd, 0);
    close(fd);
    *total_bytes += (size_t)status.st_size;
    return memory == MAP_FAILED ? NULL : memory;
}

/* heap.c enforces the real limit, with a clear verdict. This one stops mmap. */
static bool limit_address_space(size_t mapped_bytes) {
    const Plan *plan = harness.plan;
    rlim_t megabytes = (rlim_t)address_space_mb(plan->memory_mb, plan->stack_mb, plan->static_mb);
    struct rlimit limit;
    if (under_memcheck() || getrlimit(RLIMIT_AS, &limit) != 0) {
        return under_memcheck();
    }

    rlim_t wanted = (megabytes << 20U) + mapped_bytes;
    limit.rlim_cur = limit.rlim_max = wanted < limit.rlim_max ? wanted : limit.rlim_max;
    return setrlimit(RLIMIT_AS, &limit) == 0;
}

/* Through prctl, because valgrind does not know the seccomp system call. */
static bool install_filter(void) {
    struct sock_filter steps[MOST_FILTER_STEPS];
    size_t bytes = harness.plan->filter_bytes;
    if (bytes == 0 || bytes > sizeof steps) {
        return bytes == 0;
    }
    memcpy(steps, plan_at(harness.plan->filter_at), bytes);

    struct sock_fprog program = {(unsigned short)(bytes / sizeof steps[0]), steps};
    for (int i = 0; i < program.len; i++) {
        if (steps[i].k == FILTER_OWN_PID) {
            steps[i].k = (uint32_t)getpid();
        }
    }
    return prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program, 0, 0) == 0;
}

static bool announce_start(int control_fd) {
    Reply reply = {.kind = REPLY_STARTED, .value = getpid()};
    return write(control_fd, &reply, sizeof reply) == sizeof reply && close(control_fd) == 0;
}

REHEARSED bool child_set_up(int plan_fd, int log_fd, int control_fd) {
    size_t mapped_bytes = 0;
    harness.plan = map_file(plan_fd, PROT_READ, &mapped_bytes);
    harness.log = map_file(log_fd, PROT_READ | PROT_WRITE, &mapped_bytes);
    if (harness.plan == NULL || harness.log == NULL) {
        return false;
    }

    cases_open_first_record();
    return (harness.plan->call != CALL_PROGRAM || programs_set_up()) &&
           prctl(PR_SET_PDEATHSIG, SIGKILL, 0, 0, 0) == 0 && limit_address_space(mapped_bytes) &&
           install_filter() && announce_start(control_fd);
}

REHEARSED void *child_load(const char *function) {
    void *object = dlopen(harness.plan->object, RTLD_NOW | RTLD_LOCAL);
    frames_find_code();
    if (object != NULL && harness.plan->own_blocks) {
        blocks_take_from(object);
    }
    return object != NULL ? dlsym(object, function) : NULL;
}

static void *load_or_stop(const char *function) {
    void *entry = child_load(function);
    if (entry == NULL) {
        stop_case(END_NOT_LOADED, 0, "%s", dlerror());
    }
    return entry;
}

void child_run(int plan_fd, int log_fd) {
    if (!child_set_up(plan_fd, log_fd, CONTROL_FD)) {
        leave(1);
    }

    if (!under_memcheck()) {
        watch_for_empty_loops();
    }

    if (harness.plan->is_watched) {
        watch_begin();
    }
    output_use(OUTPUT_KEPT);
    const char *function = harness.plan->function;
    switch (harness.plan->call) {
    case CALL_CONTAINER:
        containers_run(load_or_stop);
        break;
    case CALL_OFFSET:
        offsets_run(load_or_stop);
        break;
    case CALL_PROGRAM:
        programs_run(load_or_stop);
        break;
    case CALL_SUITE:
        suite_run(load_or_stop(function));
        break;
    case CALL_HEURISTIC:
        estimates_run(load_or_stop(function));
        break;
    default:
        searches_run(load_or_stop(function));
    }
    leave(0);
}
