#include "kinds/program/timing.h"

#include "base/text.h"
#include "experiment/trial.h"
#include "kinds/program/case.h"

#include <math.h>

enum {
    TIMED_SHARE = 10, /* A case that takes a tenth of its limit is timed bare. */
    TIME_OUTS_OF_A_HANG = 2,
    CHECKS_SLOWDOWN = 10,
    CHECKS_MEMORY = 4,      /* times the limit, since each block has a header and guards */
    MOST_STOPS_IN_A_ROW = 6 /* that took the whole limit, among the generated cases */
};

typedef struct {
    Program *program;
    Trial *bare; /* NULL until it is needed */
    Limits limits;
    long wasted_ms;   /* on cases that ran out of time */
    long checking_ms; /* on runs that only look at memory */

    unsigned last_loop; /* in which the last case that ran out of time was cut short */
    int time_outs_there;
    bool any_only_slow; /* A case that was cut short went on to its end. */
} Timing;

static bool run_under(Program *program, const Limits *limits, Case *run, long *spent_ms,
                      GError **error) {
    long own_ms = 0;
    program->limits = limits;
    bool has_run = program_run_once(program, &run, 1, &own_ms, error) > 0;
    program->limits = NULL;
    *spent_ms += own_ms;
    return has_run;
}

static bool checks_may_have_stopped(const Trace *trace) {
    bool never_ends = trace->ending == END_STEP_LIMIT && trace->code == LOOP_IS_EMPTY;
    return (trace_timed_out(trace) && !never_ends) || trace->ending == END_MEMORY_LIMIT ||
           trace->ending == END_STACK_LIMIT || trace->ending == END_ARRAY_OVERRUN;
}

static bool build_bare(Timing *timing, GError **error) {
    Recipe recipe = {.stem = "bare",
                     .flags = "-w",
                     .edited = timing->program->edited,
                     .compiles_all = true,
                     .is_bare = true};
    if (timing->bare == NULL &&
        (timing->bare = trial_new(timing->program, recipe, error)) == NULL) {
        return false;
    }

    timing->bare->program.allowance = (StepAllowance){0};
    return trial_is_built(timing->bare) ||
           fail_system(error, "the compiler cannot build the program without our checks");
}

/* Returns the bare run's trace, and leaves the case's own as it was. */
static Trace *run_bare(Timing *timing, const Case *run, GError **error) {
    g_autoptr(Case) again = case_again(run);
    long spent_ms = 0;
    if (!build_bare(timing, error) ||
        !run_under(&timing->bare->program, &timing->limits, again, &spent_ms, error)) {
        return NULL;
    }

    /* The clock is looked at only now and then, and the kernel's own count is exact. */
    Trace *trace = trace_ref(again->trace);
    if (trace->user_ms > timing->limits.cpu_ms && !trace_timed_out(trace)) {
        trace->ending = END_CPU_LIMIT;
        trace->code = timing->limits.cpu_ms;
    }

    timing->wasted_ms += trace_timed_out(trace) ? spent_ms : 0;
    program_locate(&timing->bare->program, again, &trace->place);
    return trace;
}

static bool check_with_room(Timing *timing, Case *run, GError **error) {
    Limits roomy = timing->limits;
    roomy.cpu_ms = (int)MIN((long)roomy.cpu_ms * CHECKS_SLOWDOWN, G_MAXINT / 2);
    roomy.wall_ms = roomy.exercise_ms = MAX(roomy.cpu_ms, roomy.wall_ms);
    roomy.memory_mb *= CHECKS_MEMORY;

    return timing->checking_ms > timing->program->exercise->limits.exercise_ms ||
           run_under(timing->program, &roomy, run, &timing->checking_ms, error);
}

/* The checked run found the loop. On a light case its steps say more than the clock does. */
static void take_time_out(Case *run, const Trace *bare) {
    enum { STEPS_IN_A_MS = 200000 };
    Trace *trace = run->trace;
    program_case(run)->ran_out_of_time = true;
    if (trace->ending == END_STEP_LIMIT && case_is_light(run)) {
        return;
    }

    trace->ending = bare->ending;
    trace->code = bare->code;
    trace->steps = (guint32)CLAMP((double)bare->code * STEPS_IN_A_MS, trace->steps, G_MAXUINT32);
}

