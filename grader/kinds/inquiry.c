#include "kinds/inquiry.h"

#include "base/c_source.h"
#include "base/each.h"

#include <string.h>

static void group_free(void *group) {
    g_ptr_array_unref(((Group *)group)->cases);
    g_free(group);
}

/* A fault that is there in every case, or is missing from a wrong one, may well be harmless. */
static bool faults_go_with_failures(const GPtrArray *cases) {
    bool any_sound = false;
    FOR_EACH (Case, run, cases) {
        bool is_checked =
            case_returned(run) && run->size <= MEMCHECK_MOST_NODES && !run->spares_memcheck;
        if (is_checked && run->trace->access.kind == FAULT_NONE) {
            if (case_is_wrong(run)) {
                return false;
            }
            any_sound = true;
        }
    }
    return any_sound;
}

void inquiry_begin(Inquiry *inquiry, Program *program) {
    *inquiry = (Inquiry){.program = program,
                         .public = g_ptr_array_new(),
                         .groups = g_ptr_array_new_with_free_func(group_free)};

    FOR_EACH (Case, run, program->cases) {
        if (run->is_hidden) {
            continue;
        }
        g_ptr_array_add(inquiry->public, run);
        if (run->trace == NULL) {
            continue;
        }

        inquiry->any_wrong |= case_is_wrong(run);
        inquiry->any_timed_out |= trace_timed_out(run->trace);
        inquiry->small_case_wrong |= case_is_wrong(run) && run->size <= MEMCHECK_MOST_NODES;
        if (inquiry->first_fault == NULL && run->trace->access.kind != FAULT_NONE) {
            inquiry->first_fault = run;
        }
    }
    inquiry->faults_go_with_failures = faults_go_with_failures(inquiry->public);
}

void inquiry_clear(Inquiry *inquiry) {
    g_clear_pointer(&inquiry->diagnosis, inquiry->forget);
    g_ptr_array_unref(inquiry->public);
    g_ptr_array_unref(inquiry->groups);
}

const Case *inquiry_unset_value_behind(const Inquiry *inquiry, const Trace *trace) {
    const Place *place = &trace->access.place;
    if (place->line == 0 || trace->access.kind == FAULT_NONE) {
        return NULL;
    }

    FOR_EACH (Case, run, inquiry->public) {
        const MemoryFault *fault = run->trace != NULL ? &run->trace->access : NULL;
        if (fault != NULL && fault->kind == FAULT_UNINITIALISED &&
            fault->place.line == place->line && g_strcmp0(fault->place.file, place->file) == 0) {
            return run;
        }
    }
    return NULL;
}

/* Memcheck is shown only a few of the cases that stopped. Others that ended so are the same. */
static const Case *unset_value_with_ending(const Inquiry *inquiry, Ending ending) {
    FOR_EACH (Case, run, inquiry->public) {
        if (run->trace == NULL || run->trace->ending != ending) {
            continue;
        }

        const Case *unset = run->trace->access.kind == FAULT_UNINITIALISED
                                ? run
                                : inquiry_unset_value_behind(inquiry, run->trace);
        if (unset != NULL) {
            return unset;
        }
    }
    return NULL;
}

/* Corrupt memory is blamed for a crash, and for wrong answers that come and go with it. An
 * uninitialised value is blamed for a crash, for a wrong path after right visits, or for failing
 * the large cases alone: those run with stale memory spoiled, so that a fault which is harmless by
 * luck shows. */
const Case *inquiry_culprit(const Inquiry *inquiry, const Case *run) {
    if (run->trace == NULL || inquiry->first_fault == NULL || trace_timed_out(run->trace) ||
        run->trace->ending == END_ARRAY_OVERRUN) {
        return NULL;
    }

    FaultKind own = run->trace->access.kind;
    const Case *unset =
        own != FAULT_UNINITIALISED ? inquiry_unset_value_behind(inquiry, run->trace) : NULL;
    if (unset != NULL) {
        return unset;
    }
    FaultKind first = inquiry->first_fault->trace->access.kind;
    bool crashed = !case_returned(run) && run->trace->ending != END_TEST_FAILED;
    bool only_path_is_wrong =
        inquiry->clears_visits != NULL && inquiry->clears_visits(inquiry, run);
    if ((fault_corrupts_memory(own) && inquiry->faults_go_with_failures) ||
        (crashed && own != FAULT_NONE && own != FAULT_INVALID_ACCESS) ||
        (own == FAULT_UNINITIALISED && only_path_is_wrong)) {
        return run;
    }

    bool only_at_scale = !inquiry->small_case_wrong && first != FAULT_INVALID_ACCESS;
    bool is_unchecked =
        run->size > MEMCHECK_MOST_NODES && first == FAULT_UNINITIALISED && only_path_is_wrong;
    if (only_at_scale || is_unchecked || (crashed && fault_corrupts_memory(first))) {
        return inquiry->first_fault;
    }
    return crashed ? unset_value_with_ending(inquiry, run->trace->ending) : NULL;
}

bool inquiry_is_too_slow(const Inquiry *inquiry, const Case *run) {
    enum { STEPS_THAT_TAKE_TIME = 100000000 };
    const Program *program = inquiry->program;
    double growth = program->result->growth;
    if (!trace_timed_out(run->trace) || growth <= MOST_GROWTH ||
        run->size <= program->probed_size) {
        return false;
    }

    double times_larger = (double)run->size / program->probed_size;
    return program->probed_steps * pow(times_larger, growth) > STEPS_THAT_TAKE_TIME;
}

void finding_set_place(Finding *finding, const Submission *submission, const Place *place) {
    const char *file = NULL;
    GBytes *source = place->file != NULL ? submission_source(submission, place->file, &file) : NULL;
    if (source != NULL) {
        finding->file = g_strdup(file);
        finding->line = place->line;
        finding->source_line = c_source_line(source, place->line);
    }
}

void finding_move_to_statement(const Program *program, Finding *finding, int step,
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
