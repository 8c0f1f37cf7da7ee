/* What a finding shows: the smallest case, the line of the student's code, and any measure. */
#include "base/c_source.h"
#include "grade/inquiry.h"
#include "kinds/search/describe.h"
#include "kinds/suite/describe.h"
#include "kinds/verdict.h"
#include "run/link.h"

enum { COUNTEREXAMPLE_MOST_NODES = 400 };

void finding_set_place(Finding *finding, const Submission *submission, const Place *place) {
    const char *file = NULL;
    GBytes *source = place->file != NULL ? submission_source(submission, place->file, &file) : NULL;
    if (source != NULL) {
        finding->file = g_strdup(file);
        finding->line = place->line;
        finding->source_line = c_source_line(source, place->line);
    }
}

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
    const Problem *a = (*(Case *const *)left)->problem;
    const Problem *b = (*(Case *const *)right)->problem;
    return oddness(a) != oddness(b) ? oddness(a) - oddness(b) : problem_compare_size(a, b);
}

static bool can_shrink(const Inquiry *inquiry, const Group *group, const Case *run) {
    if (group->criterion == CRITERION_MEMORY) {
        /* Shrinking runs natively, which sees only these. */
        return g_str_equal(group->id, "memory-leak") || g_str_equal(group->id, "invalid-free");
    }
    return group->criterion != CRITERION_EFFICIENCY && inquiry_culprit(inquiry, run) == NULL &&
           !trace_timed_out(run->trace) && run->trace->ending != END_MEMORY_LIMIT &&
           run->verdict.order != ORDER_NOT_PINNED;
}

/* Corrupt memory can fail later cases that are innocent, so the example is one with the fault
 * itself. NULL if the group is not of such a fault. */
