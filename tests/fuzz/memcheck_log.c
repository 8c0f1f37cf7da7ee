#include "run/memcheck_log.h"

#include "base/each.h"
#include "support/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(GPtrArray) traces = traces_new();
    while (traces->len < 3) {
        Trace *trace = trace_new(END_RETURNED);
        trace->memcheck_errors = trace->lost_blocks = (int)traces->len % 2;
        g_ptr_array_add(traces, trace);
    }
    memcheck_log_read((const char *)data, size, &(MemcheckCode){.library = "/made/bfs.so"}, traces);
    g_free(memcheck_log_version((const char *)data, size));
    FOR_EACH (Trace, trace, traces) {
        g_assert(trace->memcheck_errors == 0 || trace->access.kind != FAULT_NONE);
        g_assert(trace->access.kind == FAULT_NONE ||
                 g_utf8_validate(trace->access.detail, -1, NULL));
    }
    return 0;
}
