#include "grade/inquiry.h"

#include "kinds/verdict.h"

#include "kinds/search/order.h"
#include <string.h>

enum { STATE_SAMPLES = 8, MOST_RUN_ALONE = 600 };

static Case *run_alone(Program *program, const Case *run) {
    g_autoptr(Case) alone = case_for_problem(run->scenario, run->problem);
    return program_run_alone(program, alone) ? g_steal_pointer(&alone) : NULL;
}

/* State survives if failures, taken from all over the run, go away in a process of their own.
 * Another mistake may keep some of them wrong. */
static bool state_survives(const Inquiry *inquiry, const GPtrArray *cases) {
    g_autoptr(GPtrArray) wrong = g_ptr_array_new();
    FOR_EACH (Case, run, cases) {
        if (run->trace != NULL && case_is_wrong(run) && !trace_timed_out(run->trace) &&
            case_node_count(run) <= MEMCHECK_MOST_NODES) {
            g_ptr_array_add(wrong, run);
        }
    }

    /* Stale memory differs between processes too, and memcheck has named that. */
    guint samples = inquiry->first_fault != NULL ? 0 : MIN(wrong->len, STATE_SAMPLES);
    for (guint i = 0; i < samples; i++) {
        g_autoptr(Case) alone =
            run_alone(inquiry->program, g_ptr_array_index(wrong, i * wrong->len / samples));
        if (alone != NULL && !case_is_wrong(alone)) {
            return true;
        }
    }
    return false;
}

/* Returns the cases as they went alone: evidence of the other mistakes. */
static GPtrArray *run_each_alone(Inquiry *inquiry, const GPtrArray *cases) {
    GPtrArray *evidence = cases_new();
    inquiry->alone =
        g_hash_table_new_full(NULL, NULL, (GDestroyNotify)case_unref, (GDestroyNotify)case_unref);

    FOR_EACH (Case, run, cases) {
        bool is_cheap = run->trace != NULL && case_node_count(run) <= MEMCHECK_MOST_NODES &&
                        evidence->len < MOST_RUN_ALONE;
        Case *alone = is_cheap ? run_alone(inquiry->program, run) : NULL;
        if (alone == NULL) {
            continue;
        }

        g_hash_table_insert(inquiry->alone, case_ref(run), alone);
        g_ptr_array_add(evidence, case_ref(alone));
        if (trace_timed_out(alone->trace)) {
            break;
        }
    }
    return evidence;
}

/* A run narrowed to a few scenarios says too little, so the course's own are run too, unscored. */
static GPtrArray *gather_evidence(Inquiry *inquiry, GError **error) {
    Program *program = inquiry->program;
    g_autoptr(GPtrArray) evidence = cases_new();
    bool any_timed_out = false;
    FOR_EACH (Case, run, inquiry->public) {
        any_timed_out |= run->trace != NULL && trace_timed_out(run->trace);
        g_ptr_array_add(evidence, case_ref(run));
    }
    if (program->grading->scenarios == NULL || any_timed_out) {
        return g_steal_pointer(&evidence);
    }

    g_autoptr(GPtrArray) all =
        cases_of_scenarios(program->exercise, program->grading->course->scenarios, 1);
    g_autoptr(GPtrArray) extra = g_ptr_array_new();
    FOR_EACH (Case, run, all) {
        if (!case_is_hidden(run) && case_node_count(run) <= MEMCHECK_MOST_NODES) {
            g_ptr_array_add(extra, run);
            g_ptr_array_add(evidence, case_ref(run));
        }
    }
    return program_run(program, extra, error) ? g_steal_pointer(&evidence) : NULL;
}

static bool is_above_limit(const Inquiry *inquiry, const Case *run) {
    return inquiry->limit.example != NULL && case_node_count(run) > inquiry->limit.most;
}

static bool diagnose_search(Inquiry *inquiry, GError **error) {
    g_autoptr(GPtrArray) evidence = gather_evidence(inquiry, error);
    if (evidence == NULL) {
        return false;
    }
    inquiry->limit = program_find_size_limit(inquiry->program, evidence);

    /* What goes wrong above the limit says nothing of the cases below it. */
    for (guint i = evidence->len; i-- > 0;) {
        if (is_above_limit(inquiry, g_ptr_array_index(evidence, i))) {
            g_ptr_array_remove_index(evidence, i);
        }
    }
    if (inquiry->first_fault != NULL && is_above_limit(inquiry, inquiry->first_fault)) {
        inquiry->first_fault = NULL;
    }

    g_autoptr(GPtrArray) alone =
        state_survives(inquiry, evidence) ? run_each_alone(inquiry, evidence) : NULL;
    inquiry->diagnosis = diagnose(inquiry->program->exercise, alone != NULL ? alone : evidence);
    return true;
}

