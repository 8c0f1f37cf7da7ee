#include "pipeline/grade.h"

#include "base/each.h"
#include "base/text.h"
#include "cli/cli.h"
#include "cli/outputs.h"
#include "course/course_folder.h"
#include "pipeline/verify.h"

#include <unistd.h>

typedef struct {
    char **operands;
    char *course;
    char **only;
    char **scenarios;
    char **formats;
    char *output;
    char *counterexamples;
    char *min_score;
    int jobs;
    gboolean no_memcheck;
    gboolean staff;
    gboolean unconfined;
} Options;

static void options_clear(Options *options) {
    g_strfreev(options->operands);
    g_free(options->course);
    g_strfreev(options->only);
    g_strfreev(options->scenarios);
    g_strfreev(options->formats);
    g_free(options->output);
    g_free(options->counterexamples);
    g_free(options->min_score);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)

static int exit_status(const Result *result, Amount gate) {
    FOR_EACH (ExerciseResult, exercise, result->exercises) {
        if (exercise->status == STATUS_ERROR) {
            return EXIT_OUR_FAULT;
        }
    }
    double needed = gate.value * (gate.is_percentage ? result_max_score(result) : 100);
    return 100.0 * result_score(result) >= needed ? EXIT_FULL_MARKS : EXIT_BELOW;
}

static bool read_only(char **options, Grading *grading, GError **error) {
    g_autofree char *joined = options != NULL ? g_strjoinv(",", options) : g_strdup("");
    g_auto(GStrv) names = g_strsplit(joined, ",", -1);
    for (char **name = names; *name != NULL; name++) {
        if (text_same_name(*name, "quiz")) {
            grading->only |= ONLY_QUIZ;
            continue;
        }
        const Exercise *exercise = course_find_exercise(grading->course, *name, error);
        if (exercise == NULL) {
            return false;
        }
        grading->only |= BIT(exercise->id);
    }
    return options == NULL || grading->only != 0 || fail_input(error, "--only needs an exercise");
}

static bool read_scenarios(char **names, GPtrArray *chosen, GPtrArray *loaded, Grading *grading,
                           GError **error) {
    for (char **name = names; name != NULL && *name != NULL; name++) {
        const Scenario *scenario = cli_find_scenario(*name, 0, grading->course, loaded, error);
        if (scenario == NULL) {
            return false;
        }
        g_ptr_array_add(chosen, (Scenario *)scenario);
        grading->scenarios = chosen;
    }
    return true;
}

static void show_progress(int done, int total) {
    if (done < total) {
        (void)fprintf(stderr, "\rgrading [%-*.*s] %d of %d", total, done, "###########", done,
                      total);
    } else {
        (void)fprintf(stderr, "\r%40s\r", "");
    }
}

static int grade(const Sandbox *sandbox, const char *scratch, void *data, GError **error) {
    const Options *options = data;
    Amount gate = {100, true};
    g_autoptr(GPtrArray) outputs = outputs_plan(options->formats, options->output, error);
    g_autoptr(Course) course = outputs != NULL ? course_open(options->course, error) : NULL;
    g_autoptr(GPtrArray) loaded = scenarios_new();
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(Submission) submission = NULL;
    g_autoptr(Toolchain) tools = NULL;

    Grading grading = {.course = course,
                       .staff = options->staff,
                       .jobs = CLAMP(options->jobs, 1, EXERCISE_COUNT),
                       .progress = isatty(STDERR_FILENO) ? show_progress : NULL};
    if (course == NULL || !cli_read_amount("--min-score", options->min_score, &gate, error) ||
        !read_only(options->only, &grading, error) ||
        !read_scenarios(options->scenarios, chosen, loaded, &grading, error) ||
        !verify_pinned_orders(grading.scenarios != NULL ? grading.scenarios : course->scenarios,
                              error) ||
        (submission = cli_read_submission(options->operands[0], course, warnings, error)) == NULL) {
        return EXIT_OUR_FAULT;
    }
    if (!confinement_check(sandbox, course, submission->folder, options->unconfined, warnings,
                           error) ||
        (tools = toolchain_find(sandbox, scratch, !options->no_memcheck, error)) == NULL) {
        return EXIT_OUR_FAULT;
    }
    grading.tools = tools;
    grading.films = outputs_need_films(outputs);
    g_autoptr(Result) result = grade_submission(&grading, submission, error);
    if (result == NULL) {
        return EXIT_OUR_FAULT;
    }
    FOR_EACH (char, warning, warnings) {
        g_ptr_array_add(result->warnings, g_strdup(warning));
    }
    cli_warn(warnings);
    bool saved = options->counterexamples == NULL ||
                 outputs_save_counterexamples(options->counterexamples, result, error);
    outputs_write(outputs, result, saved ? error : NULL);
    return exit_status(result, gate);
}

int command_grade(const Command *command, char **arguments, GError **error) {
    g_auto(Options) options = {.jobs = cli_core_count()};
    const GOptionEntry entries[] = {
        OPTION_COURSE(&options.course),
        OPTION_LIST("only", &options.only, "EXERCISE", "Grade only this, or the quiz; may repeat"),
        OPTION_LIST("scenario", &options.scenarios, "FILE",
                    "Run only this scenario, a file or a name; may repeat"),
        OPTION_LIST("format", &options.formats, "FORMAT[=FILE]",
                    "text, json, html, github, junit, tap, markdown or gradescope; may repeat"),
        OPTION_TEXT("output", &options.output, "FILE", "Where the format without a file goes"),
        OPTION_TEXT("counterexamples", &options.counterexamples, "DIR",
                    "Save each smallest failing case there, as a scenario"),
        OPTION_TEXT("min-score", &options.min_score, "N[%]", "Exit with 0 from this score up"),
        OPTION_JOBS(&options.jobs, "Exercises to grade at once"),
        OPTION_FLAG("no-memcheck", &options.no_memcheck, "Skip valgrind, for a provisional score"),
        OPTION_FLAG("staff", &options.staff, "Show hidden scenarios and the quiz key"),
        OPTION_FLAG("unconfined", &options.unconfined, "Go on even if files cannot be confined"),
        G_OPTION_ENTRY_NULL};
    options.operands = cli_parse(command, arguments, entries, 0, 1, error);
    return options.operands != NULL ? cli_supervised(grade, &options, error) : EXIT_BAD_INPUT;
}
