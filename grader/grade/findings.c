#include "base/c_source.h"
#include "grade/program.h"
#include "judge/order.h"
#include "judge/score.h"
#include "judge/verdict.h"

enum { COUNTEREXAMPLE_MOST_NODES = 400, STATE_SAMPLES = 8 };

typedef struct {
    Program *program;
    GPtrArray *shown; /* the scored cases that the reader may know about */
    Diagnosis diagnosis;
    const Case *first_fault; /* the first with an invalid access, or NULL */
    bool small_case_wrong;
    const char *test_id;
} Inquiry;

/* The cases that share a cause. */
typedef struct {
    const char *id;
    Criterion criterion;
    GPtrArray *cases;
} Group;

void finding_set_place(Finding *finding, const Submission *submission, const Place *place) {
    if (place->file == NULL) {
        return;
    }

    const char *file = place->file + (g_str_has_prefix(place->file, "./") ? 2 : 0);
    g_autofree char *included = g_build_filename("include", file, NULL);
    file = tree_holds(submission->sources, file) ? file : included;

    GBytes *source = g_tree_lookup(submission->sources, file);
    if (source != NULL) {
        finding->file = g_strdup(file);
        finding->line = place->line;
        finding->source_line = c_source_line(source, place->line);
    }
}

/* State survives if failures, taken from all over the run, each go away in a process of their own.
 */
static bool state_survives(Inquiry *inquiry, const GPtrArray *cases) {
    g_autoptr(GPtrArray) wrong = g_ptr_array_new();
    FOR_EACH (Case, run, cases) {
        if (run->trace != NULL && case_is_wrong(run) && !trace_timed_out(run->trace)) {
            g_ptr_array_add(wrong, run);
        }
    }

    guint samples = inquiry->first_fault != NULL ? 0 : MIN(wrong->len, STATE_SAMPLES);
    long spent_ms = 0;
    for (guint i = 0; i < samples; i++) {
        const Case *run = g_ptr_array_index(wrong, i * wrong->len / samples);
        g_autoptr(Case) alone = case_for_problem(run->scenario, run->problem);
        if (program_run_once(inquiry->program, &alone, 1, &spent_ms, NULL) < 0 ||
            case_is_wrong(alone)) {
            return false;
        }
    }
    return samples > 0;
}

/* A run narrowed to a few scenarios says too little, so the course's own are run too, unscored. */
static bool diagnose_search(Inquiry *inquiry, GError **error) {
    Program *program = inquiry->program;
    g_autoptr(GPtrArray) evidence = g_ptr_array_new();
    g_autoptr(GPtrArray) extra = cases_new();
    bool any_timed_out = false;

    FOR_EACH (Case, run, inquiry->shown) {
        any_timed_out |= run->trace != NULL && trace_timed_out(run->trace);
    }

    if (program->grading->scenarios != NULL && !any_timed_out) {
        g_autoptr(GPtrArray) all =
            cases_of_scenarios(program->exercise, program->grading->course->scenarios, 1);
        FOR_EACH (Case, run, all) {
            if (!case_is_hidden(run) && case_node_count(run) <= MEMCHECK_MOST_NODES) {
                g_ptr_array_add(extra, case_ref(run));
            }
        }
    }

    if (!program_run(program, extra, error)) {
        return false;
    }

    g_ptr_array_extend(evidence, inquiry->shown, NULL, NULL);
    g_ptr_array_extend(evidence, extra, NULL, NULL);
    if (state_survives(inquiry, evidence)) {
        inquiry->diagnosis.state_survives = true;
    } else {
        inquiry->diagnosis = diagnose(program->exercise, evidence);
    }
    return true;
}

/* A suite names a mistake as "[id] message". */
static const char *test_mistake(const Trace *trace) {
    const char *text = trace->detail;
    size_t length = text[0] == '[' ? strspn(text + 1, G_CSET_a_2_z G_CSET_DIGITS "-") : 0;
    if (length == 0 || length > 60 || text[length + 1] != ']') {
        return "test-failed";
    }
    g_autofree char *id = g_strndup(text + 1, length);
    return g_intern_string(id);
}

static bool corrupts_memory(FaultKind kind) {
    return kind == FAULT_USE_AFTER_FREE || kind == FAULT_HEAP_OVERRUN;
}

/* The case whose invalid access explains this one's failure, or NULL. Corrupt memory can cause
 * anything. An uninitialised value is blamed only for a crash, or for failing the large cases
 * alone: those run with stale memory spoiled, so that a fault which is harmless by luck shows. */
