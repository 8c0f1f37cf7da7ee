#include "kinds/program/cases.h"

#include "base/text.h"
#include "kinds/program/answers.h"
#include "kinds/program/arguments.h"
#include "kinds/program/judge.h"
#include "kinds/program/validator.h"
#include "kinds/program/weights.h"

#include <string.h>

static const CaseType JUDGED_CASE;

static void clear(Case *run) {
    program_case_clear(run);
    bench_unref(program_case(run)->bench);
}

static Case *case_on_bench(Bench *bench, const char *const *arguments, GBytes *input,
                           GTree *files) {
    Case *run = case_for_input(&JUDGED_CASE, arguments, input, files);
    program_case(run)->bench = bench_ref(bench);
    run->wanted_files = bench->outputs;
    return run;
}

static Case *copy(const Case *run) {
    const ProgramCase *old = program_case(run);
    Case *again =
        case_on_bench(old->bench, (const char *const *)old->arguments, old->input, run->files);

    case_expect(again, &old->expected, old->usual_steps);
    program_case(again)->path = old->path;
    program_case(again)->choices = old->choices != NULL ? g_array_ref(old->choices) : NULL;
    program_case(again)->is_ordinary = old->is_ordinary;
    return again;
}

static bool is_ordinary(const Case *run) {
    return program_case(run)->is_ordinary;
}

/* The cases that these runs of the generator made, each once, and not yet solved. */
static GPtrArray *cases_from(Bench *bench, const GPtrArray *runs) {
    g_autoptr(GHashTable) seen = g_hash_table_new(g_bytes_hash, g_bytes_equal);
    g_auto(GStrv) arguments = arguments_of(bench->exercise, NULL);
    GPtrArray *cases = cases_new();

    FOR_EACH (Case, made, runs) {
        g_autoptr(GBytes) input = case_output(made);
        if (!g_hash_table_contains(seen, input)) {
            Case *run = case_on_bench(bench, (const char *const *)arguments, input, NULL);
            program_case(run)->choices = g_array_ref(program_case(made)->choices);
            g_ptr_array_add(cases, run);
            g_hash_table_add(seen, input);
        }
    }
    return cases;
}

/* A choice is counted from the lowest that it could be, so 0 is the simplest. */
static void add_variant(GPtrArray *runs, const GArray *choices, int first, int removed, int lowered,
                        int to) {
    g_autoptr(GArray) changed = g_array_copy((GArray *)choices);

    if (lowered >= 0) {
        g_array_index(changed, int, lowered) = to;
    }
    g_array_remove_range(changed, (guint)first, (guint)removed);
    g_ptr_array_add(runs, generator_run_new(0, changed));
}

typedef enum { STAGE_LOWER, STAGE_SHORTEN, STAGE_COUNT } Stage;

/* A stretch of choices goes, with or without lowering one of the first few, which may count it. */
static void add_variants(GPtrArray *runs, const GArray *choices, Stage stage) {
    enum { MOST_RUNS = 256, COUNTS = 3, LONGEST_ITEM = 4 };
    int count = ints_count(choices);

    for (int i = 0; stage == STAGE_LOWER && i < count && runs->len < MOST_RUNS; i++) {
        int value = ints_at(choices, i);
        for (int step = value; step > 0;
             step = step > 2 ? MIN(step / 2, i < COUNTS ? step : 1) : step - 1) {
            add_variant(runs, choices, 0, 0, i, value - step);
        }
    }

    for (int length = count / 2; stage == STAGE_SHORTEN && length > 0;
         length = length > 2 * LONGEST_ITEM ? length / 2 : length - 1) {
        for (int first = count - length; first >= 0 && runs->len < MOST_RUNS; first -= length) {
            for (int lowered = -1; lowered < MIN(first, length <= LONGEST_ITEM ? COUNTS : 0);
                 lowered++) {
                if (lowered < 0 || ints_at(choices, lowered) > 0) {
                    add_variant(runs, choices, first, length, lowered,
                                lowered < 0 ? 0 : ints_at(choices, lowered) - 1);
                }
            }
        }
    }
}

