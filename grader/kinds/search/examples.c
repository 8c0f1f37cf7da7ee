/* The smallest case that shows a search's mistake, and the line at which it shows. */
#include "base/text.h"
#include "kinds/search/case.h"
#include "kinds/search/describe.h"
#include "kinds/search/inquiry.h"

enum { COUNTEREXAMPLE_MOST_NODES = 400 };

/* An example with billions in it suggests that they are the cause, so it is the last resort. */
static int oddness(const Problem *problem) {
    const Graph *graph = problem->graph;
    if (graph->node_count > COUNTEREXAMPLE_MOST_NODES) {
        return 2;
    }

    for (int i = 0; i < graph->arc_count; i++) {
        if (graph->arcs[i].cost > 1e6 || (graph->arcs[i].cost > 0 && graph->arcs[i].cost < 0.01)) {
            return 1;
        }
    }
    return 0;
}

static int compare_sizes(const void *left, const void *right) {
    const Problem *a = problem_of(*(Case *const *)left);
    const Problem *b = problem_of(*(Case *const *)right);
    return oddness(a) != oddness(b) ? oddness(a) - oddness(b) : problem_compare_size(a, b);
}

static bool can_shrink(const Inquiry *inquiry, const Group *group, const Case *run) {
    if (group->criterion == CRITERION_MEMORY) {
        /* Shrinking runs natively, which sees only these. */
        return g_str_equal(group->id, fault_id(FAULT_LEAK)) ||
               g_str_equal(group->id, fault_id(FAULT_INVALID_FREE));
    }
    bool is_endless = run->trace->ending == END_STEP_LIMIT && run->size <= SMALL_CASE_MOST_NODES &&
                      inquiry->program->allowance.has_run_away;
    return group->criterion != CRITERION_EFFICIENCY && inquiry_culprit(inquiry, run) == NULL &&
           (!trace_timed_out(run->trace) || is_endless) && run->trace->ending != END_MEMORY_LIMIT &&
           verdict_of(run)->order != ORDER_NOT_PINNED;
}

/* Corrupt memory can fail later cases that are innocent, so the example is one with the fault
 * itself. NULL if the group is not of such a fault. */
static Case *example_of_corruption(Inquiry *inquiry, const Group *group) {
    g_autoptr(GPtrArray) witnesses = g_ptr_array_new();
    FOR_EACH (Case, run, inquiry->public) {
        if (run->trace != NULL && fault_corrupts_memory(run->trace->access.kind) &&
            g_strcmp0(run->symptoms[CRITERION_MEMORY], group->id) == 0) {
            g_ptr_array_add(witnesses, run);
        }
    }

    if (witnesses->len == 0) {
        return NULL;
    }
    g_ptr_array_sort(witnesses, compare_sizes);
    Case *smallest = g_ptr_array_index(witnesses, 0);

    /* Shrinking runs natively, which sees a write outside a block, and no use of a freed one. */
    Case *shrunk = smallest->trace->access.kind == FAULT_HEAP_OVERRUN
                       ? search_shrink(inquiry->program, &evidence_of(inquiry)->mistakes, witnesses,
                                       CRITERION_MEMORY, group->id)
                       : NULL;
    return shrunk != NULL ? shrunk : case_ref(smallest);
}

static bool is_of_limit(const Inquiry *inquiry, const Group *group) {
    return g_strcmp0(group->id, size_limit_id(&evidence_of(inquiry)->limit)) == 0;
}

/* NULL if none of the group's own cases can be bettered. */
static Case *made_example(Inquiry *inquiry, const Group *group) {
    Program *program = inquiry->program;
    const Case *smallest = g_ptr_array_index(group->cases, 0);

    if (is_of_limit(inquiry, group) && smallest->size > evidence_of(inquiry)->limit.most) {
        return case_ref(evidence_of(inquiry)->limit.example);
    }
    if (g_str_equal(group->id, STATE_MISTAKE)) {
        return search_shrink_calls(program, group->cases);
    }

    Case *example = example_of_corruption(inquiry, group);
    if (example == NULL && can_shrink(inquiry, group, smallest)) {
        /* The shrinker knows of symptoms and diagnoses, and of no other name. */
        const char *id = g_str_equal(group->id, NO_NODE_MISTAKE)
                             ? smallest->symptoms[group->criterion]
                             : group->id;
        example = search_shrink(program, &evidence_of(inquiry)->mistakes, group->cases,
                                group->criterion, id);
    }
    return example;
}

