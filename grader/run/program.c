#include "run/program.h"

#include "base/text.h"
#include "run/link.h"

#include <math.h>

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
    MOST_INPUTS_IN_CHILD = 256,
    MOST_NODES_IN_CHILD = 4000000
};

Job program_job(const Program *program, Case *const *cases, int count) {
    const Build *build = &program->build;
    bool has_own_library = cases[0]->is_hidden && build->hidden_library != NULL;
    return (Job){.library = has_own_library ? build->hidden_library : build->library,
                 .limits = program->limits != NULL ? program->limits : &program->exercise->limits,
                 .cases = cases,
                 .case_count = count,
                 .exercise = program->exercise,
                 .reads_backwards = build->reads_backwards,
                 .own_blocks = build->own_blocks,
                 .allowance = program->allowance,
                 .is_watched = program->is_watched,
                 .is_bare = build->is_bare,
                 .excused = program->course_faults,
                 .excused_sites = build->excused_sites,
                 .static_mb =
                     build->object != NULL ? (int)(build->object->static_bytes >> 20U) : 0};
}

int cases_sharing_child(Case *const *cases, int count) {
    int shared = 1;
    long nodes = cases[0]->size;
    int most = cases[0]->type->is_process ? MOST_INPUTS_IN_CHILD : MOST_CASES_IN_CHILD;
    while (shared < MIN(count, most) && nodes < MOST_NODES_IN_CHILD &&
           cases[shared]->is_hidden == cases[0]->is_hidden &&
           cases[shared]->type == cases[0]->type) {
        nodes += cases[shared++]->size;
    }
    return shared;
}

bool program_excuses(const Program *program, const char *name) {
    if (program->is_reference && !texts_hold(program->course_faults, name)) {
        texts_add(program->course_faults, "%s", name);
    }
    return program->course_faults != NULL && texts_hold(program->course_faults, name);
}

static bool holds_site(const GArray *sites, unsigned site) {
    for (int i = 0; i < ints_count(sites); i++) {
        if ((unsigned)ints_at(sites, i) == site) {
            return true;
        }
    }
    return false;
}

/* Returns whether the harness must now pass over a site that it has not known of. Only a case's
 * first fault is kept, so the course's could hide the student's. */
static bool learn_excused_site(Program *program, const MemoryFault *fault) {
    Build *build = &program->build;
    if (build->excused_sites == NULL) {
        build->excused_sites = ints_new();
        build->own_sites = ints_new();
    }

    Place place = {.offset = fault->place.offset};
    if (place.offset == 0 || holds_site(build->own_sites, place.offset) ||
        build->excused_sites->len == MOST_EXCUSED_SITES) {
        return false;
    }

    build_locate(program->workspace, build->library, &place);
    g_autofree char *file = place.file;
    g_autofree char *name = file != NULL && tree_find_name(program->exercise->given, file) != NULL
                                ? g_strdup_printf("%s:%d", file, place.line)
                                : NULL;
    bool is_excused = name != NULL && program_excuses(program, name);
    ints_add(is_excused ? build->excused_sites : build->own_sites, (int)place.offset);
    return is_excused;
}

bool program_leaves_leaks_to_memcheck(const Program *program) {
    static const char *const mappers[] = {"mmap", "mmap64", "sbrk"};
    const ObjectFile *object = program->build.object;
    bool leaves = program->course_faults != NULL && texts_hold(program->course_faults, GIVEN_LEAK);

    for (size_t i = 0; object != NULL && i < G_N_ELEMENTS(mappers); i++) {
        leaves |= texts_hold(object->needed, mappers[i]);
    }
    return leaves;
}

/* Returns whether the cases must run again. */
static bool excuse_faults(Program *program, const GPtrArray *traces) {
    bool may_excuse = program->is_reference ||
                      (program->course_faults != NULL && program->course_faults->len > 0);
    bool must_run_again = false;

    FOR_EACH (Trace, trace, traces) {
        if (trace->left_blocks &&
            (program_excuses(program, GIVEN_LEAK) || program_leaves_leaks_to_memcheck(program))) {
            memory_fault_clear(&trace->leak);
        }
        must_run_again |= may_excuse && learn_excused_site(program, &trace->access);
    }
    return must_run_again;
}

static GPtrArray *run_job(Program *program, Case *const *cases, int count, long *spent_ms,
                          GError **error) {
    Job job = program_job(program, cases, count);
    g_autoptr(GPtrArray) traces = runner_run(program->runner, &job, spent_ms, error);

    if (traces != NULL && cases[0]->type->is_process && excuse_faults(program, traces)) {
        return run_job(program, cases, count, spent_ms, error);
    }
    return g_steal_pointer(&traces);
}

int program_run_once(Program *program, Case *const *cases, int count, long *spent_ms,
                     GError **error) {
    bool runs_alone = cases[0]->type->is_process && !program->shares_processes;
    g_autoptr(GPtrArray) traces = run_job(program, cases, runs_alone ? 1 : count, spent_ms, error);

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
