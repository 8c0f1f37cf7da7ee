#include "pipeline/batch.h"

#include "base/each.h"
#include "base/file.h"
#include "base/moment.h"
#include "base/text.h"
#include "cli/cli.h"
#include "course/course_folder.h"
#include "intake/download.h"
#include "pipeline/verify.h"

#include <unistd.h>

enum { MOST_JOBS = 1024, BAR_COLUMNS = 30 };

typedef struct {
    char **operands;
    char *course;
    char *out;
    char *due;
    char *late_penalty;
    char *overrides;
    char *gradebook;
    char *column;
    char *roster;
    char *missing;
    int jobs;
    gboolean no_memcheck;
    gboolean unconfined;
} Options;

static void options_clear(Options *options) {
    char *texts[] = {options->course,       options->out,       options->due,
                     options->late_penalty, options->overrides, options->gradebook,
                     options->column,       options->roster,    options->missing};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_free(texts[i]);
    }
    g_strfreev(options->operands);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)

static bool check_options(const Options *options, GError **error) {
    const char *input = options->operands[0];
    if (options->out == NULL || options->out[0] == '\0') {
        return fail_input(error, "batch needs --out DIR, the folder for the results");
    }
    if (options->jobs < 1 || options->jobs > MOST_JOBS) {
        return fail_input(error, "--jobs must be from 1 to %d", MOST_JOBS);
    }
    if (options->gradebook == NULL &&
        (options->column != NULL || options->roster != NULL || options->missing != NULL)) {
        return fail_input(error, "--column, --roster and --missing need --gradebook");
    }
    if (options->missing != NULL && !text_same_name(options->missing, "blank") &&
        !text_same_name(options->missing, "zero")) {
        return fail_input(error, "--missing is blank or zero");
    }
    g_autofree char *filled = g_build_filename(options->out, "gradebook.csv", NULL);
    if (options->gradebook != NULL && path_is_inside(options->gradebook, filled)) {
        return fail_input(
            error, "--gradebook names the file that this run writes. Give the LMS's own export");
    }
    return (!path_is_inside(options->out, input) && !path_is_inside(input, options->out)) ||
           fail_input(error, "the results and the input must not lie one inside the other");
}

static bool read_deadline(const Options *options, int max_score, Deadline *deadline,
                          GError **error) {
    Amount penalty = {0, false};
    if (options->due != NULL && !moment_parse(options->due, &deadline->due)) {
        return fail_input(error,
                          "--due takes a date with the year first, such as \"2026-04-26 23:59\"");
    }
    bool read = cli_read_amount("--late-penalty", options->late_penalty, &penalty, error);
    deadline->penalty = penalty.is_percentage ? penalty.value * max_score / 100 : penalty.value;
    return read;
}

/* Everything that can be wrong with the sheets is found before the first student is graded. */
static bool read_sheets(const Options *options, const Grading *grading, Gradebook **gradebook,
                        Sheet **roster, GError **error) {
    if (options->gradebook == NULL) {
        return true;
    }
    if (grading->tools->valgrind == NULL ||
        (grading->course->questions->len > 0 && !grading->course->has_key)) {
        return fail_input(error, "without memcheck or the quiz key the scores are provisional, and "
                                 "do not go into a gradebook");
    }
    Sheet *sheet = sheet_load(options->gradebook, error);
    return sheet != NULL && (*gradebook = gradebook_read(sheet, options->column, error)) != NULL &&
           (options->roster == NULL || (*roster = sheet_load(options->roster, error)) != NULL);
}

static void show_progress(int done, int total, int seconds_left) {
    g_autofree char *bar = g_strnfill((gsize)(BAR_COLUMNS * done / total), '#');
    g_autofree char *left =
        seconds_left < 0 ? g_strdup("")
                         : g_strdup_printf(", %d:%02d left", seconds_left / 60, seconds_left % 60);
    if (done < total) {
        (void)fprintf(stderr, "\r[%-*s] %d of %d%-16s", BAR_COLUMNS, bar, done, total, left);
    } else {
        (void)fprintf(stderr, "\r%72s\r", "");
    }
}

