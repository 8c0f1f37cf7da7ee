#include "kinds/program/validator.h"

#include "base/fields.h"
#include "base/file.h"
#include "base/text.h"
#include "kinds/describe.h"
#include "run/case_folder.h"

#include <string.h>

enum { ACCEPTED = 42, REJECTED = 43, MOST_MESSAGE_BYTES = 2000 };

#define CPP_SOURCE "\\.(cc|cpp|cxx|c\\+\\+)$"

static char *const MESSAGES[] = {"teammessage.txt", "judgemessage.txt", "judgeerror.txt", NULL};

/* The first of its files whose path matches; or NULL. */
static const char *file_matching(const Bench *bench, const char *pattern) {
    FOR_EACH_FILE (file, bench->validator) {
        g_auto(GStrv) match = text_match(pattern, file.path);
        if (match != NULL) {
            return file.path;
        }
    }
    return NULL;
}

/* The file that python3 is to run; NULL if the validator is compiled. */
static const char *script_of(const Bench *bench) {
    if (file_matching(bench, "\\.(c|so)$|" CPP_SOURCE) != NULL) {
        return NULL;
    }

    const char *main = file_matching(bench, "/(__main__|main)\\.py$");
    return main != NULL ? main : file_matching(bench, "\\.py$");
}

static const char *name_of(const Bench *bench) {
    const char *source = file_matching(bench, "\\.(c|so)$|" CPP_SOURCE);
    return source != NULL ? source : script_of(bench);
}

/* Its sources lie as they do in reference/, so that they find the headers there. */
static bool stage_sources(Bench *bench, GError **error) {
    g_autoptr(GTree) files = tree_new();
    FOR_EACH_FILE (file, bench->validator) {
        tree_add(files, strchr(file.path, '/') + 1, g_bytes_ref(file.bytes));
    }

    return bench_open(bench, error) &&
           sandbox_put_files(bench->workspace->tools->sandbox, bench->workspace->sources, files,
                             false, error);
}

static const char *find_first(const char *const *names) {
    const char *path = NULL;
    for (; path == NULL && *names != NULL; names++) {
        path = toolchain_find_program(*names);
    }
    return path;
}

/* It has no lines or names left, since a handout must not carry its source's shape. */
static GBytes *build_library(Bench *bench, Helper helper G_GNUC_UNUSED, GError **error) {
    const char *packed = file_matching(bench, "\\.so$");
    if (packed != NULL && g_tree_nnodes(bench->validator) == 1) {
        return g_bytes_ref(g_tree_lookup(bench->validator, packed));
    }

    const Workspace *workspace = bench->workspace;
    const char *compiler = file_matching(bench, CPP_SOURCE) != NULL
                               ? find_first((const char *[]){"g++", "c++", "clang++", NULL})
                               : workspace->tools->compiler;
    if (compiler == NULL) {
        return fail_system(error,
                           "the course's %s is C++, and no compiler for that was found. "
                           "Install one: sudo apt install g++",
                           name_of(bench));
    }

    g_autofree char *library = g_build_filename(workspace->made, "validator.so", NULL);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, compiler, "-O1", "-w", "-s", "-pipe", "-shared", "-fPIC",
                            "-Wl,-Bsymbolic", "-Iinclude", "-I.", "-o", library, NULL);
    FOR_EACH_FILE (file, bench->validator) {
        g_auto(GStrv) is_source = text_match("\\.c$|" CPP_SOURCE, file.path);
        if (is_source != NULL) {
            g_strv_builder_add(builder, strchr(file.path, '/') + 1);
        }
    }
    g_strv_builder_add(builder, "-lm");

    g_auto(GStrv) command = g_strv_builder_end(builder);
    g_auto(ChildResult) result = {0};
    if (!stage_sources(bench, error) ||
        !workspace_run_tool(workspace, workspace->sources, (const char *const *)command, &result,
                            error)) {
        return NULL;
    }

    g_autofree char *excerpt = workspace_excerpt(workspace, result.output);
    return result.succeeded
               ? object_bytes(library, error)
               : fail_input(error, "the course's %s does not build: %s", name_of(bench), excerpt);
}

/* The one on the PATH may lie in a home folder, which confined code cannot enter. */
static const char *find_python(void) {
    return find_first((const char *[]){"/usr/bin/python3", "python3", NULL});
}

bool validator_prepare(Bench *bench, GError **error) {
    if (name_of(bench) == NULL) {
        return fail_input(error, "%s is no validator that can be run. Write it in C, C++ or Python",
                          tree_file(g_tree_node_first(bench->validator)).path);
    }
    if (script_of(bench) == NULL) {
        return bench_program(bench, HELPER_VALIDATOR, build_library, error) != NULL;
    }

    return (find_python() != NULL ||
            fail_system(error, "the course's %s needs Python. Install it: sudo apt install python3",
                        name_of(bench))) &&
           stage_sources(bench, error);
}

