#include "cli/context.h"

#include "base/file.h"
#include "base/text.h"
#include "cli/terminal.h"
#include "course/course_folder.h"
#include "course/scenario_file.h"
#include "course/scenario_formats.h"
#include "grade/reuse.h"
#include "kinds/maps.h"
#include "model/lessons.h"
#include "run/machine.h"
#include "run/supervisor.h"
#include "submission/folder.h"

#include <signal.h>
#include <string.h>

/* An editor may save in several steps, so a change counts once it has stood this long. */
enum { SETTLE_MICROSECONDS = 60000 };

void context_begin(Context *context, const Command *command, char **arguments) {
    *context = (Context){.command = command,
                         .arguments = arguments,
                         .option_texts = texts_new(),
                         .option_lists = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev),
                         .grading.jobs = machine_cores(),
                         .loaded = scenarios_new(),
                         .warnings = texts_new()};
}

void context_clear(Context *context) {
    g_strfreev(context->operands);
    g_ptr_array_unref(context->option_texts);
    g_ptr_array_unref(context->option_lists);
    g_ptr_array_unref(context->loaded);
    g_ptr_array_unref(context->warnings);
    g_clear_pointer(&context->submission, submission_free);
    g_clear_pointer(&context->tools, toolchain_free);
    g_clear_pointer(&context->unpacker, unpacker_free);
    g_clear_pointer(&context->course, course_free);
    g_clear_pointer(&context->sandbox, sandbox_free);
    g_free(context->scratch);
}

static void keep_values(Context *context, const GOptionEntry *options) {
    for (const GOptionEntry *option = options; option->long_name != NULL; option++) {
        if (option->arg == G_OPTION_ARG_FILENAME) {
            g_ptr_array_add(context->option_texts, *(char **)option->arg_data);
        } else if (option->arg == G_OPTION_ARG_FILENAME_ARRAY) {
            g_ptr_array_add(context->option_lists, *(char ***)option->arg_data);
        }
    }
}

bool context_parse(Context *context, const GOptionEntry *options, int least, int most,
                   GError **error) {
    const Command *command = context->command;
    g_autofree char *program = g_strconcat("pathgrade ", command->name, NULL);
    g_set_prgname(program);

    const GOptionEntry rest[] = {
        OPTION_LIST(G_OPTION_REMAINING, &context->operands, command->operands, NULL),
        G_OPTION_ENTRY_NULL};
    g_autoptr(GOptionContext) parser = g_option_context_new(NULL);
    g_option_context_set_summary(parser, command->summary);
    g_option_context_add_main_entries(parser, options, NULL);
    g_option_context_add_main_entries(parser, rest, NULL);

    g_auto(GStrv) copy = g_strdupv(context->arguments);
    g_autoptr(GError) cause = NULL;
    if (!g_option_context_parse_strv(parser, &copy, &cause)) {
        return fail_input(error, "%s. See: %s --help", cause->message, program);
    }
    keep_values(context, options);

    if (context->operands == NULL) {
        context->operands = g_new0(char *, 1);
    }
    int count = (int)g_strv_length(context->operands);
    return (count >= least && count <= most) ||
           fail_input(error, "usage: %s [OPTION...] %s", program, command->operands);
}

bool context_supervise(Context *context, GError **error) {
    Supervision supervision;
    context->sandbox = toolchain_probe_sandbox(error);
    if (context->sandbox == NULL || !supervisor_fork(context->sandbox, &supervision, error)) {
        return false;
    }

    context->scratch = supervision.scratch;
    if (context->scratch != NULL) {
        context->unpacker = unpacker_new(context->sandbox, context->scratch, error);
        return context->unpacker != NULL;
    }

    if (supervision.interrupted != 0) {
        /* Dying of the signal tells a calling shell to stop too. */
        (void)signal(supervision.interrupted, SIG_DFL);
        (void)raise(supervision.interrupted);
        exit(EXIT_OUR_FAULT);
    }
    exit(supervision.status);
}

bool context_open_course(Context *context, GError **error) {
    context->grading.course = context->course = course_open(context->course_folder, error);
    if (context->course == NULL) {
        return false;
    }

    if (context->assignment != NULL) {
        const Assignment *assignment =
            course_find_assignment(context->course, context->assignment, error);
        if (assignment == NULL) {
            return false;
        }
        course_narrow(context->course, assignment);
    }

    g_autofree char *settings = course_settings_path(context->course->folder, NULL);
    return lessons_check_prices(context->course, settings, error);
}

bool context_find_tools(Context *context, GError **error) {
    context->grading.tools = context->tools =
        toolchain_find(context->sandbox, context->scratch, !context->no_memcheck, error);
    return context->tools != NULL;
}

