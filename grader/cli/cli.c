#include "cli/cli.h"

#include "base/each.h"
#include "base/file.h"
#include "base/text.h"
#include "course/scenario_file.h"
#include "intake/folder.h"
#include "run/toolchain.h"
#include "sandbox/supervisor.h"

#include <errno.h>
#include <sched.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

char **cli_parse(const Command *command, char **arguments, const GOptionEntry *options, int least,
                 int most, GError **error) {
    g_autofree char *program = g_strconcat("pathgrade ", command->name, NULL);
    g_set_prgname(program);
    g_auto(GStrv) operands = NULL;
    const GOptionEntry rest[] = {
        OPTION_LIST(G_OPTION_REMAINING, &operands, command->operands, NULL), G_OPTION_ENTRY_NULL};
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_summary(context, command->summary);
    g_option_context_add_main_entries(context, options, NULL);
    g_option_context_add_main_entries(context, rest, NULL);
    g_auto(GStrv) copy = g_strdupv(arguments);
    g_autoptr(GError) cause = NULL;
    if (!g_option_context_parse_strv(context, &copy, &cause)) {
        error_set(error, ERROR_INPUT, "%s. See: %s --help", cause->message, program);
        return NULL;
    }
    int count = operands != NULL ? (int)g_strv_length(operands) : 0;
    if (count < least || count > most) {
        error_set(error, ERROR_INPUT, "usage: %s [OPTION...] %s", program, command->operands);
        return NULL;
    }
    return operands != NULL ? g_steal_pointer(&operands) : g_new0(char *, 1);
}

bool cli_read_amount(const char *option, const char *text, Amount *amount, GError **error) {
    if (text == NULL) {
        return true;
    }
    amount->is_percentage = g_str_has_suffix(text, "%");
    g_autofree char *number = g_strndup(text, strlen(text) - amount->is_percentage);
    return (text_to_number(number, &amount->value) && amount->value >= 0) ||
           fail_input(error, "%s takes points, as in 80, or a share, as in 80%%", option);
}

bool cli_print(const char *text, GError **error) {
    /* A reader that has seen enough, such as head, is no failure. */
    return (fputs(text, stdout) >= 0 && fflush(stdout) == 0) || errno == EPIPE ||
           fail_system(error, "cannot write the output: %s", g_strerror(errno));
}

bool cli_wants_colour(FILE *stream) {
    const char *refused = g_getenv("NO_COLOR");
    return isatty(fileno(stream)) && (refused == NULL || refused[0] == '\0') &&
           g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

int cli_core_count(void) {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed)
                                                               : (int)g_get_num_processors();
}

int cli_supervised(Work *work, void *data, GError **error) {
    g_autoptr(Sandbox) sandbox = toolchain_probe_sandbox();
    Supervision supervision;
    if (!supervisor_fork(sandbox, &supervision, error)) {
        return EXIT_OUR_FAULT;
    }
    g_autofree char *scratch = supervision.scratch;
    if (scratch != NULL) {
        return work(sandbox, scratch, data, error);
    }
    if (supervision.interrupted != 0) {
        /* Dying of the signal tells a calling shell to stop too. */
        (void)signal(supervision.interrupted, SIG_DFL);
        (void)raise(supervision.interrupted);
        return EXIT_OUR_FAULT;
    }
    return supervision.status;
}

Submission *cli_read_submission(const char *folder, const Course *course, GPtrArray *warnings,
                                GError **error) {
    g_autofree char *stubs = g_build_filename(course->folder, "exercises", NULL);
    if (folder != NULL && g_file_test(folder, G_FILE_TEST_IS_REGULAR)) {
        error_set(error, ERROR_INPUT,
                  "%s is a file, and a submission is a folder. For one exercise, use --only",
                  folder);
        return NULL;
    }
    if (folder == NULL && !folder_holds_submission(".") && !folder_holds_submission("exercises") &&
        !path_is_inside(".", course->folder)) {
        error_set(error, ERROR_INPUT,
                  "this folder holds no exercise. Name the submission's folder");
        return NULL;
    }
    bool here = folder_holds_submission(".") || folder_holds_submission("exercises");
    return folder != NULL ? submission_search(folder, warnings, error)
                          : submission_read(here ? "." : stubs, error);
}

void cli_warn(const GPtrArray *warnings) {
    FOR_EACH (char, warning, warnings) {
        (void)fprintf(stderr, "pathgrade: warning: %s\n", warning);
    }
}

bool cli_read_search(const char *name, ExerciseId *search, GError **error) {
    for (ExerciseId id = 0; name != NULL && id < SEARCH_COUNT; id++) {
        if (text_same_name(name, SEARCH_NAMES[id])) {
            *search = id;
            return true;
        }
    }
    g_autofree char *suggestion = name != NULL ? text_suggestion(name, SEARCH_NAMES) : NULL;
    return name == NULL || fail_input(error, "there is no search \"%s\". %s", name, suggestion);
}

const Scenario *cli_find_scenario(const char *name, int sample, const Course *course,
                                  GPtrArray *loaded, GError **error) {
    if (g_file_test(name, G_FILE_TEST_EXISTS) && !g_file_test(name, G_FILE_TEST_IS_DIR)) {
        Scenario *scenario = scenario_path_is_benchmark(name)
                                 ? scenario_load_benchmark(name, sample, error)
                                 : scenario_load(name, error);
        if (scenario != NULL) {
            g_ptr_array_add(loaded, scenario);
        }
        return scenario;
    }
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    FOR_EACH (Scenario, scenario, course->scenarios) {
        if (text_same_name(name, scenario->name)) {
            return scenario;
        }
        if (!scenario->hidden) {
            g_ptr_array_add(names, scenario->name);
        }
    }
    g_ptr_array_add(names, NULL);
    g_autofree char *suggestion = text_suggestion(name, (const char *const *)names->pdata);
    error_set(error, ERROR_INPUT, "%s is neither a file nor a scenario of the course. %s", name,
              suggestion);
    return NULL;
}
