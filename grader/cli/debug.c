#include "pipeline/debug.h"

#include "base/file.h"
#include "base/text.h"
#include "cli/cli.h"
#include "course/course_folder.h"
#include "pipeline/grade.h"

#include <errno.h>
#include <sys/stat.h>

typedef struct {
    char **operands;
    const char *course;
    const char *submission;
    const char *output;
    bool staff;
    bool unconfined;
} Request;

/* Leaves `problem` NULL for a building block. */
static bool find_problem(const Request *request, const Course *course, const Exercise *exercise,
                         GPtrArray *loaded, const Problem **problem, GError **error) {
    const char *name = request->operands[1];
    if (!exercise_is_search(exercise->id)) {
        return true;
    }
    if (name == NULL) {
        return fail_input(error, "a search needs a scenario, as in: pathgrade debug %s romania",
                          EXERCISE_NAMES[exercise->id]);
    }
    const Scenario *scenario = cli_find_scenario(name, 1, course, loaded, error);
    if (scenario == NULL) {
        return false;
    }
    if (scenario->hidden && !request->staff) {
        return fail_input(error, "%s is hidden, and needs --staff", scenario->name);
    }
    *problem = g_ptr_array_index(scenario->problems, 0);
    return scenario->problems->len == 1 ||
           fail_input(error,
                      "%s holds many cases. Save the one that fails with \"pathgrade grade "
                      "--counterexamples DIR\", and name that file",
                      scenario->name);
}

static bool save_program(GBytes *program, const char *path, GError **error) {
    return file_replace(path, g_bytes_get_data(program, NULL), g_bytes_get_size(program), error) &&
           (chmod(path, 0755) == 0 ||
            fail_system(error, "cannot write %s: %s", path, g_strerror(errno)));
}

static bool print_commands(const char *path, const Exercise *exercise, GError **error) {
    g_autofree char *runnable = g_build_filename(g_path_is_absolute(path) ? "" : ".", path, NULL);
    g_autofree char *program = text_shell_word(runnable);
    g_autofree char *text =
        g_strdup_printf("Built %s. It runs outside the grader's confinement and limits.\n\n"
                        "Run it:\n  %s\n"
                        "Step through it:\n  gdb -ex 'break %s' -ex run %s\n"
                        "Check its memory:\n  valgrind --leak-check=full --track-origins=yes %s\n",
                        program, program, exercise_functions(exercise->id)[0], program, program);
    return cli_print(text, error);
}

static int debug(const Sandbox *sandbox, const char *scratch, void *data, GError **error) {
    const Request *request = data;
    g_autoptr(Course) course = course_open(request->course, error);
    g_autoptr(GPtrArray) loaded = scenarios_new();
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(Submission) submission = NULL;
    g_autoptr(Toolchain) tools = NULL;
    g_autoptr(Workspace) workspace = NULL;
    g_autoptr(GBytes) program = NULL;
    const Exercise *exercise = NULL;
    const Problem *problem = NULL;
    if (course == NULL ||
        (exercise = course_find_exercise(course, request->operands[0], error)) == NULL ||
        !find_problem(request, course, exercise, loaded, &problem, error) ||
        (submission = cli_read_submission(request->submission, course, warnings, error)) == NULL ||
        !confinement_check(sandbox, course, submission->folder, request->unconfined, warnings,
                           error) ||
        (tools = toolchain_find(sandbox, scratch, false, error)) == NULL ||
        (workspace = workspace_new(tools, course, submission, error)) == NULL ||
        (program = debug_build(workspace, exercise, problem, error)) == NULL) {
        return EXIT_OUR_FAULT;
    }
    cli_warn(warnings);
    g_autofree char *usual = g_strconcat("debug-", EXERCISE_NAMES[exercise->id], NULL);
    const char *path = request->output != NULL ? request->output : usual;
    return save_program(program, path, error) && print_commands(path, exercise, error)
               ? 0
               : EXIT_OUR_FAULT;
}

int command_debug(const Command *command, char **arguments, GError **error) {
    g_autofree char *course = NULL;
    g_autofree char *submission = NULL;
    g_autofree char *output = NULL;
    gboolean staff = FALSE;
    gboolean unconfined = FALSE;
    const GOptionEntry entries[] = {
        OPTION_COURSE(&course),
        OPTION_TEXT("submission", &submission, "DIR", "The submission (default: as for grade)"),
        OPTION_TEXT("output", &output, "FILE", "The program to write (default: debug-EXERCISE)"),
        OPTION_FLAG("staff", &staff, "Allow a hidden scenario"),
        OPTION_FLAG("unconfined", &unconfined, "Go on even if files cannot be confined"),
        G_OPTION_ENTRY_NULL};
    g_auto(GStrv) operands = cli_parse(command, arguments, entries, 1, 2, error);
    Request request = {operands, course, submission, output, staff, unconfined};
    return operands != NULL ? cli_supervised(debug, &request, error) : EXIT_BAD_INPUT;
}
