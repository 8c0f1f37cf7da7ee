#include "run/program.h"

#include <math.h>

#include "run/link.h"

enum {
    /* Stops that take real time. After these, the other cases are not run. */
    MOST_TIME_OUTS = 2,
    MOST_MEMORY_OUTS = 8,
    /* Our solutions take under 2 steps for each unit of work, and a scan for the best node 5. */
    USUAL_RATE = 100,
    /* Loops that are shown to be endless, before any that is cut short is believed to be. */
    MOST_PROOFS = 3,
    /* After so many stops in a row, the rest of a family is taken to go the same way. */
    MOST_STOPS_IN_A_ROW = 6,
    MOST_CASES_IN_CHILD = 4096,
    MOST_NODES_IN_CHILD = 4000000
};

Job program_job(const Program *program, Case *const *cases, int count) {
    const Build *build = &program->build;
    bool has_own_library = cases[0]->is_hidden && build->hidden_library != NULL;
    return (Job){.library = has_own_library ? build->hidden_library : build->library,
                 .limits = &program->exercise->limits,
                 .cases = cases,
                 .case_count = count,
                 .exercise = program->exercise,
                 .reads_backwards = build->reads_backwards,
                 .own_blocks = build->own_blocks,
                 .allowance = program->allowance,
                 .is_watched = program->is_watched,
                 .static_mb =
                     build->object != NULL ? (int)(build->object->static_bytes >> 20U) : 0};
}

int cases_sharing_child(Case *const *cases, int count) {
    int shared = 1;
    long nodes = cases[0]->size;
    while (shared < MIN(count, MOST_CASES_IN_CHILD) && nodes < MOST_NODES_IN_CHILD &&
           cases[shared]->is_hidden == cases[0]->is_hidden &&
           cases[shared]->type == cases[0]->type) {
        nodes += cases[shared++]->size;
    }
    return shared;
}

int program_run_once(Program *program, Case *const *cases, int count, long *spent_ms,
                     GError **error) {
    bool runs_alone =
        cases[0]->type->runs_alone && !program->build.is_instrumented && !program->is_trusted;
    Job job = program_job(program, cases, runs_alone ? 1 : count);
    g_autoptr(GPtrArray) traces = runner_run(program->runner, &job, spent_ms, error);

    if (traces == NULL) {
        return -1;
    }

    for (guint i = 0; i < traces->len; i++) {
        g_clear_pointer(&cases[i]->trace, trace_unref);
        cases[i]->trace = trace_ref(g_ptr_array_index(traces, i));
        if (!program->is_trusted || !case_returned(cases[i])) {
            case_judge(program->exercise, cases[i]);
        }
    }
    return (int)traces->len;
}

bool program_run_alone(Program *program, Case *run) {
    long spent_ms = 0;
    return program_run_once(program, &run, 1, &spent_ms, NULL) > 0;
}

/* How a run of many cases is going. */
typedef struct {
    long spent_ms;
    int time_outs;
    int memory_outs;
    int stops_in_a_row;
    int after_last_stop; /* the index of the case that follows it */

    int proof_count;
    unsigned proved_loops[MOST_PROOFS]; /* where each was cut short */
    Ending proved_ending;
    int proved_code;
} RunState;

static bool is_proved(const RunState *state, unsigned loop) {
    for (int i = 0; i < state->proof_count; i++) {
        if (state->proved_loops[i] == loop) {
            return true;
        }
    }
    return state->proof_count == MOST_PROOFS;
}

/* A case that was cut short runs again under the course's limits, unless its loop is known to be
 * endless. If it then ends, the code is only wasteful, and later cases are allowed for that. */
