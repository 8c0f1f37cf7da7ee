#include "class/batch.h"

#include "base/moment.h"
#include "base/text.h"
#include "class/lms/download.h"
#include "cli/class_options.h"
#include "cli/commands.h"
#include "kinds/maps.h"

#include <stdio.h>
#include <unistd.h>

enum { MOST_JOBS = 1024 };

static bool read_shard(const char *text, const ClassOptions *options, Shard *shard,
                       GError **error) {
    if (text == NULL) {
        return true;
    }

    g_auto(GStrv) parts = text_match("^(\\d{1,9})/(\\d{1,9})$", text);
    if (parts != NULL) {
        *shard = (Shard){(int)g_ascii_strtoll(parts[1], NULL, 10),
                         (int)g_ascii_strtoll(parts[2], NULL, 10)};
    }
    if (shard->index < 1 || shard->index > shard->count || shard->count > MOST_SHARDS) {
        return fail_input(error,
                          "--shard takes I/N, as in 2/8: I is from 1 to N, and N is at most %d",
                          MOST_SHARDS);
    }
    return options->gradebook == NULL ||
           fail_input(error,
                      "a share is only part of the class. Give --gradebook to \"pathgrade merge\"");
}

static bool read_deadline(const char *due, const char *late_penalty, ClassSettings *settings,
                          GError **error) {
    if (due != NULL && !moment_parse(due, &settings->deadline.due)) {
        return fail_input(error,
                          "--due takes a date with the year first, such as \"2026-04-26 23:59\"");
    }

    if (due != NULL) {
        settings->deadline.due_has_zone = moment_names_zone(due, NULL);
    }
    if (late_penalty == NULL) {
        return true;
    }

    Amount penalty = {0, false};
    bool read = option_read_amount("--late-penalty", late_penalty, &penalty, error);
    settings->deadline.penalty =
        penalty.is_percentage ? penalty.value * settings->max_score / 100 : penalty.value;
    return read;
}

static bool prepare(Context *context, GError **error) {
    if (!context_supervise(context, error) || !context_open_course(context, error) ||
        !scenarios_check(context->course, context->course->scenarios, NULL, error) ||
        !confinement_check(context->sandbox, context->course, NULL, context->unconfined,
                           context->warnings, error)) {
        return false;
    }

    cli_warn(context->warnings);
    context->grading.progress = cli_show_progress;
    return context_find_tools(context, error);
}

static bool grade_class(Context *context, const ClassOptions *options, ClassSettings settings,
                        Shard shard, GError **error) {

    g_autoptr(Class) class =
        download_read(context->course, context->operands[0], context->unpacker, error);
    if (class == NULL) {
        return false;
    }
    if (isatty(STDERR_FILENO)) {
        (void)fprintf(stderr, "Grading %s%u student%s, from %s\n",
                      shard.count > 0 ? "a share of " : "", class->students->len,
                      text_plural(class->students->len), LAYOUT_NAMES[class->layout]);
    }

    Batch batch = {.grading = context->grading,
                   .unpacker = context->unpacker,
                   .shard = shard,
                   .warnings = context->warnings};
    ClassTotals totals = {0};
    settings.class = class;
    settings.is_share = shard.count > 0;
    return batch_run(&batch, &settings, &totals, error) &&
           class_options_finish(options, &totals, context, error);
}

bool command_batch(Context *context, GError **error) {
    g_auto(ClassOptions) options = {0};
    char *due = NULL;
    char *late_penalty = NULL;
    char *shard_text = NULL;
    const GOptionEntry entries[] = {
        CLASS_OPTIONS(options),
        OPTION_COURSE(context),
        OPTION_ASSIGNMENT(context),
        OPTION_JOBS(context, "Submissions to grade at once"),
        OPTION_TEXT("shard", &shard_text, "I/N",
                    "Grade share I of N, for \"pathgrade merge\" to join"),
        OPTION_TEXT("due", &due, "TIME", "The deadline, as in \"2026-04-26 23:59\""),
        OPTION_TEXT("late-penalty", &late_penalty, "N[%]", "What each late day costs"),
        OPTION_NO_MEMCHECK(context),
        OPTION_NO_EXPLAIN(context),
        OPTION_UNCONFINED(context),
        G_OPTION_ENTRY_NULL};

    if (!context_parse(context, entries, 1, 1, error)) {
        return false;
    }
    if (context->grading.jobs < 1 || context->grading.jobs > MOST_JOBS) {
        return fail_input(error, "--jobs must be from 1 to %d", MOST_JOBS);
    }

    Shard shard = {0};
    ClassSettings settings;
    return class_options_check(&options, context->operands, error) &&
           read_shard(shard_text, &options, &shard, error) && prepare(context, error) &&
           class_options_settings(&options, context->course, grading_max_score(&context->grading),
                                  &settings, error) &&
           read_deadline(due, late_penalty, &settings, error) &&
           grade_class(context, &options, settings, shard, error);
}
