#include "model/trace.h"

#include "base/each.h"

Trace *trace_new(Ending ending) {
    Trace *trace = g_atomic_rc_box_new0(Trace);
    trace->ending = ending;
    trace->detail = g_strdup("");
    trace->output = g_strdup("");
    trace->visits = ints_new();
    trace->answer = ints_new();
    return trace;
}

void memory_fault_clear(MemoryFault *fault) {
    g_free(fault->place.file);
    g_free(fault->detail);
    *fault = (MemoryFault){0};
}

void trace_clear(void *data) {
    Trace *trace = data;
    g_free(trace->detail);
    g_free(trace->output);
    g_bytes_unref(trace->moments);
    g_clear_pointer(&trace->files, g_tree_unref);
    g_clear_pointer(&trace->given_faults, g_ptr_array_unref);
    g_free(trace->place.file);
    g_free(trace->loop_end.file);
    g_array_unref(trace->visits);
    g_array_unref(trace->answer);
    memory_fault_clear(&trace->access);
    memory_fault_clear(&trace->leak);
}

void memory_fault_copy(MemoryFault *to, const MemoryFault *from) {
    memory_fault_clear(to);
    *to = *from;
    to->place.file = g_strdup(from->place.file);
    to->detail = g_strdup(from->detail);
}