static int finish(const Options *options, const BatchOutcome *outcome, GError **error) {
    g_autofree char *out = text_safe_line(options->out);
    g_autofree char *text = g_strdup_printf(
        "%s\nIn %s: grades.csv, summary.txt, summary.html, %sand a folder for each student.\n",
        outcome->summary, out, options->gradebook != NULL ? "gradebook.csv to upload, " : "");
    cli_print(text, error);
    if (outcome->errors > 0) {
        return EXIT_OUR_FAULT;
    }
    return outcome->unreadable > 0 ? EXIT_BELOW : 0;
}

static int grade_class(const Options *options, Batch batch, const char *scratch, GError **error) {
    g_autofree char *spool = g_build_filename(scratch, "download", NULL);
    g_autoptr(Gradebook) gradebook = NULL;
    g_autoptr(Sheet) roster = NULL;
    if (!read_deadline(options, grading_max_score(&batch.grading), &batch.deadline, error) ||
        !read_sheets(options, &batch.grading, &gradebook, &roster, error) ||
        !folder_make(spool, 0700, error)) {
        return EXIT_BAD_INPUT;
    }
    g_autoptr(Class) class = download_read(options->operands[0], spool, error);
    Filling filling = {gradebook, roster,
                       options->missing != NULL && text_same_name(options->missing, "zero")};
    BatchOutcome outcome = {0};
    batch.class = class;
    batch.filling = gradebook != NULL ? &filling : NULL;
    if (class != NULL && batch.progress != NULL) {
        (void)fprintf(stderr, "Grading %u student%s, from %s\n", class->students->len,
                      text_plural(class->students->len), LAYOUT_NAMES[class->layout]);
    }
    int status = class != NULL && batch_run(&batch, &outcome, error)
                     ? finish(options, &outcome, error)
                     : EXIT_OUR_FAULT;
    g_free(outcome.summary);
    return status;
}

static int run_batch(const Sandbox *sandbox, const char *scratch, void *data, GError **error) {
    const Options *options = data;
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(Course) course = course_open(options->course, error);
    if (course == NULL || !verify_pinned_orders(course->scenarios, error) ||
        !confinement_check(sandbox, course, NULL, options->unconfined, warnings, error)) {
        return EXIT_OUR_FAULT;
    }
    FOR_EACH (char, warning, warnings) {
        (void)fprintf(stderr, "pathgrade: warning: %s\n", warning);
    }
    g_autoptr(Toolchain) tools = toolchain_find(sandbox, scratch, !options->no_memcheck, error);
    Batch batch = {.grading = {.course = course, .tools = tools, .jobs = options->jobs},
                   .out = options->out,
                   .overrides = options->overrides,
                   .warnings = warnings,
                   .progress = isatty(STDERR_FILENO) ? show_progress : NULL};
    return tools != NULL ? grade_class(options, batch, scratch, error) : EXIT_OUR_FAULT;
}

int command_batch(const Command *command, char **arguments, GError **error) {
    g_auto(Options) options = {.jobs = (int)g_get_num_processors()};
    const GOptionEntry entries[] = {
        OPTION_TEXT("out", &options.out, "DIR", "The folder for the results"),
        OPTION_COURSE(&options.course),
        OPTION_JOBS(&options.jobs, "Submissions to grade at once"),
        OPTION_TEXT("due", &options.due, "TIME", "The deadline, as in \"2026-04-26 23:59\""),
        OPTION_TEXT("late-penalty", &options.late_penalty, "N[%]", "What each late day costs"),
        OPTION_TEXT("overrides", &options.overrides, "FILE",
                    "Extensions and scores set by hand; remembered"),
        OPTION_TEXT("gradebook", &options.gradebook, "FILE", "A Canvas or Moodle sheet to fill"),
        OPTION_TEXT("column", &options.column, "TITLE", "The sheet's column for this assignment"),
        OPTION_TEXT("roster", &options.roster, "FILE", "A CSV of submissions' names and their ids"),
        OPTION_TEXT("missing", &options.missing, "blank|zero",
                    "For those who sent nothing (default: blank)"),
        OPTION_FLAG("no-memcheck", &options.no_memcheck, "Skip valgrind, for provisional scores"),
        OPTION_FLAG("unconfined", &options.unconfined, "Go on even if files cannot be confined"),
        G_OPTION_ENTRY_NULL};
    options.operands = cli_parse(command, arguments, entries, 1, 1, error);
    return options.operands != NULL && check_options(&options, error)
               ? cli_supervised(run_batch, &options, error)
               : EXIT_BAD_INPUT;
}