static const Case *culprit_of(const Inquiry *inquiry, const Case *run) {
    if (run->trace == NULL || inquiry->first_fault == NULL || trace_timed_out(run->trace) ||
        run->trace->ending == END_ARRAY_OVERRUN) {
        return NULL;
    }

    FaultKind own = run->trace->access.kind;
    FaultKind first = inquiry->first_fault->trace->access.kind;
    bool crashed = !case_returned(run) && run->trace->ending != END_TEST_FAILED;
    if (corrupts_memory(own) || (crashed && own != FAULT_NONE && own != FAULT_INVALID_ACCESS)) {
        return run;
    }

    bool only_at_scale = !inquiry->small_case_wrong && first != FAULT_INVALID_ACCESS;
    return only_at_scale || (crashed && corrupts_memory(first)) ? inquiry->first_fault : NULL;
}

/* NULL where the criterion holds, or fails for a cause that an earlier criterion reports. */
static const char *cause_of(Inquiry *inquiry, const Case *run, Criterion criterion) {
    const char *const *symptoms = run->verdict.symptoms;
    const Exercise *exercise = inquiry->program->exercise;
    Criterion first = exercise_first_criterion(exercise);
    if (criterion == CRITERION_MEMORY) {
        bool graded = inquiry->program->result->criteria[criterion].graded;
        return graded && score_counts_memory(exercise, run) ? symptoms[criterion] : NULL;
    }
    if (criterion == CRITERION_EFFICIENCY) {
        return case_is_wrong(run) ? NULL : symptoms[criterion];
    }
    if (symptoms[criterion] == NULL ||
        (criterion != first && g_strcmp0(symptoms[criterion], symptoms[first]) == 0)) {
        return NULL;
    }

    const char *name = diagnosis_name(&inquiry->diagnosis, run, criterion);
    const Case *culprit = name == symptoms[criterion] ? culprit_of(inquiry, run) : NULL;
    if (culprit != NULL) {
        return verdict_fault_id(culprit->trace->access.kind);
    }
    if (run->trace != NULL && run->trace->ending == END_TEST_FAILED) {
        /* Tests build on each other, so only the first to fail can be trusted to name a cause. */
        inquiry->test_id = inquiry->test_id != NULL ? inquiry->test_id : test_mistake(run->trace);
        return inquiry->test_id;
    }
    return name;
}

static void group_clear(void *group) {
    g_ptr_array_unref(((Group *)group)->cases);
}

static GArray *group_failures(Inquiry *inquiry) {
    GArray *groups = g_array_new(FALSE, FALSE, sizeof(Group));
    g_array_set_clear_func(groups, group_clear);
    for (Criterion criterion = 0; criterion < CRITERION_COUNT; criterion++) {
        guint first = groups->len;
        FOR_EACH (Case, run, inquiry->shown) {
            const char *id = cause_of(inquiry, run, criterion);
            if (id == NULL) {
                continue;
            }

            guint index = first;
            while (index < groups->len &&
                   !g_str_equal(g_array_index(groups, Group, index).id, id)) {
                index++;
            }

            if (index == groups->len) {
                Group group = {id, criterion, g_ptr_array_new()};
                g_array_append_val(groups, group);
            }
            g_ptr_array_add(g_array_index(groups, Group, index).cases, run);
        }
    }

    return groups;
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
    return group->criterion != CRITERION_EFFICIENCY && culprit_of(inquiry, run) == NULL &&
           !trace_timed_out(run->trace) && run->trace->ending != END_MEMORY_LIMIT &&
           run->verdict.order != ORDER_NOT_PINNED;
}

/* Corrupt memory can fail later cases that are innocent, so the example is one with the fault
 * itself. NULL if the group is not of such a fault. */
