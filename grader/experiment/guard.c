#include "experiment/guard.h"

#include "base/text.h"
#include "experiment/trial.h"

/* Every access becomes a call, which harness/guard.c answers. */
#define GUARD_FLAGS "-w -fsanitize=address -fno-sanitize-address-use-after-scope "
#define GCC_GUARD                                                                                  \
    GUARD_FLAGS "--param=asan-globals=0 --param=asan-use-after-return=0 "                          \
                "--param=asan-instrumentation-with-call-threshold=0"
#define CLANG_GUARD                                                                                \
    GUARD_FLAGS "-mllvm -asan-globals=0 -fsanitize-address-use-after-return=never "                \
                "-fsanitize-address-outline-instrumentation -mllvm "                               \
                "-asan-max-inline-poisoning-size=1000000000"

/* The compiler protects each function that has a local array, or gives out a local's address. The
 * source is not asked, since a mark must not depend on how that is laid out. */
static bool needs_guard(const Program *program) {
    return texts_hold(program->build.object->needed, "__stack_chk_fail");
}

static void adopt_fault(const Program *guarded, Case *run, Case *again, MemoryFault *latest) {
    MemoryFault *fault = again->trace != NULL ? &again->trace->access : NULL;
    if (fault == NULL || !fault_is_on_the_stack(fault->kind) ||
        run->trace->ending == END_ARRAY_OVERRUN) {
        return;
    }

    /* Looking a line up takes a process, and most faults are at the same one. */
    if (latest->kind != fault->kind || latest->place.offset != fault->place.offset) {
        program_locate(guarded, again, &fault->place);
        *latest = *fault;
    }
    memory_fault_copy(&run->trace->access, latest);
    run->trace->access.place.offset = 0;
    case_judge_memory(run);
}

bool program_guard_stack(Program *program, GTree *edited, GError **error) {
    if (!needs_guard(program)) {
        return true;
    }

    Recipe recipe = {.stem = "guarded",
                     .flags = program->workspace->tools->is_clang ? CLANG_GUARD : GCC_GUARD,
                     .edited = edited,
                     .compiles_all = true};
    g_autoptr(Trial) trial = trial_new(program, recipe, error);
    if (trial == NULL || !trial_is_built(trial)) {
        return trial != NULL && fail_system(error, "the compiler cannot guard the stack: %.300s",
                                            trial->program.build.excerpt);
    }

    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    g_autoptr(GPtrArray) copies = cases_new();
    FOR_EACH (Case, run, program->cases) {
        if (run->trace != NULL && run->size <= MEMCHECK_MOST_NODES &&
            !trace_timed_out(run->trace) && !trace_was_costly(run->trace)) {
            g_ptr_array_add(chosen, run);
            g_ptr_array_add(copies, case_again(run));
        }
    }

    trial->program.shares_processes = true;
    if (!program_run(&trial->program, copies, error)) {
        return false;
    }

    MemoryFault latest = {0};
    for (guint i = 0; i < copies->len; i++) {
        Case *again = g_ptr_array_index(copies, i);
        if (again->trace != NULL && again->trace->ending == END_NOT_LOADED) {
            return fail_system(error, "the harness cannot guard the stack: %s",
                               again->trace->detail);
        }
        adopt_fault(&trial->program, g_ptr_array_index(chosen, i), again, &latest);
    }
    return true;
}
