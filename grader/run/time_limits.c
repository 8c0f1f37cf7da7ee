#include "run/time_limits.h"

#include "harness/protocol.h"
#include "run/case_folder.h"
#include "run/process.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <unistd.h>

enum {
    LOOK_EVERY_MS = 20,
    CASE_SLOWDOWN = 60, /* what memcheck is allowed, here and below */
    EXERCISE_SLOWDOWN = 5,
    MS_FOR_A_MILLION_STEPS = 3, /* what counting them may cost */

    STALL_MS = 600000 /* with no time spent at all: the machine has failed, not the student */
};

typedef struct {
    long user_ms;
    long own_ms; /* user, system and asleep */
    long counting_ms;
} Spent;

typedef struct {
    pid_t child;
    long asleep_ms;
    long stalled_ms;
    Spent total;
    Spent at_call; /* when the current call was first seen */
    int progress;
    long resident_mb;
    bool was_stopped;
} Clock;

/* Returns 1 for a reply, 0 for none yet, and -1 if the harness is gone. */
static int await_reply(int fd, int timeout_ms, Reply *reply) {
    int ready = poll(&(struct pollfd){fd, POLLIN, 0}, 1, timeout_ms);
    if (ready <= 0) {
        return ready == 0 || errno == EINTR ? 0 : -1;
    }
    return read(fd, reply, sizeof *reply) == sizeof *reply ? 1 : -1;
}

static bool read_clock(Clock *clock) {
    ProcessState state;
    if (!process_read_state(clock->child, &state)) {
        return false;
    }
    clock->asleep_ms += state.asleep ? LOOK_EVERY_MS : 0;

    long own_ms = state.user_ms + state.system_ms + clock->asleep_ms;
    clock->stalled_ms = own_ms > clock->total.own_ms ? 0 : clock->stalled_ms + LOOK_EVERY_MS;
    clock->total = (Spent){state.user_ms, own_ms, clock->total.counting_ms};
    clock->resident_mb = state.resident_mb;
    clock->was_stopped |= state.stopped;
    return clock->stalled_ms < STALL_MS;
}

/* The log says which case is running. Lying about it gains at most the exercise's total. */
static const Case *current_case(const TimedChild *timed, Clock *clock) {
    LogHeader header = {0};
    bool is_read = pread(timed->log_fd, &header, sizeof header, 0) == sizeof header;
    if (timed->job->is_bare) {
        return timed->job->cases[0]; /* It is one case, and counts no steps. */
    }

    clock->total.counting_ms = (long)header.million_steps * MS_FOR_A_MILLION_STEPS;
    if (is_read && header.progress > clock->progress) {
        clock->progress = header.progress;
        clock->at_call = clock->total;
    }
    return timed->job->cases[CLAMP(header.begun, 1, timed->job->case_count) - 1];
}

static void check_limits(const TimedChild *timed, Clock *clock, ChildEnd *end) {
    const Limits *limits = timed->job->limits;
    long extra_ms = plan_cpu_ms(limits, current_case(timed, clock)) - limits->cpu_ms;
    long counting_ms = clock->total.counting_ms - clock->at_call.counting_ms;
    const struct {
        long spent_ms;
        long limit_ms;
        Ending ending;
        long memcheck_slowdown;
    } checks[] = {
        {clock->total.user_ms - clock->at_call.user_ms, limits->cpu_ms + extra_ms, END_CPU_LIMIT,
         CASE_SLOWDOWN},
        {clock->total.own_ms - clock->at_call.own_ms,
         MAX(limits->wall_ms, limits->cpu_ms + 100) + extra_ms, END_WALL_LIMIT, CASE_SLOWDOWN},
        {timed->spent_before_ms + clock->total.own_ms, limits->exercise_ms, END_EXERCISE_LIMIT,
         EXERCISE_SLOWDOWN},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(checks) && end->limit == END_NONE; i++) {
        long slowdown = timed->memcheck ? checks[i].memcheck_slowdown : 1;
        long forgiven_ms =
            checks[i].ending == END_EXERCISE_LIMIT ? clock->total.counting_ms : counting_ms;
        if (checks[i].spent_ms - CLAMP(forgiven_ms, 0, 3 * checks[i].limit_ms) >
            checks[i].limit_ms * slowdown) {
            end->limit = checks[i].ending;
            end->amount = (int)MIN(checks[i].limit_ms, G_MAXINT);
            kill(clock->child, SIGKILL);
        }
    }
}

/* The harness's malloc cannot see how much of a huge static array is used. */
static void check_static_memory(const TimedChild *timed, const Clock *clock, ChildEnd *end) {
    const Job *job = timed->job;
    int memory_mb = job->limits->memory_mb;
    if (end->limit == END_NONE && !timed->memcheck && job->static_mb > memory_mb &&
        clock->resident_mb > memory_mb) {
        end->limit = END_MEMORY_LIMIT;
        end->amount = memory_mb;
        kill(clock->child, SIGKILL);
    }
}

static void check_folder(const TimedChild *timed, const Clock *clock, ChildEnd *end) {
    const Job *job = timed->job;
    if (end->limit == END_NONE && job->cases[0]->type->is_process && case_folder_is_overfull(job)) {
        end->limit = END_FOLDER_LIMIT;
        kill(clock->child, SIGKILL);
    }
}

bool time_child(const TimedChild *timed, ChildEnd *end) {
    Reply reply;
    if (await_reply(timed->control_fd, STALL_MS, &reply) != 1 || reply.kind != REPLY_STARTED ||
        reply.value <= 1) {
        return false;
    }

    Clock clock = {.child = reply.value};
    int answered = 0;
    while ((answered = await_reply(timed->control_fd, LOOK_EVERY_MS, &reply)) == 0) {
        if (!read_clock(&clock)) {
            return false;
        }
        check_limits(timed, &clock, end);
        check_static_memory(timed, &clock, end);
        check_folder(timed, &clock, end);
    }

    check_folder(timed, &clock, end);
    end->user_ms = reply.user_ms;
    end->status = reply.value;
    end->was_stopped = clock.was_stopped;
    end->spent_ms =
        clock.total.own_ms - CLAMP(clock.total.counting_ms, 0, clock.total.own_ms * 3 / 4);
    return answered == 1 && reply.kind == REPLY_ENDED;
}