static bool settle_short_run(Program *program, RunState *state, Case *run, GError **error) {
    enum { MARGIN = 8 };
    unsigned loop = run->trace->place.offset;

    if (is_proved(state, loop)) {
        if (state->proved_ending != END_STEP_LIMIT) {
            run->trace->ending = state->proved_ending;
            run->trace->code = state->proved_code;
            case_judge(program->exercise, run);
        }
        return true;
    }

    double rate = program->allowance.rate;
    program->allowance.rate = 0;
    int ran = program_run_once(program, &run, 1, &state->spent_ms, error);
    program->allowance.rate = rate;

    if (trace_was_costly(run->trace) || run->trace->ending == END_ENDLESS) {
        state->proved_loops[state->proof_count++] = loop;
        state->proved_ending = trace_timed_out(run->trace) ? END_STEP_LIMIT : run->trace->ending;
        state->proved_code = run->trace->code;
        program->allowance.has_run_away = true;
    } else {
        program->allowance.rate = fmax(rate, MARGIN * (double)run->trace->steps / plan_work(run));
    }
    return ran > 0;
}

/* The index after the last case from the same scenario as the one before `next`. */
static int end_of_family(const GPtrArray *cases, int next) {
    Case *const *all = (Case *const *)cases->pdata;
    while (next < (int)cases->len && all[next]->name == all[next - 1]->name) {
        next++;
    }
    return next;
}

/* Returns the index of the next case that is worth running after this stop. */
static int skip_after_stop(const Program *program, RunState *state, const GPtrArray *cases,
                           int next, bool was_costly) {
    Case *const *all = (Case *const *)cases->pdata;
    const Case *last = all[next - 1];
    int count = (int)cases->len;

    bool follows_a_stop =
        next > 1 && state->after_last_stop == next - 1 && all[next - 2]->name == last->name;
    state->stops_in_a_row = follows_a_stop ? state->stops_in_a_row + 1 : 1;
    state->after_last_stop = next;

    /* Where each case earns its own share, only a run of slow stops ends even its own family. */
    if (program->exercise->marking == MARK_BY_CASES) {
        state->stops_in_a_row *= was_costly;
        return state->stops_in_a_row < MOST_STOPS_IN_A_ROW ? next : end_of_family(cases, next);
    }

    state->time_outs += was_costly && trace_timed_out(last->trace);
    state->memory_outs += was_costly && last->trace->ending == END_MEMORY_LIMIT;

    /* A large case takes seconds to time out, and the next would do the same. */
    bool is_too_slow =
        was_costly && trace_timed_out(last->trace) && last->size > MEMCHECK_MOST_NODES;
    for (; is_too_slow && next < count && all[next]->size >= last->size; next++) {
        case_judge_not_run(program->exercise, all[next]);
    }

    bool ends_family = was_costly || state->stops_in_a_row >= MOST_STOPS_IN_A_ROW;
    return ends_family && all[next - 1]->name == last->name ? end_of_family(cases, next) : next;
}

bool program_run(Program *program, const GPtrArray *cases, GError **error) {
    Case *const *all = (Case *const *)cases->pdata;
    int count = (int)cases->len;
    int next = 0;
    RunState state = {0};

    program->allowance.rate = fmax(program->allowance.rate, USUAL_RATE);
    while (next < count && state.time_outs < MOST_TIME_OUTS &&
           state.memory_outs < MOST_MEMORY_OUTS) {
        int shared = cases_sharing_child(all + next, count - next);
        int ran = program_run_once(program, all + next, shared, &state.spent_ms, error);
        if (ran < 0) {
            return false;
        }

        next += ran;
        Case *last = all[next - 1];
        bool was_costly = trace_was_costly(last->trace);
        if (trace_was_cut_short(last->trace) && !program->allowance.is_for_all &&
            !settle_short_run(program, &state, last, error)) {
            return false;
        }
        if (last->trace->ending == END_NOT_LOADED || last->trace->ending == END_EXERCISE_LIMIT) {
            break;
        }
        if (!case_returned(last)) {
            next = skip_after_stop(program, &state, cases, next, was_costly);
        }
    }

    for (; next < count; next++) {
        case_judge_not_run(program->exercise, all[next]);
    }

    /* Code that has always ended is not hurried on the cases that explain its failures. */
    if (!program->allowance.has_run_away && !program->allowance.is_for_all) {
        program->allowance.rate = 0;
    }
    return true;
}

void program_locate(const Program *program, Case *run, Place *place) {
    build_locate(program->workspace, program_job(program, &run, 1).library, place);
}
