#include "kinds/program/bench.h"

#include "base/asset.h"
#include "base/fields.h"
#include "base/file.h"
#include "base/text.h"
#include "kinds/describe.h"
#include "run/link.h"

#include <string.h>

/* Our checks slow the reference, and a helper's time is nobody's mark. */
enum {
    HELPER_SLOWDOWN = 20,
    HELPER_MEMORY_MB = 2048,
    HELPER_COMPILE_MS = 120000,
    NOTES_BYTES = 128 << 10
};

static const CaseType HELPER_RUN = {.bytes = sizeof(ProgramCase),
                                    .clear = program_case_clear,
                                    .encode = program_case_encode,
                                    .is_process = true};

Case *helper_run_new(const char *const *arguments, GBytes *input, GTree *files) {
    return case_for_input(&HELPER_RUN, arguments, input, files);
}

char *tests_path(const Exercise *exercise, const char *part, const char *ending) {
    return g_strconcat(part, "/tests/", exercise->name, ending, NULL);
}

static char *source_path(const Exercise *exercise, Helper helper) {
    return helper == HELPER_REFERENCE ? g_strconcat("reference/", exercise->file, NULL)
                                      : tests_path(exercise, "reference", GENERATOR_ENDING);
}

static GTree *validator_files(const Exercise *exercise) {
    g_autofree char *secret = tests_path(exercise, "reference", VALIDATOR_ENDING);
    g_autofree char *public = tests_path(exercise, "exercises", VALIDATOR_ENDING);
    GTree *files = tree_new();

    FOR_EACH_FILE (file, exercise->case_files) {
        if (g_str_has_prefix(file.path, secret) || g_str_has_prefix(file.path, public)) {
            tree_add(files, file.path, g_bytes_ref(file.bytes));
        }
    }
    return files;
}

Bench *bench_new(const Grading *grading, const Exercise *exercise) {
    Bench *bench = g_atomic_rc_box_new0(Bench);
    g_autoptr(GStrvBuilder) outputs = g_strv_builder_new();
    FOR_EACH_JSON (name, json_object_get(exercise->settings, "outputs")) {
        g_strv_builder_add(outputs, json_string_value(name));
    }

    bench->grading = grading;
    bench->exercise = exercise;
    bench->comparison = comparison_of(exercise);
    bench->outputs = g_strv_builder_end(outputs);
    bench->validator = validator_files(exercise);
    return bench;
}

void bench_clear(void *data) {
    Bench *bench = data;

    for (int helper = 0; helper < HELPER_COUNT; helper++) {
        build_clear(&bench->programs[helper].build);
        if (helper != HELPER_REFERENCE && bench->exercises[helper].given != NULL) {
            g_tree_unref(bench->exercises[helper].given);
        }
    }
    g_clear_pointer(&bench->runner, runner_stop);
    g_clear_pointer(&bench->workspace, workspace_free);
    g_clear_pointer(&bench->files, submission_free);
    g_clear_pointer(&bench->verdicts, g_hash_table_unref);
    comparison_clear(&bench->comparison);
    g_strfreev(bench->outputs);
    g_tree_unref(bench->validator);
}

bool bench_has(const Bench *bench, Helper helper) {
    const Exercise *exercise = bench->exercise;
    if (helper == HELPER_VALIDATOR) {
        return g_tree_nnodes(bench->validator) > 0;
    }
    if (helper == HELPER_REFERENCE) {
        return exercise_solution_file(exercise) != NULL;
    }

    g_autofree char *path = source_path(exercise, helper);
    return tree_holds(exercise->case_files, path);
}

/* The helpers are built as a submission would be, each as an exercise of its own. */
static Exercise exercise_for(const Exercise *exercise, Helper helper) {
    static const char *const roles[] = {NULL, "generator", "validator"};
    Exercise own = *exercise;
    own.forbidden = NULL;
    if (helper != HELPER_REFERENCE) {
        own.name = g_intern_static_string(roles[helper]);
        own.files = own.cflags = NULL;
        own.given = tree_new();
        own.limits.output_bytes = NOTES_BYTES;
    }

    Limits *limits = &own.limits;
    limits->cpu_ms = limits->wall_ms = limits->exercise_ms =
        HELPER_SLOWDOWN * MAX(limits->cpu_ms, limits_usual().cpu_ms);
    limits->memory_mb = MAX(4 * limits->memory_mb, HELPER_MEMORY_MB);
    return own;
}

bool bench_open(Bench *bench, GError **error) {
    const Exercise *exercise = bench->exercise;
    if (bench->workspace != NULL) {
        return true;
    }

    if (bench->files == NULL) {
        bench->files = submission_of_solution(exercise);
        tree_add(bench->files->sources, "include/generate.h", asset_get("templates/generate.h"));
        for (Helper helper = 0; helper < HELPER_COUNT; helper++) {
            bench->exercises[helper] = exercise_for(exercise, helper);
        }

        g_autofree char *path = source_path(exercise, HELPER_GENERATOR);
        submission_add_file(bench->files, bench->exercises[HELPER_GENERATOR].name,
                            path + strlen("reference/"), g_tree_lookup(exercise->case_files, path),
                            NULL);
    }

    Workspace *workspace = bench->workspace =
        workspace_new(bench->grading->tools, exercise->course, bench->files, error);
    if (workspace == NULL) {
        return false;
    }

    workspace->is_the_courses = true;
    workspace->limits.stack_mb = exercise->limits.stack_mb;
    workspace->limits.compile_cpu_ms = MAX(workspace->limits.compile_cpu_ms, HELPER_COMPILE_MS);
    workspace->limits.compile_memory_mb =
        MAX(workspace->limits.compile_memory_mb, HELPER_MEMORY_MB);
    bench->runner = runner_start(workspace, RUN_NATIVE);
    return true;
}

