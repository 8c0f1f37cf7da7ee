#include "kinds/search/inquiry.h"

#include "base/each.h"
#include "kinds/search/cases.h"
#include "kinds/search/order.h"
#include "model/lessons.h"

#include <string.h>

enum { STATE_SAMPLES = 8, MOST_RUN_ALONE = 600 };

static Case *run_alone(Program *program, const Case *run) {
    g_autoptr(Case) alone = case_for_problem(search_case(run)->scenario, problem_of(run));
    return program_run_alone(program, alone) ? g_steal_pointer(&alone) : NULL;
}

static bool has_better_visits(const Case *run, const Case *other) {
    return run->symptoms[CRITERION_ORDER] == NULL && other->symptoms[CRITERION_ORDER] != NULL;
}

/* State survives if failures, taken from all over the run, go away in a process of their own.
 * Another mistake may keep some of them wrong. */
static bool state_survives(const Inquiry *inquiry, const GPtrArray *cases) {
    g_autoptr(GPtrArray) wrong = g_ptr_array_new();
    FOR_EACH (Case, run, cases) {
        if (run->trace != NULL && case_is_wrong(run) && !trace_timed_out(run->trace) &&
            run->size <= MEMCHECK_MOST_NODES) {
            g_ptr_array_add(wrong, run);
        }
    }

    /* Stale memory differs between processes too, and memcheck has named that. */
    guint samples = inquiry->first_fault != NULL ? 0 : MIN(wrong->len, STATE_SAMPLES);
    for (guint i = 0; i < samples; i++) {
        const Case *run = g_ptr_array_index(wrong, i * wrong->len / samples);
        g_autoptr(Case) alone = run_alone(inquiry->program, run);
        if (alone != NULL && (!case_is_wrong(alone) || has_better_visits(alone, run))) {
            return true;
        }
    }
    return false;
}

