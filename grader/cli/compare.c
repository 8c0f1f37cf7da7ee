#include "base/text.h"
#include "cli/commands.h"
#include "kinds/maps.h"

static bool compare(Context *context, int sample, bool as_json, GError **error) {
    const Scenario *scenario = context_find_scenario(context, context->operands[0], sample, error);
    const Exercise *search = scenario != NULL ? context_find_search(context, NULL, error) : NULL;
    if (search == NULL) {
        return false;
    }

    context->grading.progress = cli_show_progress;
    Viewing viewing = {&context->grading, context->submission, search, scenario,
                       cli_wants_colour()};
    char *text = maps_of(search)->compare(viewing, as_json, error);
    return text != NULL && cli_print_owned(text, error);
}

bool command_compare(Context *context, GError **error) {
    char *format = NULL;
    int sample = 0;
    const GOptionEntry entries[] = {
        OPTION_TEXT("format", &format, "FORMAT", "text or json"),
        OPTION_NUMBER("sample", &sample,
                      "Take only this many of a .scen file's queries, evenly spread"),
        OPTION_COURSE(context), OPTION_UNCONFINED(context), G_OPTION_ENTRY_NULL};
    if (!context_parse(context, entries, 1, 2, error)) {
        return false;
    }

    bool as_json = format != NULL && text_same_name(format, "json");
    if (sample < 0) {
        return fail_input(error, "--sample takes a number of queries");
    }
    if (format != NULL && !as_json && !text_same_name(format, "text")) {
        return fail_input(error, "--format is text or json");
    }

    const char *folder = context->operands[1];
    context->no_memcheck = true;
    return context_supervise(context, error) && context_open_course(context, error) &&
           context_find_tools(context, error) &&
           (folder == NULL || context_read_submission(context, folder, error)) &&
           compare(context, sample, as_json, error);
}
