#include "kinds/program/bench.h"

#include "base/asset.h"
#include "base/file.h"
#include "base/text.h"
#include "kinds/describe.h"
#include "run/link.h"

#include <string.h>

/* As the ICPC has them. */
enum { ACCEPTED = 42, REJECTED = 43 };

enum { NOTES_BYTES = 64 << 10, HELPER_RUNS_AT_ONCE = 64 };

static const CaseType HELPER_RUN = {.bytes = sizeof(ProgramCase),
                                    .clear = program_case_clear,
                                    .encode = program_case_encode,
                                    .runs_alone = true};

char *helper_path(const Exercise *exercise, Helper helper) {
    if (helper == HELPER_REFERENCE) {
        return g_strconcat("reference/", exercise->file, NULL);
    }
    return g_strconcat("reference/tests/", exercise->name,
                       helper == HELPER_GENERATOR ? "_generate.c" : "_check.c", NULL);
}

char *packed_validator_path(const Exercise *exercise) {
    return g_strconcat("exercises/tests/", exercise->name, "_check.so", NULL);
}

Bench *bench_new(const Grading *grading, const Exercise *exercise) {
    Bench *bench = g_atomic_rc_box_new0(Bench);

    bench->grading = grading;
    bench->exercise = exercise;
    bench->verdicts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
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
    g_hash_table_unref(bench->verdicts);
    g_clear_error(&bench->failure);
}

static GBytes *source_of(const Exercise *exercise, Helper helper) {
    g_autofree char *path = helper_path(exercise, helper);
    if (helper != HELPER_REFERENCE) {
        return g_tree_lookup(exercise->case_files, path);
    }

    GTreeNode *first = g_tree_node_first(exercise->solution);
    return exercise->reference != NULL || first == NULL ? exercise->reference
                                                        : g_tree_node_value(first);
}

static GBytes *packed_validator(const Exercise *exercise) {
    g_autofree char *path = packed_validator_path(exercise);
    return g_tree_lookup(exercise->case_files, path);
}

bool bench_has(const Bench *bench, Helper helper) {
    return source_of(bench->exercise, helper) != NULL ||
           (helper == HELPER_VALIDATOR && packed_validator(bench->exercise) != NULL);
}

/* The helpers are built as a submission would be, each as an exercise of its own. */
static bool open_workspace(Bench *bench, GError **error) {
    static const char *const roles[] = {NULL, "generator", "validator"};
    const Exercise *exercise = bench->exercise;
    Submission *files = bench->files = submission_new("reference");

    tree_add_all(files->sources, "", exercise->solution);
    tree_add(files->sources, "include/generate.h", asset_get("templates/generate.h"));
    FOR_EACH_FILE (header, exercise->course->secret_headers) {
        tree_add(files->sources, header.path + strlen("reference/"), g_bytes_ref(header.bytes));
    }

    for (Helper helper = 0; helper < HELPER_COUNT; helper++) {
        Exercise *own = &bench->exercises[helper];
        g_autofree char *path = helper_path(exercise, helper);
        GBytes *source =
            helper == HELPER_REFERENCE ? exercise->reference : source_of(exercise, helper);

        *own = *exercise;
        own->limits.output_bytes = NOTES_BYTES;
        own->forbidden = NULL;
        if (helper != HELPER_REFERENCE) {
            own->name = g_intern_static_string(roles[helper]);
            own->files = own->cflags = NULL;
            own->given = tree_new();
            own->limits = limits_usual();
            own->limits.output_bytes = NOTES_BYTES;
            own->limits.cpu_ms = own->limits.wall_ms =
                MAX(10 * own->limits.cpu_ms, exercise->limits.cpu_ms);
        }
        if (source != NULL) {
            submission_add_file(files, own->name, path + strlen("reference/"), source, NULL);
        }
    }

    bench->workspace = workspace_new(bench->grading->tools, exercise->course, files, error);
    bench->runner = bench->workspace != NULL ? runner_start(bench->workspace, RUN_NATIVE) : NULL;
    return bench->workspace != NULL;
}