static Case *choose_example(Inquiry *inquiry, Group *group, bool *has_counterexample) {
    g_ptr_array_sort(group->cases, compare_sizes);
    Case *example = made_example(inquiry, group);
    bool fails_again = example != NULL || !g_str_equal(group->id, STATE_MISTAKE);

    /* One that is still too large to print is better known by its scenario's name. */
    if (example != NULL && example->size > COUNTEREXAMPLE_MOST_NODES) {
        g_clear_pointer(&example, case_unref);
    }
    if (example == NULL) {
        example = case_ref(g_ptr_array_index(group->cases, 0));
    }

    *has_counterexample = fails_again && example->size <= COUNTEREXAMPLE_MOST_NODES &&
                          verdict_of(example)->order != ORDER_NOT_PINNED &&
                          group->criterion != CRITERION_EFFICIENCY;
    return example;
}

static char *limit_text(const SizeLimit *limit) {
    g_autofree char *most = text_with_commas(limit->most);
    if (limit->is_of_frontier) {
        return g_strdup_printf("it works until the frontier holds %s nodes. With more, nodes go "
                               "missing or memory is overrun",
                               most);
    }
    return g_strdup_printf("it works on a line of up to %s nodes, and fails above that", most);
}

static char *measure_text(const Inquiry *inquiry, const Group *group, const Case *example) {
    const Program *program = inquiry->program;
    const Mistake *mistake = diagnosis_mistake(&evidence_of(inquiry)->mistakes, group->id);
    int static_mb = (int)(program->build.object->static_bytes >> 20U);

    if (is_of_limit(inquiry, group)) {
        return limit_text(&evidence_of(inquiry)->limit);
    }

    if (mistake != NULL && g_str_equal(group->id, ANOTHER_ALGORITHM)) {
        return g_strdup_printf("its visits are those of %s", rival_title(mistake));
    }

    if (example->trace->ending != END_MEMORY_LIMIT || example->size <= MEMCHECK_MOST_NODES) {
        return NULL;
    }
    g_autofree char *nodes = text_with_commas(example->size);
    if (static_mb > program->exercise->limits.memory_mb) {
        return g_strdup_printf("its static arrays take %d MB. Small cases use little of them, but "
                               "one of %s nodes cannot run",
                               static_mb, nodes);
    }
    return g_strdup_printf(
        "a case of %s nodes cannot run. Look for memory that grows faster than the graph", nodes);
}

Case *search_illustrate(Inquiry *inquiry, Group *group, Finding *finding) {
    const Program *program = inquiry->program;
    const Mistake *mistake = diagnosis_mistake(&evidence_of(inquiry)->mistakes, group->id);
    Failure failure = {.criterion = group->criterion,
                       .about_estimates =
                           mistake != NULL && (mistake->effects & USES_ESTIMATES) != 0};
    Case *example = choose_example(inquiry, group, &failure.has_counterexample);

    failure.run = example;
    search_describe(program->exercise, failure, &finding->example);
    finding->detail = measure_text(inquiry, group, example);

    const Verdict *verdict = verdict_of(example);
    bool is_of_visits = mistake != NULL || group->criterion == CRITERION_ORDER;
    bool is_a_visit = is_of_visits && verdict->order != ORDER_LEGAL &&
                      verdict->order <= ORDER_NOT_PINNED &&
                      verdict->order_step < ints_count(example->trace->visits);
    example->wrong_step = is_a_visit ? verdict->order_step + 1 : 0;
    return example;
}