/* Returns the cases as they went alone: evidence of the other mistakes. */
static GPtrArray *run_each_alone(Inquiry *inquiry, const GPtrArray *cases) {
    GPtrArray *evidence = cases_new();
    evidence_of(inquiry)->alone =
        g_hash_table_new_full(NULL, NULL, (GDestroyNotify)case_unref, (GDestroyNotify)case_unref);

    FOR_EACH (Case, run, cases) {
        bool is_cheap = run->trace != NULL && run->size <= MEMCHECK_MOST_NODES &&
                        evidence->len < MOST_RUN_ALONE;
        Case *alone = is_cheap ? run_alone(inquiry->program, run) : NULL;
        if (alone == NULL) {
            continue;
        }

        g_hash_table_insert(evidence_of(inquiry)->alone, case_ref(run), alone);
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
    FOR_EACH (Case, run, inquiry->public) {
        g_ptr_array_add(evidence, case_ref(run));
    }
    if (program->grading->scenarios == NULL || inquiry->any_timed_out) {
        return g_steal_pointer(&evidence);
    }

    g_autoptr(GPtrArray) all =
        cases_of_scenarios(program->exercise, program->grading->course->scenarios, 1);
    g_autoptr(GPtrArray) extra = g_ptr_array_new();
    FOR_EACH (Case, run, all) {
        if (!run->is_hidden && run->size <= MEMCHECK_MOST_NODES) {
            g_ptr_array_add(extra, run);
            g_ptr_array_add(evidence, case_ref(run));
        }
    }
    return program_run(program, extra, error) ? g_steal_pointer(&evidence) : NULL;
}

static bool is_above_limit(const Inquiry *inquiry, const Case *run) {
    return evidence_of(inquiry)->limit.example != NULL &&
           run->size > evidence_of(inquiry)->limit.most;
}

static bool clears_visits(const Inquiry *inquiry, const Case *run) {
    return diagnosis_clears_visits(&evidence_of(inquiry)->mistakes, run);
}

static void forget(void *data) {
    SearchEvidence *evidence = data;
    g_clear_pointer(&evidence->alone, g_hash_table_unref);
    g_clear_pointer(&evidence->limit.example, case_unref);
    g_free(evidence);
}

bool search_diagnose(Inquiry *inquiry, GError **error) {
    inquiry->diagnosis = g_new0(SearchEvidence, 1);
    inquiry->forget = forget;
    inquiry->clears_visits = clears_visits;
    if (!inquiry->any_wrong) {
        return true;
    }

    g_autoptr(GPtrArray) evidence = gather_evidence(inquiry, error);
    if (evidence == NULL) {
        return false;
    }
    /* The probes run without the guard, and a fault that it finds on a tiny map is no limit. */
    enum { TINY = 50 };
    const Case *faulty = inquiry->first_fault;
    if (faulty == NULL || !fault_is_on_the_stack(faulty->trace->access.kind) ||
        faulty->size > TINY) {
        evidence_of(inquiry)->limit = size_limit_find(inquiry->program, evidence);
    }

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
    evidence_of(inquiry)->mistakes =
        diagnose(inquiry->program->exercise, alone != NULL ? alone : evidence);
    inquiry->program->result->evidence.other_algorithm =
        diagnosis_other_algorithm(&evidence_of(inquiry)->mistakes);
    evidence_of(inquiry)->shown_edges = edges_shown_by_change(inquiry);

    /* There are few such cases, so an earlier call could have spoiled them all. */
    FOR_EACH (Case, run, evidence) {
        Problem *problem = problem_of(run);
        if (evidence_of(inquiry)->mistakes.start_is_goal && problem->start == problem->goal) {
            evidence_of(inquiry)->mistakes.start_is_goal = !passes_alone(inquiry->program, problem);
        }
    }
    return true;
}

/* With the frontier used up, a scan for the best node finds none, and gives -1. */
static bool used_no_node(const Inquiry *inquiry, const Case *run) {
    const Trace *trace = run->trace;
    bool is_minus_one =
        (trace->ending == END_BAD_ARGUMENT && strstr(trace->detail, "given node -1 ") != NULL) ||
        (trace->ending == END_ARRAY_OVERRUN && g_str_has_prefix(trace->detail, "index -1 "));
    return is_minus_one &&
           order_check(&inquiry->program->exercise->rule, problem_of(run), trace->visits, false)
               .frontier_empty;
}

/* A cause that accounts for all that went wrong in this case, under every criterion; or NULL. */
static const char *whole_cause(const Inquiry *inquiry, const Case *run) {
    if (trace_timed_out(run->trace)) {
        return inquiry_is_too_slow(inquiry, run) ? TOO_SLOW : NULL;
    }
    if (used_no_node(inquiry, run)) {
        return NO_NODE_MISTAKE;
    }
    return is_above_limit(inquiry, run) && run->trace->ending != END_MEMORY_LIMIT
               ? size_limit_id(&evidence_of(inquiry)->limit)
               : NULL;
}

static Blame blame_memory(const Inquiry *inquiry, const Case *run) {
    const char *symptom = run->symptoms[CRITERION_MEMORY];

    const char *cause = symptom != fault_id(FAULT_LEAK) ? whole_cause(inquiry, run) : NULL;
    if (cause == NULL && inquiry_unset_value_behind(inquiry, run->trace) != NULL) {
        cause = fault_id(FAULT_UNINITIALISED);
    }
    return (Blame){.ids = {cause != NULL ? cause : symptom}};
}

static Blame blame_logic(Inquiry *inquiry, const Case *run, Criterion criterion) {
    Blame blame = diagnosis_blame(&evidence_of(inquiry)->mistakes, run, criterion);
    bool may_be_an_effect = blame.is_plain || g_str_equal(blame.ids[0], "no-path-not-reported");
    const Case *culprit = may_be_an_effect ? inquiry_culprit(inquiry, run) : NULL;
    return culprit != NULL ? blame_on(fault_id(culprit->trace->access.kind)) : blame;
}

/* A stop fails every criterion, and is told under the first. The visits before it are its own. */
static bool is_told_earlier(const Inquiry *inquiry, const Case *run, Criterion criterion) {
    const char *const *symptoms = run->symptoms;
    Criterion first = inquiry->program->exercise->first_criterion;
    if (criterion == first || g_strcmp0(symptoms[criterion], symptoms[first]) != 0) {
        return false;
    }
    if (criterion != CRITERION_ORDER || run->trace == NULL) {
        return true;
    }

    Blame order = diagnosis_blame(&evidence_of(inquiry)->mistakes, run, criterion);
    Blame stop = diagnosis_blame(&evidence_of(inquiry)->mistakes, run, first);
    return order.is_plain || (order.ids[0] == stop.ids[0] && order.ids[1] == NULL);
}

static Blame find_blame(Inquiry *inquiry, Case **shown, Criterion criterion) {
    Case *run = *shown;
    if (criterion == CRITERION_MEMORY) {
        return blame_memory(inquiry, run);
    }

    Case *alone = evidence_of(inquiry)->alone != NULL
                      ? g_hash_table_lookup(evidence_of(inquiry)->alone, run)
                      : NULL;
    if (alone != NULL && case_is_wrong(alone)) {
        run = *shown = alone;
    }
    if (run->symptoms[criterion] == NULL || is_told_earlier(inquiry, run, criterion)) {
        return (Blame){0};
    }
    if (run->trace == NULL) {
        return (Blame){.ids = {run->symptoms[criterion]}, .is_plain = true};
    }

    bool is_order_before_stop = criterion == CRITERION_ORDER && !case_returned(run);
    const char *cause = is_order_before_stop ? NULL : whole_cause(inquiry, run);
    if (cause == NULL && evidence_of(inquiry)->alone != NULL && run != alone) {
        cause = STATE_MISTAKE;
    }
    return cause != NULL ? (Blame){.ids = {cause}} : blame_logic(inquiry, run, criterion);
}

/* Every mistake that has a price was held to all the small cases, but for one that was elected. */
Blame search_blame(Inquiry *inquiry, Case **shown, Criterion criterion) {
    const Diagnosis *diagnosis = &evidence_of(inquiry)->mistakes;
    Blame blame = find_blame(inquiry, shown, criterion);
    if (blame.ids[0] == NULL || criterion >= CRITERION_MEMORY) {
        return blame;
    }

    if (diagnosis->order.is_elected && diagnosis_mistake(diagnosis, blame.ids[0]) != NULL) {
        blame.fit = FIT_NEAR;
    } else if (lesson_severity(blame.ids[0]) > SEVERITY_NONE) {
        blame.fit = FIT_EXACT;
    }
    return blame;
}
