#include "kinds/program/case.h"

#include "base/tree.h"
#include "run/plan.h"

#include <math.h>

#include <string.h>

enum { BYTES_IN_A_NODE = 16, LEAST_OUTPUT_BYTES = 1 << 20, MOST_OUTPUT_BYTES = 16 << 20 };

/* Right code that takes more than this in the reference may take very many in another style. */
enum { MOST_PLAIN_STEPS = 200000 };

Case *case_for_input(const CaseType *type, const char *const *arguments, GBytes *input,
                     GTree *files) {
    Case *run = case_new(type);
    ProgramCase *question = program_case(run);

    question->arguments = g_strdupv((char **)arguments);
    question->input = g_bytes_ref(input);
    question->files = files != NULL ? g_tree_ref(files) : tree_new();

    size_t bytes = g_bytes_get_size(input);
    FOR_EACH_FILE (file, question->files) {
        bytes += g_bytes_get_size(file.bytes);
    }
    run->size = (int)(bytes / BYTES_IN_A_NODE);
    run->longest_answer = MOST_OUTPUT_BYTES / sizeof(int);
    return run;
}

void case_expect(Case *run, GBytes *expected, guint32 steps) {
    program_case(run)->expected = g_bytes_ref(expected);
    program_case(run)->usual_steps = steps;

    /* A short input may ask for much work, as a board game does. */
    run->size = MAX(run->size, (int)sqrt(steps / 4.0) - 50);

    /* The room is rounded, so that it tells the program nothing of the answer. */
    size_t room = LEAST_OUTPUT_BYTES;
    while (room < 4 * g_bytes_get_size(expected)) {
        room *= 4;
    }
    run->longest_answer = (int)(room / sizeof(int));
}

GBytes *case_output(const Case *run) {
    return g_bytes_new(run->trace->answer->data, (gsize)run->trace->answer_bytes);
}

bool is_input_of_case(const char *file) {
    return g_str_has_suffix(file, ".in") && strstr(file, ".files/") == NULL;
}

bool is_hidden_file(const char *file) {
    return g_str_has_prefix(file, "reference/");
}

char *case_path_of(const char *input_file) {
    enum { FOLDERS_BEFORE = 3 };
    g_auto(GStrv) parts = g_strsplit(input_file, "/", FOLDERS_BEFORE + 1);
    return g_strndup(parts[FOLDERS_BEFORE], strlen(parts[FOLDERS_BEFORE]) - strlen(".in"));
}

static void add_entry(GArray *entries, const PlanWriter *plan, const char *name, GBytes *bytes) {
    PlanFile entry = {.name_at = plan_append(plan, name, strlen(name) + 1)};

    if (bytes != NULL) {
        entry.size = g_bytes_get_size(bytes);
        entry.bytes_at = plan_append(plan, g_bytes_get_data(bytes, NULL), entry.size);
    }
    g_array_append_val(entries, entry);
}

void program_case_encode(const Case *run, PlanWriter *plan) {
    const ProgramCase *question = program_case(run);
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(PlanFile));

    add_entry(entries, plan, plan->job->exercise->name, NULL);
    for (char **argument = question->arguments; *argument != NULL; argument++) {
        add_entry(entries, plan, *argument, NULL);
    }
    plan->entry->argument_count = (int32_t)entries->len;

    add_entry(entries, plan, INPUT_FILE, question->input);
    FOR_EACH_FILE (file, question->files) {
        add_entry(entries, plan, file.path, file.bytes);
    }

    plan_call(plan, CALL_PROGRAM, "main");
    plan->head->takes_notes = question->takes_notes;
    plan->entry->input_count = (int32_t)entries->len;
    plan->entry->input_at = plan_append(plan, entries->data, entries->len * sizeof(PlanFile));
    plan->work_is_known = question->usual_steps > 0 && question->usual_steps <= MOST_PLAIN_STEPS;
}

void program_case_clear(Case *run) {
    ProgramCase *question = program_case(run);

    g_strfreev(question->arguments);
    g_bytes_unref(question->input);
    g_bytes_unref(question->expected);
    g_tree_unref(question->files);
    g_clear_pointer(&question->choices, g_array_unref);
    g_free(question->complaint);
}
