/* Which cases an exercise gets, in what order, and when to give up on the rest. */
#include "grade/program.h"
#include "kinds/verdict.h"

enum {
    MOST_TIME_OUTS = 2,
    MOST_MEMORY_OUTS = 8,
    /* One failure fails a whole family. A few more are run as evidence, if they are cheap. */
    MOST_STOPS_IN_FAMILY = 6,
    MOST_CASES_IN_CHILD = 4096,
    MOST_NODES_IN_CHILD = 4000000
};

/* What is likely to hang comes late, so that it costs as few other cases as it can. */
static int rank_of(const Scenario *scenario) {
    const Problem *first = g_ptr_array_index(scenario->problems, 0);
    int rank = scenario_is_generated(scenario) ? 1 : 0;
    rank = first->graph->node_count > MEMCHECK_MOST_NODES ? 2 : rank;
    rank = first->solvable ? rank : rank + 3;
    return scenario->hidden ? rank + 6 : rank;
}

GPtrArray *cases_of_scenarios(const Exercise *search, const GPtrArray *scenarios, int copies) {
    GPtrArray *cases = cases_new();
    for (int rank = 0; rank < 12; rank++) {
        FOR_EACH (Scenario, scenario, scenarios) {
            if (!scenario_runs(scenario, search) || rank_of(scenario) != rank) {
                continue;
            }
            FOR_EACH (Problem, problem, scenario->earlier) {
                g_autoptr(Problem) given = problem_for_exercise(problem, search);
                g_ptr_array_add(cases, case_for_problem(scenario, given));
            }

            guint count = scenario->problems->len;
            for (guint i = 0; i < (count == 1 ? (guint)copies : count); i++) {
                Problem *problem = g_ptr_array_index(scenario->problems, i % count);
                if (scenario_gives(scenario, search, problem)) {
                    g_autoptr(Problem) given = problem_for_exercise(problem, search);
                    g_ptr_array_add(cases, case_for_problem(scenario, given));
                }
            }
        }
    }

    return cases;
}

GPtrArray *cases_of_suite(const Exercise *exercise) {
    GPtrArray *cases = cases_new();
    FOR_EACH (Test, test, exercise->tests) {
        g_ptr_array_add(cases, case_for_test(test));
    }
    return cases;
}

Job program_job(const Program *program, Case *const *cases, int count) {
    static const CallKind calls[] = {
        [KIND_SEARCH] = CALL_SEARCH, [KIND_TRAVERSAL] = CALL_TRAVERSAL, [KIND_SUITE] = CALL_SUITE};
    const Exercise *exercise = program->exercise;
    const Build *build = &program->build;
    bool is_suite = exercise->kind == KIND_SUITE;

    bool is_driven = cases[0]->operations != NULL;
    return (Job){.call = is_driven ? CALL_CONTAINER : calls[exercise->kind],
                 .function = is_suite && !is_driven ? SUITE_ENTRY : exercise->name,
                 .static_mb = build->object != NULL ? (int)(build->object->static_bytes >> 20U) : 0,
                 .library = cases[0]->test != NULL && cases[0]->test->hidden ? build->hidden_library
                                                                             : build->library,
                 .limits = &exercise->limits,
                 .cases = cases,
                 .case_count = count,
                 .exercise = exercise,
                 .reads_backwards = build->reads_backwards,
                 .own_blocks = build->own_blocks};
}

int cases_sharing_child(Case *const *cases, int count) {
    int shared = 1;
    long nodes = case_node_count(cases[0]);
    while (shared < MIN(count, MOST_CASES_IN_CHILD) && nodes < MOST_NODES_IN_CHILD &&
           case_is_hidden(cases[shared]) == case_is_hidden(cases[0])) {
        nodes += case_node_count(cases[shared++]);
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
            verdict_judge(program->exercise, cases[i]);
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
        bool too_slow = trace_timed_out(last->trace) && case_node_count(last) > MEMCHECK_MOST_NODES;
        while (too_slow && next < count && case_node_count(all[next]) >= case_node_count(last)) {
            verdict_not_run(program->exercise, all[next++]);
        }

        while ((stops >= MOST_STOPS_IN_FAMILY || was_costly(last->trace)) && next < count &&
               all[next]->name == last->name) {
            next++;
        }
    }

    for (; next < count; next++) {
        verdict_not_run(program->exercise, all[next]);
    }
    return true;
}