static int compare_inputs(const void *left, const void *right) {
    GBytes *a = program_case(*(Case *const *)left)->input;
    GBytes *b = program_case(*(Case *const *)right)->input;
    size_t size = g_bytes_get_size(a);
    return size != g_bytes_get_size(b) ? (size > g_bytes_get_size(b) ? 1 : -1)
                                       : g_bytes_compare(a, b);
}

/* Every list of choices makes a valid input, so the instructor writes no shrinker. */
static GPtrArray *simpler(const Case *run, int stage) {
    const ProgramCase *question = program_case(run);
    g_autoptr(GPtrArray) runs = cases_new();
    if (question->choices != NULL) {
        add_variants(runs, question->choices, (Stage)stage);
    }
    if (!bench_generate(question->bench, runs, NULL)) {
        return cases_new();
    }

    g_autoptr(GPtrArray) cases = cases_from(question->bench, runs);
    for (guint i = cases->len; i-- > 0;) {
        if (compare_inputs(&g_ptr_array_index(cases, i), &run) >= 0) {
            g_ptr_array_remove_index(cases, i);
        }
    }
    g_ptr_array_sort(cases, compare_inputs);

    return cases_solve(question->bench, cases, NULL) ? g_steal_pointer(&cases) : cases_new();
}

static const CaseType JUDGED_CASE = {.is_process = true,
                                     .bytes = sizeof(ProgramCase),
                                     .clear = clear,
                                     .copy = copy,
                                     .encode = program_case_encode,
                                     .judge = program_judge,
                                     .is_ordinary = is_ordinary,
                                     .stages = STAGE_COUNT,
                                     .simpler = simpler};

static GPtrArray *generate(Bench *bench, int seed, int count, GError **error) {
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)seed);
    g_autoptr(GPtrArray) runs = cases_new();
    for (int i = 0; i < count && bench_has(bench, HELPER_GENERATOR); i++) {
        g_ptr_array_add(runs, generator_run_new(g_rand_int(random) | 1U, NULL));
    }

    GPtrArray *cases = bench_generate(bench, runs, error) ? cases_from(bench, runs) : NULL;
    FOR_EACH (Case, run, cases) {
        run->name = GENERATED;
        run->is_generated = true;
    }
    return cases;
}

GPtrArray *program_generated_cases(Bench *bench, int seed, int count, GError **error) {
    g_autoptr(GPtrArray) cases = generate(bench, seed, count, error);
    return cases != NULL && cases_solve(bench, cases, error) ? g_steal_pointer(&cases) : NULL;
}

/* What lies in the case's folder of that ending, by its path there. */
static GTree *files_of(const Exercise *exercise, const char *stem, const char *ending) {
    g_autofree char *folder = g_strconcat(stem, ending, NULL);
    GTree *files = tree_new();

    for (TreeFile file = tree_file(g_tree_lower_bound(exercise->case_files, folder));
         file.node != NULL && g_str_has_prefix(file.path, folder);
         file = tree_file(g_tree_node_next(file.node))) {
        tree_add(files, file.path + strlen(folder), g_bytes_ref(file.bytes));
    }
    return files;
}

static GBytes *file_of(const Exercise *exercise, const char *stem, const char *ending) {
    g_autofree char *path = g_strconcat(stem, ending, NULL);
    return g_tree_lookup(exercise->case_files, path);
}

static Case *case_from_files(Bench *bench, const char *stem, GBytes *input) {
    const Exercise *exercise = bench->exercise;
    g_autoptr(GTree) files = files_of(exercise, stem, ".files/");
    g_auto(GStrv) arguments = arguments_of(exercise, file_of(exercise, stem, ".args"));
    Case *run = case_on_bench(bench, (const char *const *)arguments, input, files);

    g_autoptr(GTree) outputs = files_of(exercise, stem, ".outputs/");
    GBytes *status = file_of(exercise, stem, ".status");
    Answer written = {file_of(exercise, stem, ".ans"), outputs,
                      status != NULL ? (int)strtol(g_bytes_get_data(status, NULL), NULL, 10) : 0};
    if (written.printed != NULL) {
        case_expect(run, &written, 0);
    }
    return run;
}

