#include "cli/class_options.h"

#include "base/file.h"
#include "base/moment.h"
#include "base/text.h"
#include "cli/terminal.h"

bool class_options_check(const ClassOptions *options, char **inputs, GError **error) {
    if (options->out == NULL || options->out[0] == '\0') {
        return fail_input(error, "give --out DIR, the folder for the results");
    }
    if (options->gradebook == NULL &&
        (options->column != NULL || options->roster != NULL || options->missing != NULL)) {
        return fail_input(error, "--column, --roster and --missing need --gradebook");
    }
    if (options->missing != NULL && !text_same_name(options->missing, "blank") &&
        !text_same_name(options->missing, "zero")) {
        return fail_input(error, "--missing is blank or zero");
    }

    g_autofree char *upload = g_build_filename(options->out, "upload.csv", NULL);
    if (options->gradebook != NULL && path_is_inside(options->gradebook, upload)) {
        return fail_input(
            error, "--gradebook names the file that this run writes. Give the LMS's own export");
    }

    for (char **input = inputs; *input != NULL; input++) {
        if (path_is_inside(options->out, *input) || path_is_inside(*input, options->out)) {
            return fail_input(error, "the results and the input must not lie one inside the other");
        }
    }

    /* Before the course is read, which may name another. */
    g_autofree char *zone = store_setting(options->out, "timezone");
    if (zone != NULL) {
        moment_set_zone(zone);
    }
    return true;
}

bool class_options_settings(ClassOptions *options, const Course *course, int max_score,
                            ClassSettings *settings, GError **error) {
    GradebookRequest *request = &options->request;
    *settings = (ClassSettings){.course = course,
                                .max_score = max_score,
                                .out = options->out,
                                .overrides = options->overrides,
                                .by_hand = options->by_hand,
                                .earlier = options->earlier,
                                .deadline = deadline_of(course, max_score)};
    if (options->gradebook == NULL) {
        return true;
    }
    if (max_score < course_points(course) + course_hand_points(course)) {
        return fail_input(error, "without memcheck or the quiz key the scores are provisional, and "
                                 "do not go into a gradebook");
    }

    settings->request = request;
    request->replaces = options->replace;
    request->missing_is_zero = options->missing != NULL && text_same_name(options->missing, "zero");

    Sheet *sheet = sheet_load(options->gradebook, error);
    return sheet != NULL &&
           (request->gradebook = gradebook_read(sheet, options->column, error)) != NULL &&
           (options->roster == NULL ||
            (request->roster = sheet_load(options->roster, error)) != NULL);
}

bool class_options_finish(const ClassOptions *options, ClassTotals *totals, Context *context,
                          GError **error) {
    if (totals->errors > 0) {
        context->status = EXIT_OUR_FAULT;
    } else if (totals->unreadable > 0) {
        context->status = EXIT_BELOW;
    }

    g_autofree char *summary = g_steal_pointer(&totals->summary);
    g_autofree char *out = text_safe_line(options->out);
    return cli_printf(
        error,
        "%s\nIn %s: grades.csv, summary.txt, summary.html, %s%sand a folder for each student.\n",
        summary, out, options->gradebook != NULL ? "upload.csv to upload, " : "",
        totals->has_feedback ? "feedback.zip, " : "");
}

void class_options_clear(ClassOptions *options) {

    g_clear_pointer(&options->request.gradebook, gradebook_free);
    g_clear_pointer(&options->request.roster, sheet_free);
}
