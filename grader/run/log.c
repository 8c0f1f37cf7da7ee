/* Reads what a child logged. Student code could write anywhere in it, so nothing is believed. */
#include "base/text.h"
#include "harness/protocol.h"
#include "run/plan.h"

#include <string.h>

static bool within(int value, int most) {
    return value >= 0 && value <= most;
}

static bool is_sound(const Record *record, const Job *job, const Case *run, size_t room) {
    int output_bytes = job->limits->output_bytes;
    return within(record->ending, END_LAST_FROM_HARNESS) &&
           within(record->visit_count, run->most_visits) &&
           within(record->answer_length, run->longest_answer) &&
           within(record->answer_bytes, 4 * record->answer_length) &&
           within(record->path_state, PATH_STATE_COUNT - 1) &&
           within(record->heap_state, HEAP_STATE_COUNT - 1) &&
           within(record->output_length, output_bytes) &&
           (record->ending != END_TEST_FAILED || run->most_visits == 0) &&
           record_size(output_bytes, record->visit_count, record->answer_length) <= room;
}

static void read_access(Trace *trace, const Record *record) {
    static const char *const details[HEAP_STATE_COUNT] = {
        [HEAP_WRITTEN_AFTER] = "something wrote past the end of the block allocated here",
        [HEAP_WRITTEN_BEFORE] = "something wrote before the start of the block allocated here",
        [HEAP_FREED_WRONGLY] = "this frees memory that is freed already, or never came from malloc",
        [HEAP_RETURNED_FREED] = "this line frees the path that is then returned",
        [HEAP_COPIED_OVER_ITSELF] = "the two ranges of this memcpy overlap",
        [STACK_ARRAY_OVERRUN] = "this line reaches outside a local array",
        [STACK_FRAME_GONE] = "this line uses a local variable of a function that has returned",
    };
    static const FaultKind kinds[HEAP_STATE_COUNT] = {
        [HEAP_WRITTEN_AFTER] = FAULT_HEAP_OVERRUN,   [HEAP_WRITTEN_BEFORE] = FAULT_HEAP_OVERRUN,
        [HEAP_FREED_WRONGLY] = FAULT_INVALID_FREE,   [HEAP_RETURNED_FREED] = FAULT_USE_AFTER_FREE,
        [HEAP_COPIED_OVER_ITSELF] = FAULT_OVERLAP,   [STACK_ARRAY_OVERRUN] = FAULT_LOCAL_OVERRUN,
        [STACK_FRAME_GONE] = FAULT_USE_AFTER_RETURN, [INDEX_OUT_OF_BOUNDS] = FAULT_OUT_OF_BOUNDS};
    if (record->heap_state == HEAP_SOUND) {
        return;
    }

    g_autofree char *own = g_strndup(record->fault_detail, sizeof record->fault_detail);
    const char *usual = details[record->heap_state];
    trace->access = (MemoryFault){.kind = kinds[record->heap_state],
                                  .place.offset = record->heap_site,
                                  .detail = text_safe_line(usual != NULL ? usual : own)};
}

static void read_leak(Trace *trace, const Record *record, const Case *run) {
    if (record->leaked_blocks <= 0 && record->leaked_bytes == 0) {
        return;
    }

    trace->left_blocks = true;
    trace->leak = (MemoryFault){.kind = FAULT_LEAK, .place.offset = record->leak_site};
    if (record->leaked_blocks <= 0) {
        trace->leak.detail = g_strdup("a block that is kept between calls goes on growing, even "
                                      "when one call is repeated");
        return;
    }
    trace->leak.detail =
        g_strdup_printf("%s leaves %d block%s of memory unfreed, %u bytes in all",
                        run->type->is_process ? "the program" : "each call", record->leaked_blocks,
                        text_plural(record->leaked_blocks), record->leaked_bytes);
}

