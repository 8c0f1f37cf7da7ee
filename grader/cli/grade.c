#include "base/text.h"
#include "class/store.h"
#include "cli/commands.h"
#include "cli/outputs.h"
#include "kinds/maps.h"

typedef struct {
    char **only;
    char **scenarios;
    char **formats;
    char *output;
    char *counterexamples;
    char *min_score;
    gboolean staff;
    gboolean reuse;
} Options;

static int exit_status(const Result *result, Amount gate) {
    FOR_EACH (ExerciseResult, exercise, result->exercises) {
        if (exercise->status == STATUS_ERROR) {
            return EXIT_OUR_FAULT;
        }
    }

    double needed = gate.value * (gate.is_percentage ? result_max_score(result) : 100);
    return 100.0 * result_score(result) >= needed ? EXIT_FULL_MARKS : EXIT_BELOW;
}

static bool read_only(char **options, GPtrArray *only, Grading *grading, GError **error) {
    if (options == NULL) {
        return true;
    }

    g_autofree char *joined = g_strjoinv(",", options);
    g_auto(GStrv) names = g_strsplit(joined, ",", -1);
    for (char **name = names; *name != NULL; name++) {
        if (text_same_name(*name, QUIZ_NAME)) {
            g_ptr_array_add(only, QUIZ_NAME);
            continue;
        }

        const Exercise *exercise = course_find_exercise(grading->course, *name, error);
        if (exercise == NULL) {
            return false;
        }
        g_ptr_array_add(only, (char *)exercise->name);
    }

    grading->only = only;
    return only->len > 0 || fail_input(error, "--only needs an exercise");
}

static bool read_scenarios(Context *context, char **names, GPtrArray *chosen, GError **error) {
    for (char **name = names; name != NULL && *name != NULL; name++) {
        const Scenario *scenario = context_find_scenario(context, *name, 0, error);
        if (scenario == NULL) {
            return false;
        }
        g_ptr_array_add(chosen, (Scenario *)scenario);
        context->grading.scenarios = chosen;
    }

    return scenarios_check(context->course, chosen->len > 0 ? chosen : context->course->scenarios,
                           NULL, error);
}

static bool grade(Context *context, const Options *options, GError **error) {
    Amount gate = {100, true};
    g_autoptr(GPtrArray) outputs = outputs_plan(options->formats, options->output, error);
    g_autoptr(GPtrArray) only = g_ptr_array_new();
    g_autoptr(GPtrArray) scenarios = g_ptr_array_new();
    if (outputs == NULL || !context_open_course(context, error) ||
        !option_read_amount("--min-score", options->min_score, &gate, error) ||
        !read_only(options->only, only, &context->grading, error) ||
        !read_scenarios(context, options->scenarios, scenarios, error) ||
        !context_read_submission(context, context->operands[0], error) ||
        !context_find_tools(context, error)) {
        return false;
    }

    context->grading.staff = options->staff;
    context->grading.marks_mended = options->staff;
    context->grading.replays = outputs_need_replays(outputs);
    context->grading.progress = cli_show_progress;
    if (options->reuse) {
        context_reuse_results(context);
    }
    g_autoptr(Result) result = grade_submission(&context->grading, context->submission, error);
    if (result == NULL) {
        return false;
    }

    texts_add_all(result->warnings, context->warnings);
    context->status = exit_status(result, gate);
    bool saved = options->counterexamples == NULL ||
                 outputs_save_counterexamples(options->counterexamples, result, error);
    return outputs_write(outputs, result, saved ? error : NULL) && saved;
}

/* STUDENT/files in a folder of results is graded as its class was. */
static void recall_assignment(Context *context) {
    g_autofree char *folder =
        g_canonicalize_filename(context->operands[0] != NULL ? context->operands[0] : ".", NULL);
    g_autofree char *results = g_canonicalize_filename("../..", folder);

    if (context->assignment == NULL && g_str_has_suffix(folder, "/files")) {
        context->assignment = store_setting(results, "assignment");
        g_ptr_array_add(context->option_texts, context->assignment);
    }
}

bool command_grade(Context *context, GError **error) {
    Options options = {0};
    g_autofree char *formats = format_list();
    g_autofree char *format_help = g_strconcat(formats, "; may repeat", NULL);
    const GOptionEntry entries[] = {
        OPTION_COURSE(context),
        OPTION_ASSIGNMENT(context),
        OPTION_LIST("only", &options.only, "EXERCISE", "Grade only this, or the quiz; may repeat"),
        OPTION_LIST("scenario", &options.scenarios, "FILE",
                    "Run only this scenario, a file or a name; may repeat"),
        OPTION_LIST("format", &options.formats, "FORMAT[=FILE]", format_help),
        OPTION_TEXT("output", &options.output, "FILE", "Where the format without a file goes"),
        OPTION_TEXT("counterexamples", &options.counterexamples, "DIR",
                    "Save each smallest failing case there, as a scenario"),
        OPTION_TEXT("min-score", &options.min_score, "N[%]", "Exit with 0 from this score up"),
        OPTION_JOBS(context, "Exercises to grade at once"),
        OPTION_NO_MEMCHECK(context),
        OPTION_NO_EXPLAIN(context),
        OPTION_FLAG("reuse", &options.reuse, "Do not run again an exercise that has not changed"),
        OPTION_FLAG("staff", &options.staff, "Show hidden scenarios and the quiz key"),
        OPTION_UNCONFINED(context),
        G_OPTION_ENTRY_NULL};

    if (!context_parse(context, entries, 0, 1, error)) {
        return false;
    }

    recall_assignment(context);
    return context_supervise(context, error) && grade(context, &options, error);
}