static Case *example_of_corruption(Inquiry *inquiry, const Group *group) {
    g_autoptr(GPtrArray) witnesses = g_ptr_array_new();
    FOR_EACH (Case, run, inquiry->public) {
        if (run->trace != NULL && fault_corrupts_memory(run->trace->access.kind) &&
            g_strcmp0(run->verdict.symptoms[CRITERION_MEMORY], group->id) == 0) {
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
                       ? program_shrink(inquiry->program, &inquiry->diagnosis, witnesses,
                                        CRITERION_MEMORY, group->id)
                       : NULL;
    return shrunk != NULL ? shrunk : case_ref(smallest);
}

static bool is_of_limit(const Inquiry *inquiry, const Group *group) {
    return g_strcmp0(group->id, inquiry_limit_id(inquiry)) == 0;
}

/* NULL if none of the group's own cases can be bettered. */
static Case *made_example(Inquiry *inquiry, const Group *group) {
    Program *program = inquiry->program;
    const Case *smallest = g_ptr_array_index(group->cases, 0);
    if (smallest->problem == NULL) {
        bool was_driven = group->criterion == CRITERION_TESTS &&
                          inquiry->container.example != NULL &&
                          g_strcmp0(group->id, inquiry->test_id) == 0;
        return was_driven ? case_ref(inquiry->container.example) : NULL;
    }

    if (is_of_limit(inquiry, group) && case_node_count(smallest) > inquiry->limit.most) {
        return case_ref(inquiry->limit.example);
    }
    if (g_str_equal(group->id, STATE_MISTAKE)) {
        return program_shrink_calls(program, group->cases);
    }

    Case *example = example_of_corruption(inquiry, group);
    if (example == NULL && can_shrink(inquiry, group, smallest)) {
        /* The shrinker knows of symptoms and diagnoses, and of no other name. */
        const char *id = g_str_equal(group->id, "index-minus-one")
                             ? smallest->verdict.symptoms[group->criterion]
                             : group->id;
        example = program_shrink(program, &inquiry->diagnosis, group->cases, group->criterion, id);
    }
    return example;
}

static Case *choose_example(Inquiry *inquiry, Group *group, bool *has_counterexample) {
    if (((const Case *)g_ptr_array_index(group->cases, 0))->problem != NULL) {
        g_ptr_array_sort(group->cases, compare_sizes);
    }
    Case *example = made_example(inquiry, group);
    bool fails_again = example != NULL || !g_str_equal(group->id, STATE_MISTAKE);

    /* One that is still too large to print is better known by its scenario's name. */
    if (example != NULL && example->problem != NULL &&
        case_node_count(example) > COUNTEREXAMPLE_MOST_NODES) {
        g_clear_pointer(&example, case_unref);
    }
    if (example == NULL) {
        example = case_ref(g_ptr_array_index(group->cases, 0));
    }

    *has_counterexample = example->problem != NULL && fails_again &&
                          case_node_count(example) <= COUNTEREXAMPLE_MOST_NODES &&
                          example->verdict.order != ORDER_NOT_PINNED &&
                          group->criterion != CRITERION_EFFICIENCY;
    return example;
}

/* The first case holds memcheck's own report. Later ones may only have been counted. */
static MemoryFault *fault_behind(const Group *group, const Case *faulty) {
    if (faulty == NULL) {
        return NULL;
    }
    Trace *trace = faulty->trace;
    MemoryFault *fault = trace->access.kind != FAULT_NONE ? &trace->access : &trace->leak;
    return g_strcmp0(verdict_fault_id(fault->kind), group->id) == 0 ? fault : NULL;
}

static void locate(const Program *program, Case *run, Place *place) {
    build_locate(program->workspace, program_job(program, &run, 1).library, place);
}

/* A block of code is known by its first line, so the statement itself is looked for nearby. */
static void move_to_statement(const Program *program, Finding *finding, int step,
                              const char *pattern) {
    GBytes *source = finding->file != NULL
                         ? g_tree_lookup(program->workspace->submission->sources, finding->file)
                         : NULL;
    if (source != NULL) {
        finding->line = c_source_nearest_line(source, finding->line, step, pattern);
        g_free(finding->source_line);
        finding->source_line = c_source_line(source, finding->line);
    }
}

static void place_loop(const Program *program, Case *example, Finding *finding) {
    Trace *trace = example->trace;
    locate(program, example, &trace->place);
    locate(program, example, &trace->loop_end);

    /* One compiler puts a loop's test before its body, and another after. */
    bool ends_higher = trace->loop_end.line > 0 && trace->loop_end.line < trace->place.line;
    finding_set_place(finding, program->workspace->submission,
                      ends_higher ? &trace->loop_end : &trace->place);
    move_to_statement(program, finding, -1, "\\b(while|for|do)\\b|^\\w+:");
}

/* The case runs again, to give the call of graph_visit that went wrong, or else the return. */
static void place_logic(Program *program, const Case *example, Finding *finding,
                        bool is_of_visits) {
    const Verdict *verdict = &example->verdict;
    bool is_a_visit = is_of_visits && verdict->order != ORDER_LEGAL &&
                      verdict->order <= ORDER_NOT_PINNED &&
                      verdict->order_step < ints_count(example->trace->visits);

    g_autoptr(Case) first =
        example->earlier != NULL ? case_for_problem(NULL, example->earlier) : NULL;
    g_autoptr(Case) again = case_for_problem(NULL, example->problem);
    again->watched_visit = is_a_visit ? verdict->order_step + 1 : WATCH_RETURN;
    long spent_ms = 0;
    program_run_once(program, first != NULL ? (Case *[]){first, again} : &again,
                     first != NULL ? 2 : 1, &spent_ms, NULL);
    if (!case_returned(again)) {
        return;
    }

    locate(program, again, &again->trace->place);
    finding_set_place(finding, program->workspace->submission, &again->trace->place);
    if (!is_a_visit) {
        move_to_statement(program, finding, 1, "\\breturn\\b");
    }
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
    const Mistake *mistake = diagnosis_mistake(&inquiry->diagnosis, group->id);
    int static_mb = (int)(program->build.object->static_bytes >> 20U);

    if (is_of_limit(inquiry, group)) {
        return limit_text(&inquiry->limit);
    }
    if (g_str_equal(group->id, "too-slow")) {
        return program_growth_text(program);
    }
    if (example->operations != NULL && inquiry->container.capacity > 0) {
        g_autofree char *most = text_with_commas(inquiry->container.capacity);
        return g_strdup_printf("it holds %s entries, and no more", most);
    }
    if (mistake != NULL && g_str_equal(group->id, "another-algorithm")) {
        return g_strdup_printf("its visits are those of %s", rival_title(mistake));
    }

    if (example->trace->ending != END_MEMORY_LIMIT || example->problem == NULL ||
        case_node_count(example) <= MEMCHECK_MOST_NODES) {
        return NULL;
    }
    g_autofree char *nodes = text_with_commas(case_node_count(example));
    if (static_mb > program->exercise->limits.memory_mb) {
        return g_strdup_printf("its static arrays take %d MB. Small cases use little of them, but "
                               "one of %s nodes cannot run",
                               static_mb, nodes);
    }
    return g_strdup_printf(
        "a case of %s nodes cannot run. Look for memory that grows faster than the graph", nodes);
}

void group_illustrate(Inquiry *inquiry, Group *group, Finding *finding) {
    Program *program = inquiry->program;
    const Case *first = g_ptr_array_index(group->cases, 0);
    const Case *faulty =
        group->criterion == CRITERION_MEMORY ? first : inquiry_culprit(inquiry, first);
    MemoryFault *fault = fault_behind(group, faulty);
    if (fault != NULL) {
        program_trace_origin(program, (Case *)faulty);
    }

    Failure failure = {.criterion = group->criterion};
    Case *example = choose_example(inquiry, group, &failure.has_counterexample);
    g_hash_table_insert(program->examples, finding, example);
    const Mistake *mistake = diagnosis_mistake(&inquiry->diagnosis, group->id);
    failure.run = example;
    failure.about_estimates = mistake != NULL && (mistake->effects & USES_ESTIMATES) != 0;
    if (example->problem != NULL) {
        search_describe(program->exercise, failure, &finding->example);
    } else {
        suite_describe(program->exercise, example, &finding->example);
    }
    finding->detail = measure_text(inquiry, group, example);
    if (fault != NULL && finding->detail == NULL) {
        finding->detail = faulty == example
                              ? g_strdup(fault->detail)
                              : g_strdup_printf("in %s, %s", faulty->name, fault->detail);
    }

    if (fault == NULL && example->trace->ending == END_STEP_LIMIT) {
        place_loop(program, example, finding);
    } else if (fault == NULL && failure.has_counterexample && case_returned(example) &&
               group->criterion < CRITERION_MEMORY) {
        place_logic(program, example, finding,
                    mistake != NULL || group->criterion == CRITERION_ORDER);
    } else {
        Place *place = fault != NULL ? &fault->place : &example->trace->place;
        locate(program, example, place);
        finding_set_place(finding, program->workspace->submission, place);
    }
}
