#include "cli/commands.h"
#include "kinds/maps.h"

static bool show(Context *context, const Exercise *search, int steps, GError **error) {
    const Scenario *scenario = context_find_scenario(context, context->operands[0], 2, error);
    Viewing viewing = {&context->grading, context->submission, search, scenario,
                       cli_wants_colour()};
    char *text = scenario != NULL ? maps_of(search)->show(viewing, steps, error) : NULL;
    return text != NULL && cli_print_owned(text, error);
}

bool command_show(Context *context, GError **error) {
    char *name = NULL;
    int steps = G_MAXINT;
    const GOptionEntry entries[] = {
        OPTION_TEXT("search", &name, "SEARCH",
                    "The search to run (default: the last with estimates)"),
        OPTION_NUMBER("step", &steps, "Draw the run as it stood after this many visits"),
        OPTION_COURSE(context), OPTION_UNCONFINED(context), G_OPTION_ENTRY_NULL};

    if (!context_parse(context, entries, 1, 2, error)) {
        return false;
    }
    if (steps < 0) {
        return fail_input(error, "--step takes a number of visits");
    }
    if (!context_supervise(context, error) || !context_open_course(context, error)) {
        return false;
    }

    const Exercise *search = context_find_search(context, name, error);
    const char *folder = context->operands[1];
    context->no_memcheck = true;
    return search != NULL && context_find_tools(context, error) &&
           (folder == NULL || context_read_submission(context, folder, error)) &&
           show(context, search, steps, error);
}
