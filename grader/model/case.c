#include "model/case.h"

static const char *const ENDING_IDS[END_COUNT] = {
    [END_TEST_FAILED] = "test-failed",    [END_CRASH] = "crash",
    [END_EXIT] = "exit-called",           [END_ASSERTION] = "assertion-failed",
    [END_BAD_ARGUMENT] = "bad-argument",  [END_PARENT_CYCLE] = "parent-cycle",
    [END_ENDLESS] = "endless-loop",       [END_MEMORY_LIMIT] = "memory-limit",
    [END_STACK_LIMIT] = "stack-overflow", [END_ARRAY_OVERRUN] = "array-overrun",
    [END_INVALID_FREE] = "invalid-free",  [END_NOT_LOADED] = "link-error",
    [END_STEP_LIMIT] = "time-limit",      [END_CPU_LIMIT] = "time-limit",
    [END_WALL_LIMIT] = "wall-time-limit", [END_EXERCISE_LIMIT] = "exercise-time-limit",
    [END_TAMPERED] = "log-overwritten",   [END_OUTPUT_LIMIT] = "output-limit",
    [END_FOLDER_LIMIT] = "folder-limit",  [END_THREAD] = "starts-a-thread",
};

Case *case_new(const CaseType *type) {
    Case *run = g_atomic_rc_box_alloc0(type->bytes);
    run->type = type;
    run->weight = 1;
    return run;
}

void case_clear(void *data) {
    Case *run = data;
    if (run->type->clear != NULL) {
        run->type->clear(run);
    }
    g_clear_pointer(&run->trace, trace_unref);
    g_clear_pointer(&run->files, g_tree_unref);
    json_decref(run->moments);
}

Case *case_again(const Case *run) {
    Case *again = run->type->copy(run);

    again->name = run->name;
    again->size = run->size;
    again->is_hidden = run->is_hidden;
    again->is_generated = run->is_generated;
    again->spares_memcheck = run->spares_memcheck;
    return again;
}

const char *fault_id(FaultKind kind) {
    static const char *const ids[FAULT_COUNT] = {
        [FAULT_UNINITIALISED] = "uninitialised-read", [FAULT_USE_AFTER_FREE] = "use-after-free",
        [FAULT_HEAP_OVERRUN] = "heap-overrun",        [FAULT_INVALID_FREE] = "invalid-free",
        [FAULT_INVALID_ACCESS] = "invalid-access",    [FAULT_LEAK] = "memory-leak",
        [FAULT_DIFFERS] = "differs-under-valgrind",   [FAULT_OVERLAP] = "overlapping-copy",
        [FAULT_LOCAL_OVERRUN] = "array-overrun",      [FAULT_USE_AFTER_RETURN] = "use-after-return",
        [FAULT_OUT_OF_BOUNDS] = "array-overrun",
    };
    return ids[kind];
}

static void fail_all_but_memory(const Exercise *exercise, Case *run, const char *id) {
    for (int criterion = 0; criterion < CRITERION_MEMORY; criterion++) {
        if (exercise_has_criterion(exercise, (Criterion)criterion)) {
            run->symptoms[criterion] = id;
        }
    }
}

void case_judge_not_run(const Exercise *exercise, Case *run) {
    fail_all_but_memory(exercise, run, "not-run");
}

void case_judge_memory(Case *run) {
    const Trace *trace = run->trace;
    const char **symptom = &run->symptoms[CRITERION_MEMORY];
    if (trace->ending == END_ARRAY_OVERRUN || trace->ending == END_INVALID_FREE) {
        *symptom = ENDING_IDS[trace->ending];
    } else if (trace->access.kind != FAULT_NONE) {
        *symptom = fault_id(trace->access.kind);
    } else {
        *symptom = fault_id(trace->leak.kind);
    }
}

void case_judge(const Exercise *exercise, Case *run) {
    memset(run->symptoms, 0, sizeof run->symptoms);
    if (!case_returned(run)) {
        fail_all_but_memory(exercise, run, ENDING_IDS[run->trace->ending]);
    }
    if (run->type->judge != NULL) {
        run->type->judge(exercise, run);
    }
    case_judge_memory(run);
}

bool case_is_wrong(const Case *run) {
    for (int criterion = 0; criterion < CRITERION_MEMORY; criterion++) {
        if (run->symptoms[criterion] != NULL) {
            return true;
        }
    }
    return false;
}

bool case_counts_for_memory(const Exercise *exercise, const Case *run) {
    return run->trace != NULL &&
           (run->symptoms[exercise->first_criterion] == NULL ||
            run->trace->access.kind != FAULT_NONE || run->trace->ending == END_ARRAY_OVERRUN ||
            run->trace->ending == END_INVALID_FREE);
}

bool case_shows_memory_fault(const Exercise *exercise, const Case *run) {
    if (run->symptoms[CRITERION_MEMORY] == NULL) {
        return false;
    }

    /* Code that was stopped, or whose path cannot be freed, had no chance to free everything. */
    bool could_free_all = case_returned(run) && run->trace->path_state == PATH_READ;
    return case_counts_for_memory(exercise, run) ||
           (could_free_all && !run->type->leaks_when_wrong);
}