/* Leaves the trace that the harness would. */
static bool run_script(Bench *bench, Case *check, GError **error) {
    const Workspace *workspace = bench->workspace;
    const Sandbox *sandbox = workspace->tools->sandbox;
    const Limits *limits = &bench->exercises[HELPER_VALIDATOR].limits;
    g_autofree char *folder = g_build_filename(workspace->root, "check", NULL);
    g_autofree char *script = g_strconcat(workspace->sources, strchr(script_of(bench), '/'), NULL);

    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, find_python(), "-B", script, NULL);
    g_strv_builder_addv(builder, (const char **)program_case(check)->arguments);
    g_auto(GStrv) command = g_strv_builder_end(builder);

    ChildSpec spec = {.arguments = (const char *const *)command,
                      .folder = folder,
                      .writable = folder,
                      .readable = (const char *[]){workspace->sources, NULL},
                      .input = "case.out",
                      .may_fail = true,
                      .cpu_ms = limits->cpu_ms,
                      .memory_mb = limits->memory_mb};
    g_auto(ChildResult) result = {0};
    tree_add(check->files, spec.input, g_bytes_ref(program_case(check)->input));
    bool has_run = sandbox_put_files(sandbox, folder, check->files, true, error) &&
                   tool_run(sandbox, spec, &result, error);

    if (has_run) {
        check->trace = trace_new(result.out_of_time ? END_CPU_LIMIT : END_RETURNED);
        check->trace->code = result.out_of_time ? limits->cpu_ms : result.status;
        g_free(check->trace->output);
        check->trace->output = workspace_excerpt(workspace, result.output);
        case_folder_collect(folder, check, check->trace);
    }
    folder_remove(folder);
    return has_run;
}

static Case *check_for(const Bench *bench, const Case *run, GBytes *output) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "case.in", "case.ans", "./", NULL);
    FOR_EACH_JSON (word, json_object_get(bench->exercise->settings, "validator_args")) {
        g_strv_builder_add(builder, json_string_value(word));
    }

    g_auto(GStrv) arguments = g_strv_builder_end(builder);
    Case *check = helper_run_new((const char *const *)arguments, output, run->files);
    tree_add(check->files, "case.in", g_bytes_ref(program_case(run)->input));
    tree_add(check->files, "case.ans", g_bytes_ref(program_case(run)->expected.printed));
    check->wanted_files = MESSAGES;
    return check;
}

/* NULL if it wrote none. */
static char *message_in(const Answer *answer, const char *name) {
    g_autoptr(GBytes) bytes = answer_file(answer, name);
    size_t size = MIN(g_bytes_get_size(bytes), MOST_MESSAGE_BYTES);
    return size > 0 ? g_strchomp(text_safe(g_bytes_get_data(bytes, NULL), (gssize)size)) : NULL;
}

/* What it printed or wrote as it failed may quote a hidden case, so that is for the staff. */
static void read_verdict(Verdict *verdict, const Case *check) {
    g_auto(Answer) answer = case_answer(check);
    verdict->is_accepted = case_returned(check) && answer.status == ACCEPTED;
    verdict->for_student = message_in(&answer, MESSAGES[0]);
    verdict->for_staff = message_in(&answer, MESSAGES[1]);

    if (!case_returned(check)) {
        verdict->failure = ending_text(check);
    } else if (answer.status != ACCEPTED && answer.status != REJECTED) {
        verdict->failure = g_strdup_printf(
            "it ended with status %d. That must be 42 to accept, or 43 to reject", answer.status);
    }
    if (verdict->failure != NULL && verdict->for_staff == NULL) {
        char *written = message_in(&answer, MESSAGES[2]);
        verdict->for_staff = written != NULL ? written : g_strchomp(g_strdup(check->trace->output));
    }
}

static Verdict *verdict_on(Bench *bench, const Case *run, GBytes *output) {
    g_autoptr(Case) check = check_for(bench, run, output);
    g_autoptr(GError) error = NULL;
    long spent_ms = 0;
    Verdict *verdict = g_new0(Verdict, 1);

    bool has_run = script_of(bench) != NULL ? run_script(bench, check, &error)
                                            : program_run_once(&bench->programs[HELPER_VALIDATOR],
                                                               &check, 1, &spent_ms, &error) > 0;
    if (has_run) {
        read_verdict(verdict, check);
    } else {
        verdict->failure = text_safe_line(error->message);
    }
    return verdict;
}

static void verdict_free(void *data) {
    Verdict *verdict = data;
    g_free(verdict->for_student);
    g_free(verdict->for_staff);
    g_free(verdict->failure);
    g_free(verdict);
}

const Verdict *validator_ask(Bench *bench, const Case *run, GBytes *output) {
    const ProgramCase *question = program_case(run);
    g_autofree char *of_input = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, question->input);
    g_autofree char *of_output = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, output);
    g_autofree char *key = g_strdup_printf("%s %s %d %s", of_input, of_output, run->is_hidden,
                                           question->path != NULL ? question->path : "");

    if (bench->verdicts == NULL) {
        bench->verdicts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, verdict_free);
    }

    Verdict *verdict = g_hash_table_lookup(bench->verdicts, key);
    if (verdict == NULL) {
        verdict = verdict_on(bench, run, output);
        g_hash_table_insert(bench->verdicts, g_steal_pointer(&key), verdict);
    }
    return verdict;
}

bool validator_hand_out(Bench *bench, GTree *handout, GError **error) {
    const char *script = script_of(bench);
    if (script != NULL) {
        return !is_hidden_file(script) ||
               fail_input(error,
                          "%s cannot be compiled, so students would get its source. If they may "
                          "read it, move it to exercises/tests/",
                          script);
    }
    if (!is_hidden_file(name_of(bench))) {
        return true; /* It goes out as it is, with the other public files. */
    }

    GBytes *library = object_bytes(bench->programs[HELPER_VALIDATOR].build.library, error);
    g_autofree char *path = tests_path(bench->exercise, "exercises", VALIDATOR_ENDING ".so");
    if (library != NULL) {
        tree_add(handout, path, library);
    }
    return library != NULL;
}