static Case *example_of_corruption(Inquiry *inquiry, const Group *group) {
    g_autoptr(GPtrArray) witnesses = g_ptr_array_new();
    FOR_EACH (Case, run, inquiry->shown) {
        if (run->trace != NULL && corrupts_memory(run->trace->access.kind) &&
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
    Case *shrunk =
        smallest->trace->access.kind == FAULT_HEAP_OVERRUN
            ? program_shrink(inquiry->program, &inquiry->diagnosis, witnesses, CRITERION_MEMORY)
            : NULL;
    return shrunk != NULL ? shrunk : case_ref(smallest);
}

static void choose_example(Inquiry *inquiry, Group *group, Finding *finding) {
    Program *program = inquiry->program;
    const Case *first = g_ptr_array_index(group->cases, 0);
    if (first->problem != NULL) {
        g_ptr_array_sort(group->cases, compare_sizes);
        finding->example = example_of_corruption(inquiry, group);
    }

    Case *smallest = g_ptr_array_index(group->cases, 0);
    if (first->problem != NULL && finding->example == NULL &&
        can_shrink(inquiry, group, smallest)) {
        finding->example =
            program_shrink(program, &inquiry->diagnosis, group->cases, group->criterion);
    }

    /* One that is still too large to print is better known by its scenario's name. */
    if (finding->example != NULL && case_node_count(finding->example) > COUNTEREXAMPLE_MOST_NODES) {
        g_clear_pointer(&finding->example, case_unref);
    }
    if (finding->example == NULL) {
        finding->example = case_ref(smallest);
    }

    const Case *example = finding->example;
    if (example->problem == NULL) {
        return;
    }

    finding->has_counterexample = case_node_count(example) <= COUNTEREXAMPLE_MOST_NODES &&
                                  example->verdict.order != ORDER_NOT_PINNED &&
                                  group->criterion != CRITERION_EFFICIENCY;
    if (case_returned(example) && example->verdict.order != ORDER_LEGAL &&
        example->verdict.order < ORDER_NOT_PINNED) {
        finding->correction = order_correct(&program->exercise->rule, example->problem,
                                            example->trace->visits, example->verdict.order_step);
    }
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

static void add_finding(Inquiry *inquiry, Group *group) {
    Program *program = inquiry->program;
    Finding *finding = exercise_result_add_finding(program->result, group->id, group->criterion);
    const Case *first = g_ptr_array_index(group->cases, 0);
    const char *previous = finding->scenario = first->name;

    FOR_EACH (Case, run, group->cases) {
        finding->more_scenarios += run->name != previous;
        previous = run->name;
    }

    if (first->trace == NULL) {
        return;
    }

    const Case *faulty = group->criterion == CRITERION_MEMORY ? first : culprit_of(inquiry, first);
    MemoryFault *fault = fault_behind(group, faulty);
    if (fault != NULL) {
        program_trace_origin(program, (Case *)faulty);
    }

    choose_example(inquiry, group, finding);
    finding->about_estimates = (inquiry->diagnosis.effects & USES_ESTIMATES) != 0 &&
                               g_strcmp0(group->id, inquiry->diagnosis.order) == 0;

    Place *place = fault != NULL ? &fault->place : &finding->example->trace->place;
    if (fault != NULL) {
        finding->detail = faulty == finding->example
                              ? g_strdup(fault->detail)
                              : g_strdup_printf("in %s, %s", faulty->name, fault->detail);
    }

    build_locate(program->workspace, program_job(program, &finding->example, 1).library, place);
    finding_set_place(finding, program->workspace->submission, place);
}

/* All that a student learns of hidden scenarios. */
static void add_hidden_finding(Program *program) {
    const HiddenResult *hidden = &program->result->hidden;
    if (program->grading->staff || hidden->passed == hidden->count) {
        return;
    }

    const char *id =
        program->exercise->kind == KIND_SUITE ? "hidden-test-failed" : "hidden-scenario-failed";
    Finding *finding = exercise_result_add_finding(program->result, id, CRITERION_COUNT);
    finding->detail =
        g_strdup_printf("%d of %d failed, and passing them would add %d to the score",
                        hidden->count - hidden->passed, hidden->count, hidden->points_lost);
}

bool program_explain(Program *program, GError **error) {
    g_autoptr(GPtrArray) shown = g_ptr_array_new();
    Inquiry inquiry = {.program = program, .shown = shown};
    bool any_wrong = false;
    FOR_EACH (Case, run, program->cases) {
        if (case_is_hidden(run) && !program->grading->staff) {
            continue;
        }
        g_ptr_array_add(shown, run);

        bool wrong = run->trace != NULL && case_is_wrong(run);
        any_wrong |= wrong;
        inquiry.small_case_wrong |= wrong && case_node_count(run) <= MEMCHECK_MOST_NODES;
        if (inquiry.first_fault == NULL && run->trace != NULL &&
            run->trace->access.kind != FAULT_NONE) {
            inquiry.first_fault = run;
        }
    }

    if (any_wrong && exercise_runs_on_graphs(program->exercise) &&
        !diagnose_search(&inquiry, error)) {
        return false;
    }
    g_autoptr(GArray) groups = group_failures(&inquiry);

    /* A value that was never set may be behind every other finding, so it is told first. */
    for (int is_unset = 1; is_unset >= 0; is_unset--) {
        for (guint i = 0; i < groups->len; i++) {
            Group *group = &g_array_index(groups, Group, i);
            if (g_str_equal(group->id, verdict_fault_id(FAULT_UNINITIALISED)) == is_unset) {
                add_finding(&inquiry, group);
            }
        }
    }

    add_hidden_finding(program);
    return true;
}