bool inquiry_open(Inquiry *inquiry, Program *program, GError **error) {
    *inquiry = (Inquiry){.program = program, .public = g_ptr_array_new()};
    bool any_wrong = false;
    bool any_timed_out = false;

    FOR_EACH (Case, run, program->cases) {
        if (case_is_hidden(run)) {
            continue;
        }
        g_ptr_array_add(inquiry->public, run);
        if (run->trace == NULL) {
            continue;
        }

        any_wrong |= case_is_wrong(run);
        any_timed_out |= trace_timed_out(run->trace);
        inquiry->small_case_wrong |=
            case_is_wrong(run) && case_node_count(run) <= MEMCHECK_MOST_NODES;
        if (inquiry->first_fault == NULL && run->trace->access.kind != FAULT_NONE) {
            inquiry->first_fault = run;
        }
    }

    if (any_wrong && !any_timed_out && program_can_be_driven(program)) {
        inquiry->container = program_drive_container(program);
    }
    return !any_wrong || !exercise_runs_on_graphs(program->exercise) ||
           diagnose_search(inquiry, error);
}

void inquiry_clear(Inquiry *inquiry) {
    g_clear_pointer(&inquiry->public, g_ptr_array_unref);
    g_clear_pointer(&inquiry->alone, g_hash_table_unref);
    g_clear_pointer(&inquiry->limit.example, case_unref);
    g_clear_pointer(&inquiry->container.example, case_unref);
}

/* A check that stopped the code at the very line is the better name. */
const char *inquiry_limit_id(const Inquiry *inquiry) {
    const Case *example = inquiry->limit.example;
    if (example == NULL) {
        return NULL;
    }
    if (example->trace->ending == END_ARRAY_OVERRUN || example->trace->access.kind != FAULT_NONE) {
        return example->verdict.symptoms[CRITERION_MEMORY];
    }
    if (example->trace->ending == END_STACK_LIMIT) {
        return example->verdict.symptoms[CRITERION_COMPLETENESS];
    }
    return inquiry->limit.is_of_frontier ? "frontier-overflows" : "size-limit";
}

/* A suite names a mistake as "[id] message". */
static const char *test_mistake(const Inquiry *inquiry, const Trace *trace) {
    const char *text = trace->detail;
    size_t length = text[0] == '[' ? strspn(text + 1, G_CSET_a_2_z G_CSET_DIGITS "-") : 0;
    bool is_named = length > 0 && length <= 60 && text[length + 1] == ']';
    if (!is_named || inquiry->container.capacity > 0) {
        return inquiry->container.id != NULL ? inquiry->container.id : "test-failed";
    }

    g_autofree char *id = g_strndup(text + 1, length);
    return g_intern_string(id);
}

/* A value that was never set, used as an index or a pointer, leads to worse on the same line.
 * Returns a case that shows such a value at the line of this trace's fault, or NULL. */
static const Case *unset_value_behind(const Inquiry *inquiry, const Trace *trace) {
    const Place *place = &trace->access.place;
    if (place->line == 0 || trace->access.kind == FAULT_NONE) {
        return NULL;
    }

    FOR_EACH (Case, run, inquiry->public) {
        const MemoryFault *fault = run->trace != NULL ? &run->trace->access : NULL;
        if (fault != NULL && fault->kind == FAULT_UNINITIALISED &&
            fault->place.line == place->line && g_strcmp0(fault->place.file, place->file) == 0) {
            return run;
        }
    }
    return NULL;
}

/* Memcheck is shown only a few of the cases that stopped. Others that ended so are the same. */
static const Case *unset_value_with_ending(const Inquiry *inquiry, Ending ending) {
    FOR_EACH (Case, run, inquiry->public) {
        if (run->trace == NULL || run->trace->ending != ending) {
            continue;
        }

        const Case *unset = run->trace->access.kind == FAULT_UNINITIALISED
                                ? run
                                : unset_value_behind(inquiry, run->trace);
        if (unset != NULL) {
            return unset;
        }
    }
    return NULL;
}

/* Corrupt memory can cause anything. An uninitialised value is blamed for a crash, for a wrong path
 * after right visits, or for failing the large cases alone: those run with stale memory spoiled, so
 * that a fault which is harmless by luck shows. */
const Case *inquiry_culprit(const Inquiry *inquiry, const Case *run) {
    if (run->trace == NULL || inquiry->first_fault == NULL || trace_timed_out(run->trace) ||
        run->trace->ending == END_ARRAY_OVERRUN) {
        return NULL;
    }

    FaultKind own = run->trace->access.kind;
    const Case *unset = own != FAULT_UNINITIALISED ? unset_value_behind(inquiry, run->trace) : NULL;
    if (unset != NULL) {
        return unset;
    }
    FaultKind first = inquiry->first_fault->trace->access.kind;
    bool crashed = !case_returned(run) && run->trace->ending != END_TEST_FAILED;
    bool only_path_is_wrong = diagnosis_clears_visits(&inquiry->diagnosis, run);
    if (fault_corrupts_memory(own) ||
        (crashed && own != FAULT_NONE && own != FAULT_INVALID_ACCESS) ||
        (own == FAULT_UNINITIALISED && only_path_is_wrong)) {
        return run;
    }

    bool only_at_scale = !inquiry->small_case_wrong && first != FAULT_INVALID_ACCESS;
    bool is_unchecked = case_node_count(run) > MEMCHECK_MOST_NODES &&
                        first == FAULT_UNINITIALISED && only_path_is_wrong;
    if (only_at_scale || is_unchecked || (crashed && fault_corrupts_memory(first))) {
        return inquiry->first_fault;
    }
    return crashed ? unset_value_with_ending(inquiry, run->trace->ending) : NULL;
}