static void add_written_cases(GPtrArray *cases, Bench *bench, bool hidden) {
    FOR_EACH_FILE (file, bench->exercise->case_files) {
        if (is_input_of_case(file.path) && is_hidden_file(file.path) == hidden) {
            g_autofree char *stem = g_strndup(file.path, strlen(file.path) - strlen(".in"));
            Case *run = case_from_files(bench, stem, file.bytes);
            g_autofree char *path = case_path_of(file.path);
            g_autofree char *name = text_safe_line(path);
            program_case(run)->path = g_intern_string(path);
            run->name = g_intern_string(name);
            run->is_hidden = hidden;
            run->is_generated = !hidden && g_str_has_prefix(run->name, GENERATED "-");
            run->name = run->is_generated ? GENERATED : run->name;
            g_ptr_array_add(cases, run);
        }
    }
}

/* An answer that many cases share, such as "no path", can be given without reading the input. */
static void mark_ordinary(const GPtrArray *cases) {
    enum { MOST_SHARE = 8, LEAST_SHARED = 3 };
    g_autoptr(GHashTable) counts = g_hash_table_new(g_bytes_hash, g_bytes_equal);
    int total = 0;

    FOR_EACH (Case, run, cases) {
        GBytes *answer = program_case(run)->expected.printed;
        g_hash_table_insert(counts, answer,
                            GINT_TO_POINTER(GPOINTER_TO_INT(g_hash_table_lookup(counts, answer)) +
                                            !run->is_hidden));
        total += !run->is_hidden;
    }

    bool any_ordinary = false;
    FOR_EACH (Case, run, cases) {
        int count =
            GPOINTER_TO_INT(g_hash_table_lookup(counts, program_case(run)->expected.printed));
        program_case(run)->is_ordinary = run->size <= MEMCHECK_MOST_NODES &&
                                         (count < LEAST_SHARED || count * MOST_SHARE <= total);
        any_ordinary |= program_case(run)->is_ordinary && !run->is_hidden;
    }
    FOR_EACH (Case, run, cases) {
        program_case(run)->is_ordinary |= !any_ordinary;
    }
}

/* A handout may hold only such cases, of a course that has others. */
static bool empty_program_passes(const Bench *bench, const GPtrArray *cases) {
    FOR_EACH (Case, run, cases) {
        g_autoptr(Case) idle = case_again(run);
        idle->trace = trace_new(END_RETURNED);
        program_judge(bench->exercise, idle);
        if (case_is_wrong(idle)) {
            return false;
        }
    }
    return bench->exercise->course->withheld_scenarios < 0;
}

GPtrArray *program_cases(Bench *bench, GError **error) {
    const Exercise *exercise = bench->exercise;
    bool has_reference = bench_has(bench, HELPER_REFERENCE);
    g_autoptr(GPtrArray) cases = cases_new();
    GPtrArray *generated = generate(bench, exercise->course->seed,
                                    has_reference ? exercise->course->generated_cases : 0, error);
    if (generated == NULL) {
        return NULL;
    }

    add_written_cases(cases, bench, false);
    g_ptr_array_extend_and_steal(cases, generated);
    add_written_cases(cases, bench, true);
    if ((bench_has(bench, HELPER_VALIDATOR) && !validator_prepare(bench, error)) ||
        (has_reference && !cases_solve(bench, cases, error))) {
        return NULL;
    }

    FOR_EACH (Case, run, cases) {
        if (program_case(run)->expected.printed == NULL) {
            return fail_input(
                error,
                "the case %s of %s has no answer. Write %s.ans, or the solution in reference/%s",
                run->name, exercise->name, run->name, exercise->file);
        }
    }
    if (cases->len == 0) {
        return fail_input(error,
                          "%s has no case to run. Write its solution in reference/%s, or add "
                          "exercises/tests/%s/first.in",
                          exercise->name, exercise->file, exercise->name);
    }

    if (empty_program_passes(bench, cases)) {
        return fail_input(error,
                          "a program that does nothing would pass every case of %s. If its answer "
                          "is a file, name that under \"outputs\". If it is the status, write "
                          "\"exit_status: true\"",
                          exercise->name);
    }

    mark_ordinary(cases);
    weights_apply(exercise, cases);
    return g_steal_pointer(&cases);
}
