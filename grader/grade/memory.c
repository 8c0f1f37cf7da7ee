/* The second run, under memcheck. It decides nothing but memory. */
#include "base/text.h"
#include "grade/steps.h"

/* A case that stops costs valgrind a new process, so only a few are run to learn why. */
enum { MOST_STOPS_EXPLAINED = 2, MOST_SURPRISES = 3 };

/* A whole program's cases share a process here, where one might spoil the next. So the first fault
 * that follows another case is believed only if it shows alone too. */
typedef enum { SHARING_UNTRIED, SHARING_IN_DOUBT, SHARING_SOUND, SHARING_UNSOUND } Sharing;

typedef struct {
    Program *program;
    Runner *runner;
    bool any_wrong;
    long spent_ms;
    Sharing sharing;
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
    case END_MEMORY_LIMIT:
        /* A program that gets there at once may have asked for a size that was never set. */
        return run->type->is_process && trace_ended_at_once(run->trace);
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

/* Some of libc is far slower under valgrind, such as realloc, and a program's cases may be of any
 * weight. So the first of these, and any that takes as many steps, keeps its native verdict. */
static void spare_slow_cases(const Check *check, Case *const *cases, int count) {
    int spared = 0;
    for (int i = 0; i < count; i++) {
        if (cases[i]->trace->steps >= cases[0]->trace->steps) {
            cases[i]->spares_memcheck = true;
            spared++;
        }
    }

    if (check->program->result != NULL) {
        texts_add(check->program->result->remarks,
                  "valgrind's memcheck was too slow for %d case%s. %s", spared, text_plural(spared),
                  program_leaves_leaks_to_memcheck(check->program)
                      ? "A leak there may have been missed"
                      : "Leaks and array bounds were still checked there");
    }
}

static int count_unspared(Case *const *cases, int count) {
    int unspared = 1;
    while (unspared < count &&
           !(cases[unspared]->type->is_process && cases[unspared]->spares_memcheck)) {
        unspared++;
    }
    return unspared;
}

static bool is_faultless(const Trace *trace) {
    return (trace->ending == END_RETURNED || trace_timed_out(trace)) &&
           trace->access.kind == FAULT_NONE;
}

/* Drops the traces that cannot be believed yet. */
static void review_sharing(Check *check, GPtrArray *traces) {
    if (check->sharing == SHARING_IN_DOUBT) {
        check->sharing =
            is_faultless(g_ptr_array_index(traces, 0)) ? SHARING_UNSOUND : SHARING_SOUND;
    }

    for (guint i = 0; i < traces->len && check->sharing == SHARING_UNTRIED; i++) {
        if (!is_faultless(g_ptr_array_index(traces, i))) {
            check->sharing = i == 0 ? SHARING_SOUND : SHARING_IN_DOUBT;
            g_ptr_array_set_size(traces, i == 0 ? (int)traces->len : (int)i);
        }
    }
}

static GPtrArray *run_some(Check *check, Case *const *cases, int count, GError **error) {
    bool runs_alone = check->sharing == SHARING_IN_DOUBT || check->sharing == SHARING_UNSOUND;
    Job job =
        program_job(check->program, cases,
                    runs_alone ? 1 : cases_sharing_child(cases, count_unspared(cases, count)));
    GPtrArray *traces = runner_run(check->runner, &job, &check->spent_ms, error);

    if (traces != NULL && cases[0]->type->is_process) {
        review_sharing(check, traces);
    }
    FOR_EACH (Trace, trace, traces) {
        FOR_EACH (char, name, trace->given_faults) {
            program_excuses(check->program, name); /* This is how the reference's are learnt. */
        }
    }
    return traces;
}

static bool check_cases(Check *check, Case *const *cases, int count, GError **error) {
    int surprises = 0;
    for (int next = 0; next < count;) {
        if (cases[next]->type->is_process && cases[next]->spares_memcheck) {
            next++;
            continue;
        }

        g_autoptr(GPtrArray) traces = run_some(check, cases + next, count - next, error);
        if (traces == NULL) {
            return false;
        }

        Trace *last = g_ptr_array_index(traces, traces->len - 1);
        bool surprised =
            last->ending != END_RETURNED && must_be_checked(cases[next + (int)traces->len - 1]);
        if (surprised && trace_timed_out(last) && cases[0]->type->is_process &&
            !blame_a_fault(traces)) {
            spare_slow_cases(check, cases + next + traces->len - 1,
                             count - next - (int)traces->len + 1);
            surprised = false;
        }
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