/* With the frontier used up, a scan for the best node finds none, and gives -1. */
static bool used_no_node(const Inquiry *inquiry, const Case *run) {
    const Trace *trace = run->trace;
    bool is_minus_one =
        (trace->ending == END_BAD_ARGUMENT && strstr(trace->detail, "given node -1 ") != NULL) ||
        (trace->ending == END_ARRAY_OVERRUN && g_str_has_prefix(trace->detail, "index -1 "));
    return is_minus_one && run->problem != NULL &&
           order_check(&inquiry->program->exercise->rule, run->problem, trace->visits, false)
               .frontier_empty;
}

/* A cause that accounts for all that went wrong in this case, under every criterion; or NULL. */
static const char *whole_cause(const Inquiry *inquiry, const Case *run) {
    if (trace_timed_out(run->trace)) {
        return program_is_too_slow_for(inquiry->program, run) ? "too-slow" : NULL;
    }
    if (used_no_node(inquiry, run)) {
        return "index-minus-one";
    }
    return is_above_limit(inquiry, run) && run->trace->ending != END_MEMORY_LIMIT
               ? inquiry_limit_id(inquiry)
               : NULL;
}

static Blame blame_memory(const Inquiry *inquiry, const Case *run) {
    const Program *program = inquiry->program;
    const char *symptom = run->verdict.symptoms[CRITERION_MEMORY];
    if (symptom == NULL || !case_counts_for_memory(program->exercise, run)) {
        return (Blame){0};
    }

    const char *cause = symptom != verdict_fault_id(FAULT_LEAK) ? whole_cause(inquiry, run) : NULL;
    if (cause == NULL && run->problem != NULL && unset_value_behind(inquiry, run->trace) != NULL) {
        cause = verdict_fault_id(FAULT_UNINITIALISED);
    }
    return (Blame){.ids = {cause != NULL ? cause : symptom}};
}

static Blame blame_logic(Inquiry *inquiry, const Case *run, Criterion criterion) {
    Blame blame = diagnosis_blame(&inquiry->diagnosis, run, criterion);
    bool may_be_an_effect = blame.is_plain || g_str_equal(blame.ids[0], "no-path-not-reported");
    const Case *culprit = may_be_an_effect ? inquiry_culprit(inquiry, run) : NULL;
    if (culprit != NULL) {
        return (Blame){.ids = {verdict_fault_id(culprit->trace->access.kind)}};
    }

    /* Tests build on each other, so only the first to fail can be trusted to name a cause. */
    if (run->trace->ending == END_TEST_FAILED) {
        inquiry->test_id =
            inquiry->test_id != NULL ? inquiry->test_id : test_mistake(inquiry, run->trace);
        blame.ids[0] = inquiry->test_id;
    }
    return blame;
}

/* A stop fails every criterion, and is told under the first. The visits before it are its own. */
static bool is_told_earlier(const Inquiry *inquiry, const Case *run, Criterion criterion) {
    const char *const *symptoms = run->verdict.symptoms;
    Criterion first = exercise_first_criterion(inquiry->program->exercise);
    if (criterion == first || g_strcmp0(symptoms[criterion], symptoms[first]) != 0) {
        return false;
    }
    if (criterion != CRITERION_ORDER || run->trace == NULL) {
        return true;
    }

    Blame order = diagnosis_blame(&inquiry->diagnosis, run, criterion);
    Blame stop = diagnosis_blame(&inquiry->diagnosis, run, first);
    return order.is_plain || (order.ids[0] == stop.ids[0] && order.ids[1] == NULL);
}

Blame inquiry_blame(Inquiry *inquiry, Case **shown, Criterion criterion) {
    Case *run = *shown;
    if (criterion == CRITERION_MEMORY) {
        return blame_memory(inquiry, run);
    }
    if (criterion == CRITERION_EFFICIENCY) {
        return (Blame){.ids = {case_is_wrong(run) ? NULL : run->verdict.symptoms[criterion]}};
    }

    Case *alone = inquiry->alone != NULL ? g_hash_table_lookup(inquiry->alone, run) : NULL;
    if (alone != NULL && case_is_wrong(alone)) {
        run = *shown = alone;
    }
    if (run->verdict.symptoms[criterion] == NULL || is_told_earlier(inquiry, run, criterion)) {
        return (Blame){0};
    }
    if (run->trace == NULL) {
        return (Blame){.ids = {run->verdict.symptoms[criterion]}, .is_plain = true};
    }

    bool is_order_before_stop = criterion == CRITERION_ORDER && !case_returned(run);
    const char *cause = is_order_before_stop ? NULL : whole_cause(inquiry, run);
    if (cause == NULL && inquiry->alone != NULL && run != alone) {
        cause = STATE_MISTAKE;
    }
    return cause != NULL ? (Blame){.ids = {cause}} : blame_logic(inquiry, run, criterion);
}
