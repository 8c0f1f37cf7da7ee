#include "cli/setting.h"
#include "pipeline/solver.h"
#include "report/formats.h"

typedef struct {
    Setting *setting;
    const char *search;
    int steps;
} Options;

static int show(const Sandbox *sandbox, const char *scratch, void *data, GError **error) {
    const Options *options = data;
    Setting *setting = options->setting;
    const Scenario *scenario = NULL;
    ExerciseId search = SEARCH_ASTAR;
    if (!cli_read_search(options->search, &search, error) ||
        !setting_open(setting, sandbox, scratch, false, error) ||
        (setting->operands[1] != NULL &&
         !setting_read_submission(setting, setting->operands[1], error)) ||
        (scenario = cli_find_scenario(setting->operands[0], 2, setting->course, setting->loaded,
                                      error)) == NULL) {
        return EXIT_OUR_FAULT;
    }
    Problem *problem = g_ptr_array_index(scenario->problems, scenario->problems->len / 2);
    g_autoptr(Solver) solver = solver_new(&setting->grading, setting->submission, error);
    g_autoptr(Film) film =
        solver != NULL ? solver_film(solver, search, scenario, problem, error) : NULL;
    if (film == NULL) {
        return EXIT_OUR_FAULT;
    }
    g_autofree char *text = render_film(
        film, setting->submission != NULL ? setting->submission->folder : "the reference",
        options->steps, cli_wants_colour(stdout));
    cli_print(text, error);
    return 0;
}

int command_show(const Command *command, char **arguments, GError **error) {
    g_auto(Setting) setting = {0};
    g_autofree char *search = NULL;
    int steps = G_MAXINT;
    const GOptionEntry entries[] = {
        OPTION_TEXT("search", &search, "SEARCH", "The search to run (default: astar)"),
        OPTION_NUMBER("step", &steps, "Draw the run as it stood after this many visits"),
        SETTING_OPTIONS(setting), G_OPTION_ENTRY_NULL};
    setting.operands = cli_parse(command, arguments, entries, 1, 2, error);
    return setting.operands != NULL &&
                   (steps >= 0 || fail_input(error, "--step takes a number of visits"))
               ? cli_supervised(show, &(Options){&setting, search, steps}, error)
               : EXIT_BAD_INPUT;
}
