#include "cli/class_options.h"

#include "base/each.h"
#include "base/file.h"
#include "base/text.h"

bool class_options_check(const ClassOptions *options, GError **error) {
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
    g_autofree char *filled = g_build_filename(options->out, "gradebook.csv", NULL);
    if (options->gradebook != NULL && path_is_inside(options->gradebook, filled)) {
        return fail_input(
            error, "--gradebook names the file that this run writes. Give the LMS's own export");
    }
    for (char **input = options->operands; *input != NULL; input++) {
        if (path_is_inside(options->out, *input) || path_is_inside(*input, options->out)) {
            return fail_input(error, "the results and the input must not lie one inside the other");
        }
    }
    return true;
}

static int full_score(const Course *course) {
    int points = course->questions->len > 0 ? course->quiz_points : 0;
    FOR_EACH (Exercise, exercise, course->exercises) {
        points += exercise_points(exercise);
    }
    return points;
}

bool class_options_terms(ClassOptions *options, const Course *course, int max_score, Terms *terms,
                         GError **error) {
    Filling *filling = &options->filling;
    *terms = (Terms){.course = course,
                     .max_score = max_score,
                     .out = options->out,
                     .overrides = options->overrides};
    if (options->gradebook == NULL) {
        return true;
    }
    if (max_score < full_score(course)) {
        return fail_input(error, "without memcheck or the quiz key the scores are provisional, and "
                                 "do not go into a gradebook");
    }
    terms->filling = filling;
    filling->missing_is_zero = options->missing != NULL && text_same_name(options->missing, "zero");
    Sheet *sheet = sheet_load(options->gradebook, error);
    return sheet != NULL &&
           (filling->gradebook = gradebook_read(sheet, options->column, error)) != NULL &&
           (options->roster == NULL ||
            (filling->roster = sheet_load(options->roster, error)) != NULL);
}

int class_options_finish(const ClassOptions *options, const Outcome *outcome, GError **error) {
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

void class_options_clear(ClassOptions *options) {
    char *texts[] = {options->course, options->out,    options->overrides, options->gradebook,
                     options->column, options->roster, options->missing};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_free(texts[i]);
    }
    g_strfreev(options->operands);
    g_clear_pointer(&options->filling.gradebook, gradebook_free);
    g_clear_pointer(&options->filling.roster, sheet_free);
}
