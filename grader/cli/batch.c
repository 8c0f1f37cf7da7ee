#include "pipeline/batch.h"

#include "base/each.h"
#include "base/file.h"
#include "base/moment.h"
#include "base/text.h"
#include "cli/class_options.h"
#include "course/course_folder.h"
#include "intake/download.h"
#include "pipeline/verify.h"

#include <unistd.h>

enum { MOST_JOBS = 1024, BAR_COLUMNS = 30 };

typedef struct {
    ClassOptions *class;
    char *due;
    char *late_penalty;
    char *shard_text;
    Shard shard;
    int jobs;
    gboolean no_memcheck;
    gboolean unconfined;
} Options;

static void options_clear(Options *options) {
    g_free(options->due);
    g_free(options->late_penalty);
    g_free(options->shard_text);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)

static bool read_shard(Options *options, GError **error) {
    if (options->shard_text == NULL) {
        return true;
    }
    g_auto(GStrv) parts = text_match("^(\\d{1,9})/(\\d{1,9})$", options->shard_text);
    Shard *shard = &options->shard;
    if (parts != NULL) {
        *shard = (Shard){(int)g_ascii_strtoll(parts[1], NULL, 10),
                         (int)g_ascii_strtoll(parts[2], NULL, 10)};
    }
    if (shard->index < 1 || shard->index > shard->count || shard->count > MOST_SHARDS) {
        return fail_input(error,
                          "--shard takes I/N, as in 2/8: I is from 1 to N, and N is at most %d",
                          MOST_SHARDS);
    }
    return options->class->gradebook == NULL ||
           fail_input(error,
                      "a share is only part of the class. Give --gradebook to \"pathgrade merge\"");
}

static bool check_options(Options *options, GError **error) {
    if (options->jobs < 1 || options->jobs > MOST_JOBS) {
        return fail_input(error, "--jobs must be from 1 to %d", MOST_JOBS);
    }
    return class_options_check(options->class, error) && read_shard(options, error);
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

static int grade_class(const Options *options, const Batch *batch, const char *scratch,
                       GError **error) {
    g_autofree char *spool = g_build_filename(scratch, "download", NULL);
    Terms terms;
    if (!class_options_terms(options->class, batch->grading.course,
                             grading_max_score(&batch->grading), &terms, error) ||
        !read_deadline(options, terms.max_score, &terms.deadline, error) ||
        !folder_make(spool, 0700, error)) {
        return EXIT_BAD_INPUT;
    }
    g_autoptr(Class) class = download_read(options->class->operands[0], spool, error);
    Outcome outcome = {0};
    terms.class = class;
    if (class != NULL && batch->progress != NULL) {
        (void)fprintf(stderr, "Grading %s%u student%s, from %s\n",
                      batch->shard.count > 0 ? "a share of " : "", class->students->len,
                      text_plural(class->students->len), LAYOUT_NAMES[class->layout]);
    }
    int status = class != NULL && batch_run(batch, &terms, &outcome, error)
                     ? class_options_finish(options->class, &outcome, error)
                     : EXIT_OUR_FAULT;
    g_free(outcome.summary);
    return status;
}

static int run_batch(const Sandbox *sandbox, const char *scratch, void *data, GError **error) {
    const Options *options = data;
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(Course) course = course_open(options->class->course, error);
    if (course == NULL || !verify_pinned_orders(course->scenarios, error) ||
        !confinement_check(sandbox, course, NULL, options->unconfined, warnings, error)) {
        return EXIT_OUR_FAULT;
    }
    cli_warn(warnings);
    g_autoptr(Toolchain) tools = toolchain_find(sandbox, scratch, !options->no_memcheck, error);
    Batch batch = {.grading = {.course = course, .tools = tools, .jobs = options->jobs},
                   .shard = options->shard,
                   .warnings = warnings,
                   .progress = isatty(STDERR_FILENO) ? show_progress : NULL};
    return tools != NULL ? grade_class(options, &batch, scratch, error) : EXIT_OUR_FAULT;
}

int command_batch(const Command *command, char **arguments, GError **error) {
    g_auto(ClassOptions) class = {0};
    g_auto(Options) options = {.class = &class, .jobs = cli_core_count()};
    const GOptionEntry entries[] = {
        CLASS_OPTIONS(class),
        OPTION_JOBS(&options.jobs, "Submissions to grade at once"),
        OPTION_TEXT("shard", &options.shard_text, "I/N",
                    "Grade share I of N, for \"pathgrade merge\" to join"),
        OPTION_TEXT("due", &options.due, "TIME", "The deadline, as in \"2026-04-26 23:59\""),
        OPTION_TEXT("late-penalty", &options.late_penalty, "N[%]", "What each late day costs"),
        OPTION_FLAG("no-memcheck", &options.no_memcheck, "Skip valgrind, for provisional scores"),
        OPTION_FLAG("unconfined", &options.unconfined, "Go on even if files cannot be confined"),
        G_OPTION_ENTRY_NULL};
    class.operands = cli_parse(command, arguments, entries, 1, 1, error);
    return class.operands != NULL && check_options(&options, error)
               ? cli_supervised(run_batch, &options, error)
               : EXIT_BAD_INPUT;
}
