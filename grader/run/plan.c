#include "run/plan.h"

/* Room for usual runs, and for one that reaches its cap. Memcheck scans it at each leak check. */
enum { MOST_USUAL_LOG_BYTES = 64 << 20 };

static gint64 size_of(const Case *run) {
    const Graph *graph = run->problem->graph;
    return (gint64)graph->node_count + graph->arc_count;
}

int plan_visit_cap(const Case *run) {
    if (run->operations != NULL) {
        return (int)run->operations->len;
    }
    return run->problem == NULL ? 0 : (int)(10000 + 4 * size_of(run));
}

long plan_cpu_ms(const Limits *limits, const Case *run) {
    return limits->cpu_ms + (long)case_node_count(run) * limits->cpu_ms_per_1000_nodes / 1000;
}

static uint64_t append(GByteArray *plan, const void *bytes, size_t size) {
    static const guint8 padding[8] = {0};
    g_byte_array_append(plan, padding, -plan->len % 8);
    uint64_t offset = plan->len;
    g_byte_array_append(plan, bytes, (guint)size);
    return offset;
}

static void append_graph(GByteArray *plan, const Graph *graph, uint64_t *first_at,
                         uint64_t *edges_at) {
    *first_at = append(plan, graph->first, ((size_t)graph->node_count + 1) * sizeof(int));
    *edges_at = append(plan, graph->arcs, (size_t)graph->arc_count * sizeof(Arc));
}

static bool takes_any_order(const Job *job) {
    return job->exercise != NULL && job->exercise->rule.ordering == ORDERING_ANY;
}

/* `previous` lets the queries of one map share its arrays. */
static PlanCase plan_problem(GByteArray *plan, const Job *job, const Case *run,
                             const PlanCase *previous) {
    const Problem *problem = run->problem;
    const Graph *graph = problem->graph;
    size_t nodes = (size_t)graph->node_count;
    PlanCase entry = {.node_count = graph->node_count,
                      .edge_count = graph->arc_count,
                      .start = problem->start,
                      .goal = problem->goal,
                      .width = graph->width,
                      .heuristic = (int32_t)problem->heuristic,
                      .visit_cap = plan_visit_cap(run),
                      /* Far above what any correct search needs, and the same on every machine. */
                      .call_budget = 1000000 + 20 * size_of(run) * size_of(run)};

    if (takes_any_order(job)) {
        entry.call_budget = INT64_MAX; /* There is no telling what such a search needs. */
    }
    entry.counts_nodes = run->scenario != NULL && g_hash_table_size(run->scenario->budgets) > 0;

    if (previous != NULL) {
        entry.first_at = previous->first_at;
        entry.edges_at = previous->edges_at;
        entry.in_first_at = previous->in_first_at;
        entry.in_edges_at = previous->in_edges_at;
    } else {
        append_graph(plan, graph, &entry.first_at, &entry.edges_at);
    }
    if (previous == NULL && job->reads_backwards) {
        g_autoptr(Graph) reversed = graph_reversed(graph);
        append_graph(plan, reversed, &entry.in_first_at, &entry.in_edges_at);
    }
    if (problem->estimates != NULL) {
        entry.estimates_at = append(plan, problem->estimates, nodes * sizeof(double));
    }
    return entry;
}

/* Where the work is known, a loop that gets nowhere is stopped long before the clock would stop it.
 * Other code may take as many steps as a fast processor could in its time. */
static void budget_steps(PlanCase *entry, const Job *job, const Case *run) {
    enum { STEPS_IN_A_MS = 1000000, KNOWN_STEPS_IN_A_MS = 120000, STEPS_PER_VISIT_AND_MS = 2000 };
    bool is_known = job->exercise != NULL && !takes_any_order(job);
    if (is_known && run->problem == NULL) {
        is_known = job->exercise->is_preset &&
                   (run->test == NULL || (!run->test->hidden && case_node_count(run) == 0));
    }

    entry->step_budget =
        plan_cpu_ms(job->limits, run) * (is_known ? KNOWN_STEPS_IN_A_MS : STEPS_IN_A_MS);
    entry->steps_per_visit = is_known ? (int64_t)job->limits->cpu_ms * STEPS_PER_VISIT_AND_MS : 0;
}

static PlanCase plan_operations(GByteArray *plan, const Case *run) {
    const GArray *operations = run->operations;
    return (PlanCase){.operation_count = (int32_t)operations->len,
                      .operations_at =
                          append(plan, operations->data, operations->len * sizeof(Operation)),
                      .visit_cap = plan_visit_cap(run),
                      .call_budget = INT64_MAX};
}

GByteArray *plan_write(const Job *job, GBytes *filter, size_t *log_bytes) {
    size_t head_bytes = sizeof(Plan) + (size_t)job->case_count * sizeof(PlanCase);
    g_autofree Plan *head = g_malloc0(head_bytes);
    GByteArray *plan = g_byte_array_append(g_byte_array_new(), (guint8 *)head, (guint)head_bytes);
    int most_visits = 0;
    size_t usual_bytes = sizeof(LogHeader);

    for (int i = 0; i < job->case_count; i++) {
        const Case *run = job->cases[i];
        PlanCase *entry = &head->cases[i];
        if (run->operations != NULL) {
            *entry = plan_operations(plan, run);
            usual_bytes += run->operations->len * sizeof(int);
        } else if (run->test != NULL) {
            *entry = (PlanCase){.test = run->test->index, .call_budget = INT64_MAX};
        } else {
            const Problem *before = i > 0 ? job->cases[i - 1]->problem : NULL;
            bool same_graph = before != NULL && before->graph == run->problem->graph;
            *entry = plan_problem(plan, job, run, same_graph ? entry - 1 : NULL);
        }

        budget_steps(entry, job, run);
        entry->watched_visit = run->watched_visit;
        entry->dirty_heap = case_node_count(run) > MEMCHECK_MOST_NODES && !run->is_probe;
        most_visits = MAX(most_visits, entry->visit_cap);
        usual_bytes += record_size(job->limits->output_bytes, entry->node_count, entry->node_count);
    }

    g_strlcpy(head->object, job->library, sizeof head->object);
    g_strlcpy(head->function, job->function, sizeof head->function);
    head->call = (int32_t)job->call;
    head->any_order = takes_any_order(job) && job->exercise->kind == KIND_SEARCH;
    head->own_blocks = job->own_blocks;
    head->static_mb = job->static_mb;
    head->has_priorities = job->exercise != NULL && job->exercise->container == CONTAINER_LOWEST;
    head->case_count = job->case_count;
    head->output_bytes = job->limits->output_bytes;
    head->memory_mb = job->limits->memory_mb;
    head->stack_mb = job->limits->stack_mb;

    size_t filter_bytes = 0;
    const void *steps = filter != NULL ? g_bytes_get_data(filter, &filter_bytes) : "";
    head->filter_at = append(plan, steps, filter_bytes);
    head->filter_bytes = filter_bytes;
    head->log_bytes = *log_bytes = MIN(usual_bytes, MOST_USUAL_LOG_BYTES) +
                                   record_size(head->output_bytes, most_visits, most_visits);
    memcpy(plan->data, head, head_bytes);
    return plan;
}
