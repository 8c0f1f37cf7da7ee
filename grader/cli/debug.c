#include "grade/debug.h"

#include "base/file.h"
#include "base/text.h"
#include "cli/commands.h"
#include "kinds/maps.h"

#include <errno.h>
#include <sys/stat.h>

/* Leaves `problem` NULL for an exercise that takes no scenario. */
static bool find_problem(Context *context, const Exercise *exercise, bool staff,
                         const Problem **problem, GError **error) {
    const char *name = context->operands[1];
    if (maps_of(exercise) == NULL) {
        return true;
    }
    if (name == NULL) {
        return fail_input(
            error, "a search needs a scenario, as in: pathgrade debug %s %s", exercise->name,
            ((const Scenario *)g_ptr_array_index(context->course->scenarios, 0))->name);
    }

    const Scenario *scenario = context_find_scenario(context, name, 1, error);
    if (scenario == NULL) {
        return false;
    }
    if (scenario->hidden && !staff) {
        return fail_input(error, "%s is hidden, and needs --staff", scenario->name);
    }

    if (scenario->for_traversals && exercise->has_goal) {
        return fail_input(error, "%s is only for traversals", scenario->name);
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
    return cli_printf(error,
                      "Built %s. It runs outside the grader's confinement and limits.\n\n"
                      "Run it:\n  %s\n"
                      "Step through it:\n  gdb -ex 'break %s' -ex run %s\n"
                      "Check its memory:\n  valgrind --leak-check=full --track-origins=yes %s\n",
                      program, program, exercise->functions[0], program, program);
}

bool command_debug(Context *context, GError **error) {
    char *folder = NULL;
    char *output = NULL;
    gboolean staff = FALSE;
    const GOptionEntry entries[] = {
        OPTION_COURSE(context),
        OPTION_TEXT("submission", &folder, "DIR", "The submission (default: as for grade)"),
        OPTION_TEXT("output", &output, "FILE", "The program to write (default: debug-EXERCISE)"),
        OPTION_FLAG("staff", &staff, "Allow a hidden scenario"),
        OPTION_UNCONFINED(context),
        G_OPTION_ENTRY_NULL};

    if (!context_parse(context, entries, 1, 2, error) || !context_supervise(context, error) ||
        !context_open_course(context, error)) {
        return false;
    }

    const Exercise *exercise = course_find_exercise(context->course, context->operands[0], error);
    const Problem *problem = NULL;
    context->no_memcheck = true;
    if (exercise == NULL || !find_problem(context, exercise, staff, &problem, error) ||
        !context_read_submission(context, folder, error) || !context_find_tools(context, error)) {
        return false;
    }

    g_autoptr(Workspace) workspace =
        workspace_new(context->tools, context->course, context->submission, error);
    g_autoptr(GBytes) program =
        workspace != NULL ? debug_build(workspace, exercise, problem, error) : NULL;
    g_autofree char *path =
        output != NULL ? g_strdup(output) : g_strconcat("debug-", exercise->name, NULL);
    return program != NULL && save_program(program, path, error) &&
           print_commands(path, exercise, error);
}