static GBytes *build_as_submission(Bench *bench, Helper helper, GError **error) {
    const Exercise *own = &bench->exercises[helper];
    g_auto(Build) build = {0};

    if (!build_compile(bench->workspace, own, (Recipe){.stem = own->name}, &build, error) ||
        (build.refusal == NULL && !build_link(bench->workspace, own, false, &build, error))) {
        return NULL;
    }
    if (build.refusal != NULL) {
        g_autofree char *path = source_path(bench->exercise, helper);
        return fail_input(error, "the course's %s does not build: %s", path,
                          build.excerpt != NULL ? build.excerpt : build.detail);
    }
    return object_bytes(build.library, error);
}

Program *bench_program(Bench *bench, Helper helper, HelperBuild *build, GError **error) {
    Program *program = &bench->programs[helper];
    if (program->build.library != NULL) {
        return program;
    }
    if (!bench_open(bench, error)) {
        return NULL;
    }

    ObjectCache *cache = bench->grading->tools->objects;
    g_autofree char *name = g_strdup_printf("%s.helper%d.so", bench->exercise->name, helper);
    g_autoptr(GBytes) library = object_cache_get(cache, name);
    if (library == NULL && (library = build(bench, helper, error)) != NULL) {
        object_cache_put(cache, name, library);
    }
    if (library == NULL || !file_put(bench->workspace->made, name, library, 0644, error)) {
        return NULL;
    }

    /* Only the reference's steps are wanted. A generator draws from its input alone. */
    *program = (Program){.grading = bench->grading,
                         .workspace = bench->workspace,
                         .exercise = &bench->exercises[helper],
                         .runner = bench->runner,
                         .is_trusted = true,
                         .shares_processes = helper == HELPER_GENERATOR,
                         .build.is_bare = helper == HELPER_VALIDATOR,
                         .build.library = g_build_filename(bench->workspace->made, name, NULL)};
    return program;
}

static bool run_helper(Bench *bench, Helper helper, const GPtrArray *runs, GError **error) {
    Program *program =
        runs->len > 0 ? bench_program(bench, helper, build_as_submission, error) : NULL;

    for (int next = 0, ran = 0; program != NULL && next < (int)runs->len; next += ran) {
        long spent_ms = 0;
        Case **rest = (Case **)runs->pdata + next;
        ran = program_run_once(program, rest, cases_sharing_child(rest, (int)runs->len - next),
                               &spent_ms, error);
        if (ran < 0) {
            return false;
        }

        const Case *last = rest[ran - 1];
        if (!case_returned(last)) {
            g_autofree char *why = ending_text(last);
            g_autofree char *path = source_path(bench->exercise, helper);
            return fail_input(error, "the course's %s failed on %s: %s", path,
                              last->name != NULL && !last->is_hidden ? last->name : "a case", why);
        }
    }
    return program != NULL || runs->len == 0;
}

bool bench_run_reference(Bench *bench, const GPtrArray *cases, GError **error) {
    g_autoptr(GPtrArray) runs = cases_new();
    FOR_EACH (Case, run, cases) {
        const ProgramCase *question = program_case(run);
        Case *own =
            helper_run_new((const char *const *)question->arguments, question->input, run->files);
        own->name = run->name;
        own->is_hidden = run->is_hidden && !bench->grading->staff;
        own->wanted_files = bench->outputs;
        g_ptr_array_add(runs, own);
    }
    if (!run_helper(bench, HELPER_REFERENCE, runs, error)) {
        return false;
    }

    for (guint i = 0; i < cases->len; i++) {
        Case *run = g_ptr_array_index(cases, i);
        run->trace = trace_ref(((Case *)g_ptr_array_index(runs, i))->trace);
    }
    return true;
}

Case *generator_run_new(guint32 seed, const GArray *choices) {
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%u", seed);
    for (int i = 0; choices != NULL && i < ints_count(choices); i++) {
        g_string_append_printf(text, " %d", ints_at(choices, i));
    }

    g_autoptr(GBytes) input = g_string_free_to_bytes(text);
    return helper_run_new((const char *const[]){NULL}, input, NULL);
}

/* generate.h notes each on standard error, after an "@". With more than that holds, the case is
 * only left as large as it is. */
static GArray *choices_of(const Case *run) {
    GArray *choices = ints_new();
    const char *at = run->trace->output_cut ? "" : run->trace->output;

    while ((at = strchr(at, '@')) != NULL) {
        ints_add(choices, (int)g_ascii_strtoll(++at, NULL, 10));
    }
    return choices;
}

bool bench_generate(Bench *bench, const GPtrArray *runs, GError **error) {
    if (!run_helper(bench, HELPER_GENERATOR, runs, error)) {
        return false;
    }

    FOR_EACH (Case, run, runs) {
        if (run->trace->code != 0) {
            g_autofree char *path = source_path(bench->exercise, HELPER_GENERATOR);
            return fail_input(error, "the course's %s ended with status %d", path,
                              run->trace->code);
        }

        program_case(run)->choices = choices_of(run);
    }
    return true;
}
