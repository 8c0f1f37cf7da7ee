#include "pipeline/compare.h"

#include "base/text.h"
#include "cli/setting.h"
#include "report/formats.h"

#include <unistd.h>

typedef struct {
    Setting *setting;
    char *format;
    int sample;
} Options;

static void show_progress(int done, int total) {
    (void)fprintf(stderr, done < total ? "\r%d of %d queries" : "\r                          \r",
                  done, total);
}

static int compare(const Sandbox *sandbox, const char *scratch, void *data, GError **error) {
    const Options *options = data;
    Setting *setting = options->setting;
    const Scenario *scenario = NULL;
    Comparison comparison;
    if (!setting_open(setting, sandbox, scratch, false, error) ||
        (setting->operands[1] != NULL &&
         !setting_read_submission(setting, setting->operands[1], error)) ||
        (scenario = cli_find_scenario(setting->operands[0], options->sample, setting->course,
                                      setting->loaded, error)) == NULL) {
        return EXIT_OUR_FAULT;
    }
    setting->grading.progress = isatty(STDERR_FILENO) ? show_progress : NULL;
    if (!compare_searches(&setting->grading, setting->submission, scenario, &comparison, error)) {
        return EXIT_OUR_FAULT;
    }
    g_autofree char *text = options->format != NULL && text_same_name(options->format, "json")
                                ? render_comparison_json(&comparison)
                                : render_comparison(&comparison, cli_wants_colour(stdout));
    cli_print(text, error);
    return 0;
}

int command_compare(const Command *command, char **arguments, GError **error) {
    g_auto(Setting) setting = {0};
    g_autofree char *format = NULL;
    int sample = 0;
    const GOptionEntry entries[] = {
        OPTION_TEXT("format", &format, "FORMAT", "text or json"),
        OPTION_NUMBER("sample", &sample,
                      "Take only this many of a .scen file's queries, evenly spread"),
        SETTING_OPTIONS(setting), G_OPTION_ENTRY_NULL};
    setting.operands = cli_parse(command, arguments, entries, 1, 2, error);
    bool understood =
        setting.operands != NULL &&
        (sample >= 0 || fail_input(error, "--sample takes a number of queries")) &&
        (format == NULL || text_same_name(format, "text") || text_same_name(format, "json") ||
         fail_input(error, "--format is text or json"));
    return understood ? cli_supervised(compare, &(Options){&setting, format, sample}, error)
                      : EXIT_BAD_INPUT;
}
