/* What a finding shows: the smallest case, the line of the student's code, and any measure. */
#include "base/json.h"
#include "experiment/watch.h"
#include "grade/steps.h"
#include "kinds/inquiry.h"
#include "kinds/kind.h"

/* The first case holds memcheck's own report. Later ones may only have been counted. */
static MemoryFault *fault_behind(const Group *group, const Case *faulty) {
    if (faulty == NULL) {
        return NULL;
    }
    Trace *trace = faulty->trace;
    MemoryFault *fault = trace->access.kind != FAULT_NONE ? &trace->access : &trace->leak;
    return g_strcmp0(fault_id(fault->kind), group->id) == 0 ? fault : NULL;
}

static void place_loop(const Program *program, Case *example, Finding *finding) {
    Trace *trace = example->trace;
    program_locate(program, example, &trace->place);
    program_locate(program, example, &trace->loop_end);

    /* One compiler puts a loop's test before its body, and another after. */
    bool ends_higher = trace->loop_end.line > 0 && trace->loop_end.line < trace->place.line;
    finding_set_place(finding, program->workspace->submission,
                      ends_higher ? &trace->loop_end : &trace->place);
    finding_move_to_statement(program, finding, -1, "\\b(while|for|do)\\b|^\\w+:");
}

/* A case that ran to its end went wrong at a visit or a return, which only watching it can place.
 */
static void watch_example(Program *program, Case *example, Finding *finding) {
    if (example->moments == NULL) {
        example->moments = program_watch(program, example);
    }

    json_t *moment = moments_find_wrong(example->moments, example);
    const char *file = json_text_at(moment, "file");
    if (file == NULL) {
        return;
    }

    const char *kind = json_text_at(moment, "kind");
    Place place = {.file = (char *)file,
                   .line = (int)json_integer_value(json_object_get(moment, "line"))};
    if (g_str_equal(kind, "visit") && example->wrong_step == 0) {
        return;
    }

    /* A function without a value ends at its brace, which is no line to look at. */
    if (finding->file == NULL && (case_returned(example) || example->wrong_step > 0)) {
        finding_set_place(finding, program->workspace->submission, &place);
    }
    if (g_strcmp0(finding->source_line, "}") == 0 && case_returned(example)) {
        g_clear_pointer(&finding->file, g_free);
        g_clear_pointer(&finding->source_line, g_free);
        finding->line = 0;
    }

    if (json_array_size(json_object_get(moment, "variables")) > 0) {
        const char *when = g_str_equal(kind, "stop")    ? "when it stopped,"
                           : g_str_equal(kind, "print") ? "as it printed that,"
                                                        : "before the return";
        finding->variables = json_incref(json_object_get(moment, "variables"));
        finding->moment =
            g_str_equal(kind, "visit")
                ? g_strdup_printf("at step %d, on line %d", example->wrong_step, place.line)
                : g_strdup_printf("%s on line %d", when, place.line);
    }
}

void group_illustrate(Inquiry *inquiry, Group *group, Finding *finding) {
    Program *program = inquiry->program;
    const Case *first = g_ptr_array_index(group->cases, 0);
    const Case *faulty =
        group->criterion == CRITERION_MEMORY ? first : inquiry_culprit(inquiry, first);
    MemoryFault *fault = group->fault = fault_behind(group, faulty);
    if (fault != NULL) {
        program_trace_origin(program, (Case *)faulty);
    }

    Case *example = program->exercise->kind->illustrate(inquiry, group, finding);
    g_hash_table_insert(program->examples, finding, example);

    if (finding->detail == NULL && g_str_equal(group->id, TOO_SLOW)) {
        finding->detail = program_growth_text(program);
    } else if (finding->detail == NULL && fault != NULL) {
        finding->detail = faulty == example
                              ? g_strdup(fault->detail)
                              : g_strdup_printf("in %s, %s", faulty->name, fault->detail);
    }

    if (fault == NULL &&
        (example->trace->ending == END_STEP_LIMIT || example->trace->loop_end.offset != 0)) {
        place_loop(program, example, finding);
    } else if (finding->file == NULL) {
        Place *place = fault != NULL ? &fault->place : &example->trace->place;
        program_locate(program, example, place);
        finding_set_place(finding, program->workspace->submission, place);
    }
    if (group->criterion < CRITERION_MEMORY || !case_returned(example)) {
        watch_example(program, example, finding);
    }

    if (group->is_misnamed) {
        const char *symptom = example->symptoms[group->criterion] != NULL
                                  ? example->symptoms[group->criterion]
                                  : first->symptoms[group->criterion];
        const char *proved = group->change != NULL ? change_id(group->change->kind) : NULL;
        finding->id = g_intern_string(proved != NULL ? proved : symptom);
        g_clear_pointer(&finding->detail, g_free);
    }
}