/* What the checks saw of memory still holds. */
static void take_verdict(Case *run, Trace *bare) {
    Trace *checked = run->trace;
    memory_fault_copy(&bare->access, &checked->access);
    memory_fault_copy(&bare->leak, &checked->leak);
    if (checked->ending == END_ARRAY_OVERRUN && checked->access.kind == FAULT_NONE) {
        memory_fault_copy(&bare->access,
                          &(MemoryFault){FAULT_LOCAL_OVERRUN, checked->place, checked->detail});
    }

    /* If it outran the checks, valgrind would not follow it either. If they stopped it at once, it
     * differs by some value that was never set, which valgrind will show. */
    program_case(run)->outran_checks =
        checked->ending != bare->ending && !trace_ended_at_once(checked);
    run->spares_memcheck = program_case(run)->outran_checks;
    bare->left_blocks = checked->left_blocks;
    bare->steps = checked->steps;
    run->trace = trace_ref(bare);
    trace_unref(checked);
}

/* The generated cases are many, and a loop without end would take the whole limit on each. */
static bool is_known_to_hang(const Timing *timing, const Case *run) {
    return run->is_generated && case_is_light(run) && trace_was_cut_short(run->trace) &&
           run->trace->place.offset == timing->last_loop && !timing->any_only_slow &&
           timing->time_outs_there >= TIME_OUTS_OF_A_HANG;
}

static void note_loop(Timing *timing, const Trace *checked, const Trace *bare) {
    if (!trace_was_cut_short(checked)) {
        return;
    }

    bool is_the_same = checked->place.offset == timing->last_loop;
    timing->time_outs_there = is_the_same ? timing->time_outs_there + 1 : 1;
    timing->last_loop = checked->place.offset;
    timing->any_only_slow |= !trace_timed_out(bare);
}

static bool run_case(Timing *timing, Case *run, GError **error) {
    Program *program = timing->program;
    long spent_ms = 0;
    program->allowance.is_first_try = true;
    bool has_run = run_under(program, &timing->limits, run, &spent_ms, error);
    program->allowance.is_first_try = false;
    if (!has_run) {
        return false;
    }

    bool was_stopped = checks_may_have_stopped(run->trace);
    bool was_quick = !was_stopped && run->trace->user_ms * TIMED_SHARE < timing->limits.cpu_ms;
    if (was_quick || is_known_to_hang(timing, run)) {
        return true;
    }

    g_autoptr(Trace) bare = run_bare(timing, run, error);
    if (bare == NULL) {
        return false;
    }

    note_loop(timing, run->trace, bare);
    bool needs_room =
        was_stopped && bare->ending == END_RETURNED && run->trace->ending != END_ARRAY_OVERRUN;
    if (needs_room && !check_with_room(timing, run, error)) {
        return false;
    }

    if (trace_timed_out(bare)) {
        take_time_out(run, bare);
    } else if (bare->ending == END_RETURNED ||
               checks_may_have_stopped(run->trace) != checks_may_have_stopped(bare)) {
        take_verdict(run, bare);
    }
    case_judge(program->exercise, run);
    return true;
}

/* Valgrind takes the cases that are small, by the code's own steps too. If there is none it takes
 * the least, where that is within reach. The reference is taken further, so that its faults are
 * known on any case that a student's code is checked on. */
static void size_for_memcheck(const Program *program) {
    enum { STEPS_IN_A_SQUARE = 20, MOST_OF_THE_LEAST = 2500, MOST_EVER = 20000 };
    Case *least = NULL;
    int least_size = program->is_reference ? MOST_EVER : MOST_OF_THE_LEAST;

    FOR_EACH (Case, run, program->cases) {
        if (!case_returned(run)) {
            continue;
        }

        int own_size = MAX(program_case(run)->input_size,
                           (int)sqrt((double)run->trace->steps / STEPS_IN_A_SQUARE));
        bool is_taken_further = program->is_reference && own_size <= MOST_OF_THE_LEAST;
        run->size =
            is_taken_further ? MIN(own_size, MEMCHECK_MOST_NODES) : MAX(run->size, own_size);
        run->spares_memcheck |= run->size > MOST_EVER;

        if (own_size < least_size) {
            least = run;
            least_size = own_size;
        }
    }

    if (least != NULL) {
        least->size = MIN(least->size, MEMCHECK_MOST_NODES);
    }
}

