#include "run/plan.h"

#include "base/each.h"

#include <math.h>
#include <string.h>

/* Room for usual runs, and for one that reaches its cap. Memcheck scans it at each leak check. */
enum { MOST_USUAL_LOG_BYTES = 64 << 20 };

long plan_cpu_ms(const Limits *limits, const Case *run) {
    if (run->type->is_process) {
        return limits->cpu_ms;
    }
    return limits->cpu_ms + (long)run->size * limits->cpu_ms_per_1000_nodes / 1000;
}

uint64_t plan_append(const PlanWriter *writer, const void *bytes, size_t size) {
    GByteArray *plan = writer->bytes;
    static const guint8 padding[8] = {0};
    g_byte_array_append(plan, padding, -plan->len % 8);
    uint64_t offset = plan->len;
    g_byte_array_append(plan, bytes, (guint)size);
    return offset;
}

void plan_call(const PlanWriter *writer, CallKind call, const char *function) {
    writer->head->call = (int32_t)call;
    g_strlcpy(writer->head->function, function, sizeof writer->head->function);
}

double plan_work(const Case *run) {
    enum { WORK_OF_SETTING_UP = 50 };
    return pow(run->size + WORK_OF_SETTING_UP, 2);
}

/* Where the work is known, a loop that gets nowhere is stopped long before the clock would stop it.
 * Other code may take as many steps as a fast processor could in its time. */
static void budget_steps(const PlanWriter *writer, const Limits *limits, const Case *run) {
    enum { STEPS_IN_A_MS = 1000000, KNOWN_STEPS_IN_A_MS = 120000, STEPS_PER_VISIT_AND_MS = 2000 };
    enum { STEPS_TO_SCAN_A_NODE = 8 };
    StepAllowance allowance = writer->job->allowance;
    PlanCase *entry = writer->entry;

    if (writer->first_budget > 0) {
        entry->step_budget = writer->first_budget;
        entry->is_cut_short = true;
    } else if (allowance.has_run_away && run->size > MEMCHECK_MOST_NODES) {
        entry->step_budget = (int64_t)limits->cpu_ms * KNOWN_STEPS_IN_A_MS;
        entry->steps_per_visit = (int64_t)run->size * STEPS_TO_SCAN_A_NODE;
    } else if (!writer->work_is_known) {
        entry->step_budget = plan_cpu_ms(limits, run) * STEPS_IN_A_MS;
    } else {
        entry->step_budget = plan_cpu_ms(limits, run) * KNOWN_STEPS_IN_A_MS;
        entry->steps_per_visit = (int64_t)limits->cpu_ms * STEPS_PER_VISIT_AND_MS;
    }

    double short_budget = allowance.rate * plan_work(run);
    bool is_plain = writer->work_is_known && run->size <= SMALL_CASE_MOST_NODES && !run->is_probe;
    if (short_budget > 0 && short_budget < (double)entry->step_budget &&
        (is_plain || allowance.is_for_all)) {
        entry->step_budget = (int64_t)short_budget;
        entry->steps_per_visit = 0;
        entry->is_cut_short = true;
    }
}

GByteArray *plan_write(const Job *job, GBytes *filter, size_t *log_bytes) {
    size_t head_bytes = sizeof(Plan) + (size_t)job->case_count * sizeof(PlanCase);
    g_autofree Plan *head = g_malloc0(head_bytes);
    GByteArray *plan = g_byte_array_append(g_byte_array_new(), (guint8 *)head, (guint)head_bytes);
    PlanWriter writer = {.job = job, .bytes = plan, .head = head};
    int longest = 0;
    size_t usual_bytes = sizeof(LogHeader);

    for (int i = 0; i < job->case_count; i++) {
        const Case *run = job->cases[i];
        PlanCase *entry = writer.entry = &head->cases[i];
        *entry = (PlanCase){.visit_cap = run->longest_answer,
                            .call_budget = INT64_MAX,
                            .edit = run->edit,
                            .dirty_heap = run->spoils_memory ||
                                          (run->size > MEMCHECK_MOST_NODES && !run->is_probe)};
        run->type->encode(run, &writer);
        budget_steps(&writer, job->limits, run);
        writer.previous = run;

        longest = MAX(longest, run->longest_answer);
        usual_bytes += record_size(job->limits->output_bytes, entry->node_count,
                                   entry->node_count + entry->input_count);
    }

    g_strlcpy(head->object, job->library, sizeof head->object);
    head->own_blocks = job->own_blocks;
    head->is_watched = job->is_watched;
    g_strlcpy(head->folder, job->scratch != NULL ? job->scratch : "", sizeof head->folder);
    head->is_bare = job->is_bare;
    for (guint i = 0;
         job->excused_sites != NULL && i < MIN(job->excused_sites->len, MOST_EXCUSED_SITES); i++) {
        head->excused_sites[head->excused_count++] = (uint32_t)ints_at(job->excused_sites, (int)i);
    }
    head->static_mb = job->static_mb;
    head->case_count = job->case_count;
    head->output_bytes = job->limits->output_bytes;
    head->memory_mb = job->limits->memory_mb;
    head->stack_mb = job->limits->stack_mb;

    size_t filter_bytes = 0;
    const void *steps = filter != NULL ? g_bytes_get_data(filter, &filter_bytes) : "";
    head->filter_at = plan_append(&writer, steps, filter_bytes);
    head->filter_bytes = filter_bytes;
    head->log_bytes = *log_bytes =
        MIN(usual_bytes, MOST_USUAL_LOG_BYTES) + record_size(head->output_bytes, longest, longest);
    memcpy(plan->data, head, head_bytes);
    return plan;
}