void context_reuse_results(Context *context) {
    char *folder = g_build_filename(g_get_user_cache_dir(), "pathgrade", NULL);
    g_ptr_array_add(context->option_texts, folder);
    context->grading.keep_in = folder;

    char *digest = grading_digest(&context->grading, NULL);
    g_ptr_array_add(context->option_texts, digest);
    context->grading.digest = digest;
}

static Submission *read_submission(const Context *context, GPtrArray *notes, GError **error) {
    const Course *course = context->course;
    if (context->named_folder != NULL &&
        g_file_test(context->named_folder, G_FILE_TEST_IS_REGULAR)) {
        return submission_from_archive(course, context->unpacker, context->named_folder, notes,
                                       error);
    }
    if (context->named_folder != NULL) {
        return submission_find(course, context->unpacker, context->named_folder, notes, error);
    }

    g_autofree char *here = submission_usual_folder(course, ".");
    if (folder_holds_submission(course, here)) {
        return submission_read(course, here, error);
    }
    if (!path_is_inside(".", course->folder)) {
        return fail_input(error, "this folder holds no exercise. Name the submission's folder");
    }

    g_autofree char *stubs = g_build_filename(course->folder, "exercises", NULL);
    return submission_read(course, stubs, error);
}

bool context_read_submission(Context *context, const char *folder, GError **error) {
    context->named_folder = folder;
    context->submission = read_submission(context, context->warnings, error);
    if (context->submission == NULL) {
        return false;
    }

    bool allowed = context->runs_no_code ||
                   confinement_check(context->sandbox, context->course, context->submission->folder,
                                     context->unconfined, context->warnings, error);
    cli_warn(context->warnings);
    return allowed;
}

GPtrArray *context_reread_submission(Context *context, GError **error) {
    g_autoptr(GPtrArray) notes = texts_new();
    g_autoptr(Submission) first = read_submission(context, notes, error);
    if (first == NULL) {
        return NULL;
    }

    g_autoptr(GPtrArray) changed =
        submission_differences(context->course, context->submission, first);
    if (changed->len == 0) {
        return g_ptr_array_new();
    }

    g_usleep(SETTLE_MICROSECONDS);
    g_autoptr(Submission) second = read_submission(context, notes, NULL);
    g_autoptr(GPtrArray) unsettled =
        second != NULL ? submission_differences(context->course, first, second) : NULL;
    if (unsettled == NULL || unsettled->len > 0) {
        return g_ptr_array_new();
    }

    submission_free(context->submission);
    context->submission = g_steal_pointer(&second);
    return g_steal_pointer(&changed);
}

const Exercise *context_find_search(const Context *context, const char *name, GError **error) {
    g_autoptr(GPtrArray) searches = course_searches(context->course);
    if (searches->len == 0) {
        return fail_input(error, "this course has no search");
    }
    if (name == NULL) {
        return course_main_search(context->course);
    }
    return exercises_choose(searches, name, "there is no search", error);
}

const Scenario *context_find_scenario(Context *context, const char *name, int sample,
                                      GError **error) {
    if (g_file_test(name, G_FILE_TEST_EXISTS) && !g_file_test(name, G_FILE_TEST_IS_DIR)) {
        Scenario *scenario = scenario_path_is_benchmark(name)
                                 ? scenario_load_benchmark(name, sample, error)
                                 : scenario_load(name, context->course->known, error);
        if (scenario != NULL) {
            g_ptr_array_add(context->loaded, scenario);
        }
        return scenario;
    }

    g_autoptr(GPtrArray) names = g_ptr_array_new();
    FOR_EACH (Scenario, scenario, context->course->scenarios) {
        if (text_same_name(name, scenario->name)) {
            return scenario;
        }
        if (!scenario->hidden) {
            g_ptr_array_add(names, scenario->name);
        }
    }

    g_ptr_array_add(names, NULL);
    g_autofree char *suggestion = text_suggestion(name, (const char *const *)names->pdata);
    return fail_input(error, "%s is neither a file nor a scenario of the course. %s", name,
                      suggestion);
}

bool option_read_amount(const char *option, const char *text, Amount *amount, GError **error) {
    if (text == NULL) {
        return true;
    }

    amount->is_percentage = g_str_has_suffix(text, "%");
    g_autofree char *number = g_strndup(text, strlen(text) - amount->is_percentage);
    return (text_to_number(number, &amount->value) && amount->value >= 0) ||
           fail_input(error, "%s takes points, as in 80, or a share, as in 80%%", option);
}