/* After a loop without end, the runs that explain it stop at a little more than the code needs. */
static void allow_for_explaining(Program *program) {
    enum { USUAL_RATE = 100, MARGIN = 8 };
    double rate = USUAL_RATE;

    FOR_EACH (Case, run, program->cases) {
        if (case_returned(run)) {
            rate = fmax(rate, MARGIN * (double)run->trace->steps / plan_work(run));
        }
        program->allowance.has_run_away |= run->trace != NULL && trace_was_cut_short(run->trace);
    }
    program->allowance.rate = program->allowance.has_run_away ? rate : 0;
}

static bool run_all(Timing *timing, GError **error) {
    Program *program = timing->program;
    int stops_in_a_row = 0;

    FOR_EACH (Case, run, program->cases) {
        bool is_spared = run->is_generated && stops_in_a_row >= MOST_STOPS_IN_A_ROW;
        if (is_spared || timing->wasted_ms >= program->exercise->limits.exercise_ms) {
            case_judge_not_run(program->exercise, run);
            continue;
        }
        if (!run_case(timing, run, error)) {
            return false;
        }
        if (run->trace->ending == END_NOT_LOADED) {
            break;
        }

        bool took_its_limit = program_case(run)->ran_out_of_time || trace_was_costly(run->trace);
        stops_in_a_row = run->is_generated && took_its_limit ? stops_in_a_row + 1 : 0;
    }
    return true;
}

bool program_run_cases(Program *program, GError **error) {
    Timing timing = {.program = program, .limits = program->exercise->limits};
    timing.limits.exercise_ms = G_MAXINT; /* Only time that is wasted counts against that. */
    program->allowance = (StepAllowance){0};

    bool has_run = run_all(&timing, error);
    g_clear_pointer(&timing.bare, trial_free);
    size_for_memcheck(program);
    allow_for_explaining(program);
    return has_run;
}

static bool may_be_named(const Program *program, const Case *run) {
    return !run->is_hidden || program->grading->staff;
}

static void remark_on_time(const Program *program) {
    int limit_ms = program->exercise->limits.cpu_ms;
    const Case *slowest = NULL;

    FOR_EACH (Case, run, program->cases) {
        if (case_returned(run) && may_be_named(program, run) &&
            (slowest == NULL || run->trace->user_ms > slowest->trace->user_ms)) {
            slowest = run;
        }
    }

    if (slowest != NULL && slowest->trace->user_ms * TIMED_SHARE >= limit_ms) {
        texts_add(program->result->remarks, "its slowest case, %s, took %d ms. The limit is %d ms",
                  slowest->name, slowest->trace->user_ms, limit_ms);
    }
}

static void remark_on_memory(const Program *program) {
    enum { MOST_NAMED = 4 };
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    int count = 0;
    bool leaks_are_checked = !program_leaves_leaks_to_memcheck(program);

    FOR_EACH (Case, run, program->cases) {
        if (case_returned(run) && (run->size > MEMCHECK_MOST_NODES || run->spares_memcheck)) {
            count++;
            leaks_are_checked &= !program_case(run)->outran_checks;
            if (names->len < MOST_NAMED && may_be_named(program, run)) {
                array_add_once(names, (char *)run->name);
            }
        }
    }
    if (count == 0 || program->workspace->tools->valgrind == NULL) {
        return;
    }

    g_autofree char *list = text_joined(names, ", ");
    texts_add(program->result->remarks,
              "valgrind's memcheck did not run on %d large case%s%s%s. %s", count,
              text_plural(count), names->len > 0 ? ", such as " : "", list,
              leaks_are_checked ? "Leaks and array bounds were still checked there"
                                : "A leak there may have been missed");
}

void program_remark_on_cases(const Program *program) {
    g_ptr_array_set_size(program->result->remarks, 0);
    remark_on_time(program);
    remark_on_memory(program);
}