/* cmocka prints "[  ERROR   ] --- message", and more lines after it. */
static char *read_detail(const Record *record) {
    g_autofree char *detail = g_strndup(record->detail, sizeof record->detail);
    char *message = record->ending == END_TEST_FAILED ? strstr(detail, "--- ") : NULL;
    message = message != NULL ? message + strlen("--- ") : detail;

    /* The message ends where cmocka's next tag, or its line about the place, begins. */
    g_auto(GStrv) lines =
        record->ending == END_TEST_FAILED
            ? text_match("(?s)^(.*?)(?:\\n(?:\\[ [ A-Z=-]{9}\\]|\\S+:\\d+: error)|\\n*$)", message)
            : NULL;
    message[lines != NULL ? strlen(lines[1]) : strcspn(message, "\n")] = '\0';

    /* Only cmocka 2 adds this, even to a whole sentence. */
    if (g_str_has_suffix(message, " is not true")) {
        message[strlen(message) - strlen(" is not true")] = '\0';
    }
    return text_safe(message, -1);
}

static Trace *read_trace(const Record *record, const char *bytes, int output_bytes) {
    Trace *trace = trace_new((Ending)record->ending);
    const char *visits = bytes + record_visits_at(output_bytes);
    trace->code = record->code;
    trace->place.offset = record->site;
    trace->loop_end.offset = record->other_site;
    trace->steps = record->steps;
    trace->answer_bytes = record->answer_bytes;
    trace->path_state = (PathState)record->path_state;
    trace->stack_depths = record->stack_depths;
    trace->microseconds = MAX(record->microseconds, 0);
    trace->nodes_read = record->nodes_read;
    trace->peak_bytes = record->peak_bytes;
    trace->read_an_edge = record->read_an_edge != 0;
    trace->recursed = record->recursed != 0;
    trace->output_cut = record->output_cut != 0;
    g_free(trace->detail);
    g_free(trace->output);
    trace->detail = read_detail(record);
    trace->output = text_safe(bytes + sizeof(Record), record->output_length);
    g_array_append_vals(trace->visits, visits, (guint)record->visit_count);
    g_array_append_vals(trace->answer, visits + sizeof(int) * (size_t)record->visit_count,
                        (guint)record->answer_length);
    trace->memcheck_errors = record->memcheck_errors;
    trace->lost_blocks = record->lost_blocks;
    read_access(trace, record);
    return trace;
}

static bool visits_are_nodes(const Trace *trace, const Case *run) {
    for (int i = 0; i < ints_count(trace->visits); i++) {
        if (!within(ints_at(trace->visits, i), run->size - 1)) {
            return false;
        }
    }
    return true;
}

/* Returns NULL for a record that makes no sense. */
static Trace *read_record(const Job *job, const Case *run, const char *log, size_t size,
                          size_t *offset) {
    Record record;
    if (size - *offset < sizeof record) {
        return NULL;
    }

    memcpy(&record, log + *offset, sizeof record);
    if (!is_sound(&record, job, run, size - *offset)) {
        return NULL;
    }

    g_autoptr(Trace) trace = read_trace(&record, log + *offset, job->limits->output_bytes);
    read_leak(trace, &record, run);
    *offset += record_size(job->limits->output_bytes, record.visit_count, record.answer_length);
    return visits_are_nodes(trace, run) ? g_steal_pointer(&trace) : NULL;
}

void log_read(const Job *job, const void *log, size_t size, GPtrArray *traces) {
    LogHeader header = {0};
    if (size >= sizeof header) {
        memcpy(&header, log, sizeof header);
    }
    if (header.begun < 1 || header.begun > job->case_count) {
        g_ptr_array_add(traces, trace_new(END_TAMPERED));
        return;
    }

    size_t offset = sizeof header;
    for (int i = 0; i < header.begun; i++) {
        Trace *trace = read_record(job, job->cases[i], log, size, &offset);
        g_ptr_array_add(traces, trace != NULL ? trace : trace_new(END_TAMPERED));
        if (trace == NULL || trace->ending != END_RETURNED) {
            return;
        }
    }
}