static GBytes *build_library(Bench *bench, Helper helper, GError **error) {
    const Exercise *own = &bench->exercises[helper];
    g_autofree char *path = helper_path(bench->exercise, helper);
    g_auto(Build) build = {0};

    if (!build_compile(bench->workspace, own, (Recipe){.stem = own->name}, &build, error) ||
        (build.refusal == NULL && !build_link(bench->workspace, own, false, &build, error))) {
        return NULL;
    }
    if (build.refusal != NULL) {
        return fail_input(error, "the course's %s does not build: %s", path,
                          build.excerpt != NULL ? build.excerpt : build.detail);
    }

    /* Its lines are of no use, and a handout must not carry its source's shape. */
    const char *const strip[] = {bench->grading->tools->objcopy, "--strip-all", build.library,
                                 NULL};
    g_auto(ChildResult) result = {0};
    bool is_bare =
        helper != HELPER_VALIDATOR ||
        workspace_run_tool(bench->workspace, bench->workspace->made, strip, &result, error);
    return is_bare ? object_bytes(build.library, error) : NULL;
}

/* Each is compiled once for a whole class. */
static GBytes *library_of(Bench *bench, Helper helper, GError **error) {
    if (source_of(bench->exercise, helper) == NULL) {
        return g_bytes_ref(packed_validator(bench->exercise));
    }

    ObjectCache *cache = bench->grading->tools->objects;
    g_autofree char *name = g_strdup_printf("%s helper %d", bench->exercise->name, helper);
    g_mutex_lock(&cache->lock);
    GBytes *known = g_tree_lookup(cache->by_name, name);
    GBytes *library = known != NULL ? g_bytes_ref(known) : NULL;
    g_mutex_unlock(&cache->lock);
    if (library != NULL) {
        return library;
    }

    library = build_library(bench, helper, error);
    if (library != NULL) {
        g_mutex_lock(&cache->lock);
        tree_add(cache->by_name, name, g_bytes_ref(library));
        g_mutex_unlock(&cache->lock);
    }
    return library;
}

static Program *program_of(Bench *bench, Helper helper, GError **error) {
    Program *program = &bench->programs[helper];
    if (program->build.library != NULL) {
        return program;
    }

    bool is_open =
        bench->workspace != NULL || (bench->files == NULL && open_workspace(bench, error));
    g_autoptr(GBytes) library = is_open ? library_of(bench, helper, error) : NULL;
    g_autofree char *name = g_strdup_printf("helper%d.so", helper);
    if (library == NULL || !file_put(bench->workspace->made, name, library, 0644, error)) {
        return NULL;
    }

    *program = (Program){.grading = bench->grading,
                         .workspace = bench->workspace,
                         .exercise = &bench->exercises[helper],
                         .runner = bench->runner,
                         .is_trusted = true,
                         .build.library = g_build_filename(bench->workspace->made, name, NULL)};
    return program;
}

static bool run_helper(Bench *bench, Helper helper, const GPtrArray *runs, GError **error) {
    Program *program = runs->len > 0 ? program_of(bench, helper, error) : NULL;

    for (int next = 0, ran = 0; program != NULL && next < (int)runs->len; next += ran) {
        long spent_ms = 0;
        Case **rest = (Case **)runs->pdata + next;
        ran = program_run_once(program, rest, MIN((int)runs->len - next, HELPER_RUNS_AT_ONCE),
                               &spent_ms, error);
        if (ran < 0) {
            return false;
        }

        const Case *last = rest[ran - 1];
        if (!case_returned(last)) {
            g_autoptr(GPtrArray) notes = texts_new();
            note_ending(notes, last);
            g_autofree char *why = text_joined(notes, "; ");
            g_autofree char *path = helper_path(bench->exercise, helper);
            return fail_input(error, "the course's %s failed on %s: %s", path,
                              last->name != NULL && !last->is_hidden ? last->name : "a case", why);
        }
    }
    return program != NULL || runs->len == 0;
}

