#include "run/program.h"

#include "run/link.h"

enum {
    MOST_TIME_OUTS = 2,
    MOST_MEMORY_OUTS = 8,
    /* One failure fails a whole family. A few more are run as evidence, if they are cheap. */
    MOST_STOPS_IN_FAMILY = 6,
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
                 .static_mb =
                     build->object != NULL ? (int)(build->object->static_bytes >> 20U) : 0};
}

int cases_sharing_child(Case *const *cases, int count) {
    int shared = 1;
    long nodes = cases[0]->size;
    while (shared < MIN(count, MOST_CASES_IN_CHILD) && nodes < MOST_NODES_IN_CHILD &&
           cases[shared]->is_hidden == cases[0]->is_hidden) {
        nodes += cases[shared++]->size;
    }
    return shared;
}

int program_run_once(Program *program, Case *const *cases, int count, long *spent_ms,
                     GError **error) {
    Job job = program_job(program, cases, count);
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

static bool was_costly(const Trace *trace) {
    return trace_timed_out(trace) || trace->ending == END_MEMORY_LIMIT ||
           trace->ending == END_STACK_LIMIT;
}

bool program_run(Program *program, const GPtrArray *cases, GError **error) {
    Case *const *all = (Case *const *)cases->pdata;
    int count = (int)cases->len;
    int next = 0;
    int time_outs = 0;
    int memory_outs = 0;
    int stops = 0;
    const char *stopped_in = NULL;
    long spent_ms = 0;

    while (next < count && time_outs < MOST_TIME_OUTS && memory_outs < MOST_MEMORY_OUTS) {
        int shared = cases_sharing_child(all + next, count - next);
        int ran = program_run_once(program, all + next, shared, &spent_ms, error);
        if (ran < 0) {
            return false;
        }
        next += ran;

        const Case *last = all[next - 1];
        if (case_returned(last)) {
            continue;
        }
        if (last->trace->ending == END_NOT_LOADED || last->trace->ending == END_EXERCISE_LIMIT) {
            break;
        }

        time_outs += trace_timed_out(last->trace);
        memory_outs += last->trace->ending == END_MEMORY_LIMIT;
        stops = last->name == stopped_in ? stops + 1 : 1;
        stopped_in = last->name;

        /* A large case takes seconds to time out, and the next would do the same. */
        bool too_slow = trace_timed_out(last->trace) && last->size > MEMCHECK_MOST_NODES;
        while (too_slow && next < count && all[next]->size >= last->size) {
            case_judge_not_run(program->exercise, all[next++]);
        }

        while ((stops >= MOST_STOPS_IN_FAMILY || was_costly(last->trace)) && next < count &&
               all[next]->name == last->name) {
            next++;
        }
    }

    for (; next < count; next++) {
        case_judge_not_run(program->exercise, all[next]);
    }
    return true;
}

void program_locate(const Program *program, Case *run, Place *place) {
    build_locate(program->workspace, program_job(program, &run, 1).library, place);
}
