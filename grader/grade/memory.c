/* The second run, under memcheck. It decides nothing but memory. */
#include "base/each.h"
#include "grade/steps.h"

/* A case that stops costs valgrind a new process, so only a few are run to learn why. */
enum { MOST_STOPS_EXPLAINED = 2, MOST_SURPRISES = 3 };

typedef struct {
    Program *program;
    Runner *runner;
    bool any_wrong;
    long spent_ms;
} Check;

/* Its memory points depend on memcheck. */
static bool must_be_checked(const Case *run) {
    return case_returned(run) && run->size <= MEMCHECK_MOST_NODES && !run->spares_memcheck &&
           run->trace->path_state == PATH_READ;
}

static bool memcheck_may_explain(const Case *run, bool small_case_wrong) {
    switch (run->trace->ending) {
    case END_RETURNED:
        return !small_case_wrong && run->trace->path_state != PATH_NOT_FROM_MALLOC &&
               (case_is_wrong(run) || run->trace->access.kind != FAULT_NONE);
    case END_TEST_FAILED:
        /* A large test that has named the mistake itself is not worth the time. */
        return run->size <= MEMCHECK_MOST_NODES || run->trace->detail[0] != '[';
    case END_CRASH:
    case END_ASSERTION:
    case END_BAD_ARGUMENT:
    case END_PARENT_CYCLE:
    case END_INVALID_FREE:
        return !run->trace->unrecorded;
    default:
        return false;
    }
}

static GPtrArray *choose_cases(Check *check) {
    GPtrArray *chosen = g_ptr_array_new();
    bool small_case_wrong = false;
    int explained[2] = {0, 0};
    FOR_EACH (Case, run, check->program->cases) {
        check->any_wrong |= case_is_wrong(run);
        if (must_be_checked(run)) {
            small_case_wrong |= case_is_wrong(run) || run->trace->access.kind != FAULT_NONE;
            g_ptr_array_add(chosen, run);
        } else if (run->trace != NULL &&
                   !(run->spares_memcheck && run->size > MEMCHECK_MOST_NODES) &&
                   !trace_was_slow(run->trace) && memcheck_may_explain(run, small_case_wrong) &&
                   explained[run->is_hidden]++ < MOST_STOPS_EXPLAINED) {
            g_ptr_array_add(chosen, run);
        }
    }

    return chosen;
}

static void adopt_faults(Case *run, const Trace *checked) {
    /* Memcheck sees only what follows from a fault on the stack. */
    if (checked->access.kind != FAULT_NONE && !fault_is_on_the_stack(run->trace->access.kind)) {
        memory_fault_copy(&run->trace->access, &checked->access);
    }
    if (checked->leak.kind != FAULT_NONE &&
        (checked->leak.place.line > 0 || run->trace->leak.kind == FAULT_NONE)) {
        memory_fault_copy(&run->trace->leak, &checked->leak);
    }
    case_judge_memory(run);
}

/* An invalid write can bring valgrind itself down, many cases later. */
static bool blame_a_fault(const GPtrArray *traces) {
    Trace *last = g_ptr_array_index(traces, traces->len - 1);
    FOR_EACH (Trace, trace, traces) {
        if (last->access.kind == FAULT_NONE && trace->access.kind != FAULT_NONE) {
            memory_fault_copy(&last->access, &trace->access);
        }
    }
    return last->access.kind != FAULT_NONE;
}

/* The case returned natively and not under memcheck, which found nothing to blame. */
static bool settle_surprise(const Check *check, Trace *checked, GError **error) {
    if (trace_timed_out(checked)) {
        return fail_system(error, "valgrind ran out of time on code that finishes without it");
    }
    if ((checked->unrecorded && (checked->ending == END_CRASH || checked->code != 0)) ||
        checked->ending == END_NOT_LOADED || checked->ending == END_STACK_LIMIT) {
        return fail_system(error, "valgrind could not run code that works without it");
    }

    /* Wrong code often differs too: it is given other cases here, so it carries other state. */
    if (!check->any_wrong) {
        checked->access = (MemoryFault){
            .kind = FAULT_DIFFERS,
            .detail = g_strdup("the case finishes natively, but stopped early under valgrind")};
    }
    return true;
}

static bool check_cases(Check *check, Case *const *cases, int count, GError **error) {
    const Program *program = check->program;
    int surprises = 0;
    for (int next = 0; next < count;) {
        Job job =
            program_job(program, cases + next, cases_sharing_child(cases + next, count - next));
        g_autoptr(GPtrArray) traces = runner_run(check->runner, &job, &check->spent_ms, error);
        if (traces == NULL) {
            return false;
        }

        Trace *last = g_ptr_array_index(traces, traces->len - 1);
        bool surprised =
            last->ending != END_RETURNED && must_be_checked(cases[next + (int)traces->len - 1]);
        if (surprised && !blame_a_fault(traces) && !settle_surprise(check, last, error)) {
            return false;
        }

        FOR_EACH (Trace, checked, traces) {
            adopt_faults(cases[next++], checked);
        }

        /* Code that keeps stopping memcheck cannot be cleared by it. */
        for (surprises += surprised; surprises == MOST_SURPRISES && next < count; next++) {
            adopt_faults(cases[next], last);
        }
    }

    return true;
}

bool program_check_memory(Program *program, MemoryCheck memory, GError **error) {
    if (memory.runner == NULL) {
        return true;
    }

    g_autoptr(GMutexLocker) turn G_GNUC_UNUSED = g_mutex_locker_new(memory.lock);
    Check check = {.program = program, .runner = memory.runner};
    g_autoptr(GPtrArray) chosen = choose_cases(&check);
    Case *const *cases = (Case *const *)chosen->pdata;
    int count = (int)chosen->len;
    int visible = 0;

    while (visible < count && !cases[visible]->is_hidden) {
        visible++;
    }

    return check_cases(&check, cases, visible, error) &&
           (visible == count || check_cases(&check, cases + visible, count - visible, error));
}

void program_trace_origin(const Program *program, Case *run) {
    MemoryFault *fault = &run->trace->access;
    if (fault->kind != FAULT_UNINITIALISED || fault->place.line > 0) {
        return;
    }

    g_autoptr(Runner) runner = runner_start(program->workspace, RUN_ORIGINS);
    Job job = program_job(program, &run, 1);
    long spent_ms = 0;
    g_autoptr(GPtrArray) traces = runner_run(runner, &job, &spent_ms, NULL);
    const Trace *traced = traces != NULL ? g_ptr_array_index(traces, 0) : NULL;

    if (traced != NULL && traced->access.kind == FAULT_UNINITIALISED) {
        memory_fault_copy(fault, &traced->access);
    }
}
