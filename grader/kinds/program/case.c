#include "kinds/program/case.h"

#include "base/tree.h"
#include "run/plan.h"

#include <math.h>

#include <string.h>

enum {
    BYTES_IN_A_NODE = 16,
    LEAST_OUTPUT_BYTES = 1 << 20,
    MOST_OUTPUT_BYTES = MOST_WRITTEN_MB << 20U
};

/* Right code that takes more than this in the reference may take very many in another style. */
enum { MOST_PLAIN_STEPS = 200000 };

/* Past this, and four times the reference's steps, a case is timed without our checks. */
enum { MOST_STEPS_AT_FIRST = 20000000 };

void answer_clear(Answer *answer) {
    g_clear_pointer(&answer->printed, g_bytes_unref);
    g_clear_pointer(&answer->files, g_tree_unref);
}

GBytes *answer_file(const Answer *answer, const char *name) {
    GBytes *bytes = answer->files != NULL ? g_tree_lookup(answer->files, name) : NULL;
    return bytes != NULL ? g_bytes_ref(bytes) : g_bytes_new_static("", 0);
}

Case *case_for_input(const CaseType *type, const char *const *arguments, GBytes *input,
                     GTree *files) {
    Case *run = case_new(type);
    ProgramCase *question = program_case(run);
    question->arguments = g_strdupv((char **)arguments);
    question->input = g_bytes_ref(input);

    run->files = tree_new();
    for (; *arguments != NULL; arguments++) {
        if (strstr(*arguments, INPUT_FILE) != NULL) {
            tree_add(run->files, INPUT_FILE, g_bytes_ref(input));
        }
    }
    if (files != NULL) {
        tree_add_all(run->files, "", files);
    }

    run->input_is_a_file = g_tree_lookup(run->files, INPUT_FILE) == input;
    size_t bytes = g_bytes_get_size(input);
    FOR_EACH_FILE (file, run->files) {
        bytes += file.bytes != input ? g_bytes_get_size(file.bytes) : 0;
    }
    run->size = question->input_size = (int)(bytes / BYTES_IN_A_NODE);
    run->longest_answer = MOST_OUTPUT_BYTES / sizeof(int);
    return run;
}

void case_expect(Case *run, const Answer *expected, guint32 steps) {
    Answer kept = {g_bytes_ref(expected->printed),
                   expected->files != NULL ? g_tree_ref(expected->files) : NULL, expected->status};
    answer_clear(&program_case(run)->expected);
    program_case(run)->expected = kept;
    program_case(run)->usual_steps = steps;

    /* A short input may ask for much work, as a board game does. */
    run->size = MAX(run->size, (int)sqrt(steps / 4.0) - 50);

    /* The room is rounded, so that it tells the program nothing of the answer. */
    size_t room = LEAST_OUTPUT_BYTES;
    while (room < 4 * g_bytes_get_size(kept.printed) && room < MOST_OUTPUT_BYTES) {
        room *= 4;
    }
    run->longest_answer = (int)(room / sizeof(int));
}

GBytes *case_output(const Case *run) {
    return g_bytes_new(run->trace->answer->data, (gsize)run->trace->answer_bytes);
}

Answer case_answer(const Case *run) {
    GTree *files = run->trace->files;
    return (Answer){case_output(run), files != NULL ? g_tree_ref(files) : NULL, run->trace->code};
}

bool case_is_light(const Case *run) {
    return program_case(run)->usual_steps <= MOST_PLAIN_STEPS && run->size <= SMALL_CASE_MOST_NODES;
}

bool is_input_of_case(const char *file) {
    return g_str_has_suffix(file, ".in") && strstr(file, ".files/") == NULL &&
           strstr(file, ".outputs/") == NULL && strstr(file, "_check/") == NULL;
}

bool is_hidden_file(const char *file) {
    return g_str_has_prefix(file, "reference/");
}

char *case_path_of(const char *input_file) {
    enum { FOLDERS_BEFORE = 3 };
    g_auto(GStrv) parts = g_strsplit(input_file, "/", FOLDERS_BEFORE + 1);
    return g_strndup(parts[FOLDERS_BEFORE], strlen(parts[FOLDERS_BEFORE]) - strlen(".in"));
}

void program_case_encode(const Case *run, PlanWriter *plan) {
    const ProgramCase *question = program_case(run);
    const Job *job = plan->job;
    PlanCase *entry = plan->entry;

    g_autoptr(GString) arguments = g_string_new(job->exercise->name);
    for (char **argument = question->arguments; *argument != NULL; argument++) {
        g_string_append(g_string_append_c(arguments, '\0'), *argument);
    }
    entry->argument_count = 1 + (int32_t)g_strv_length(question->arguments);
    entry->arguments_at = plan_append(plan, arguments->str, arguments->len + 1);

    entry->input_count = (int32_t)g_bytes_get_size(question->input);
    entry->input_at =
        plan_append(plan, g_bytes_get_data(question->input, NULL), (size_t)entry->input_count);
    entry->input_is_a_file = run->input_is_a_file;
    entry->leaks = run->trace != NULL && run->trace->left_blocks;
    entry->dirty_heap = run->spoils_memory;

    plan_call(plan, CALL_PROGRAM, "main");
    plan->head->has_given_code = exercise_gives_code(job->exercise);
    plan->work_is_known = job->allowance.rate > 0 && case_is_light(run);
    if (job->allowance.is_first_try) {
        plan->first_budget = MOST_STEPS_AT_FIRST + 4 * (int64_t)question->usual_steps;
    }
}

void program_case_clear(Case *run) {
    ProgramCase *question = program_case(run);

    g_strfreev(question->arguments);
    g_bytes_unref(question->input);
    answer_clear(&question->expected);
    g_clear_pointer(&question->choices, g_array_unref);
}