bool bench_solve(Bench *bench, const GPtrArray *cases, GError **error) {
    g_autoptr(GPtrArray) runs = cases_new();
    FOR_EACH (Case, run, cases) {
        const ProgramCase *question = program_case(run);
        Case *own = case_for_input(&HELPER_RUN, (const char *const *)question->arguments,
                                   question->input, question->files);
        own->name = run->name;
        own->is_hidden = run->is_hidden && !bench->grading->staff;
        g_ptr_array_add(runs, own);
    }
    if (!run_helper(bench, HELPER_REFERENCE, runs, error)) {
        return false;
    }

    for (guint i = 0; i < cases->len; i++) {
        Case *run = g_ptr_array_index(cases, i);
        const Case *own = g_ptr_array_index(runs, i);
        g_autoptr(GBytes) written = g_steal_pointer(&program_case(run)->expected);
        g_autoptr(GBytes) printed = case_output(own);
        case_expect(run, written != NULL ? written : printed, own->trace->steps);

        /* It is kept, so that the reference can be judged as a student would be. */
        run->trace = trace_ref(own->trace);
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
    Case *run = case_for_input(&HELPER_RUN, (const char *const[]){NULL}, input, NULL);
    program_case(run)->takes_notes = true;
    return run;
}

bool bench_generate(Bench *bench, const GPtrArray *runs, GError **error) {
    if (!run_helper(bench, HELPER_GENERATOR, runs, error)) {
        return false;
    }

    FOR_EACH (Case, run, runs) {
        if (run->trace->code != 0) {
            g_autofree char *path = helper_path(bench->exercise, HELPER_GENERATOR);
            return fail_input(error, "the course's %s ended with status %d", path,
                              run->trace->code);
        }

        /* With more choices than the notes hold, the case is only left as large as it is. */
        g_auto(GStrv) words = g_strsplit(run->trace->output, " ", -1);
        GArray *choices = program_case(run)->choices = ints_new();
        for (char **word = words; !run->trace->output_cut && *word != NULL && **word != '\0';
             word++) {
            ints_add(choices, (int)g_ascii_strtoll(*word, NULL, 10));
        }
    }
    return true;
}

/* Returns "+" if it accepts, and else "-" and what it says; NULL for an error. */
static char *ask_validator(Bench *bench, const Case *run, GBytes *output, GError **error) {
    static const char *const arguments[] = {"case.in", "case.ans", "feedback/", NULL};
    g_autoptr(GTree) files = tree_new();
    tree_add_all(files, "", program_case(run)->files);
    tree_add(files, arguments[0], g_bytes_ref(program_case(run)->input));
    tree_add(files, arguments[1], g_bytes_ref(program_case(run)->expected));

    g_autoptr(GPtrArray) runs = cases_new();
    Case *check = case_for_input(&HELPER_RUN, arguments, output, files);
    program_case(check)->takes_notes = true;
    check->name = run->name;
    check->is_hidden = run->is_hidden;
    g_ptr_array_add(runs, check);
    if (!run_helper(bench, HELPER_VALIDATOR, runs, error)) {
        return NULL;
    }

    int status = check->trace->code;
    if (status != ACCEPTED && status != REJECTED) {
        g_autofree char *path = helper_path(bench->exercise, HELPER_VALIDATOR);
        return fail_input(
            error, "the course's %s ended with status %d. It must be 42 to accept, or 43 to reject",
            path, status);
    }
    return status == ACCEPTED ? g_strdup("+") : g_strdup_printf("-%.2000s", check->trace->output);
}

bool bench_validate(Bench *bench, const Case *run, GBytes *output, char **complaint) {
    g_autofree char *of_input =
        g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, program_case(run)->input);
    g_autofree char *of_output = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, output);
    g_autofree char *key = g_strdup_printf("%s %s %s", of_input, of_output,
                                           run->is_generated || run->name == NULL ? "" : run->name);

    char *verdict = g_hash_table_lookup(bench->verdicts, key);
    if (verdict == NULL) {
        g_autoptr(GError) cause = NULL;
        verdict = ask_validator(bench, run, output, &cause);
        if (verdict == NULL && bench->failure == NULL) {
            bench->failure = g_steal_pointer(&cause);
        }
        verdict = verdict != NULL ? verdict : g_strdup("-");
        g_hash_table_insert(bench->verdicts, g_steal_pointer(&key), verdict);
    }

    *complaint = verdict[1] != '\0' ? g_strchomp(text_safe(verdict + 1, -1)) : NULL;
    return verdict[0] == '+';
}

bool bench_pack_validator(Bench *bench, GTree *handout, GError **error) {
    GBytes *library = program_of(bench, HELPER_VALIDATOR, error) != NULL
                          ? library_of(bench, HELPER_VALIDATOR, error)
                          : NULL;
    g_autofree char *path = packed_validator_path(bench->exercise);

    if (library != NULL) {
        tree_add(handout, path, library);
    }
    return library != NULL;
}
