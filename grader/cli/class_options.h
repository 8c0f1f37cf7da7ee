/* What `batch` and `merge` share: where the results go, and the gradebook. */
#ifndef CLI_CLASS_OPTIONS_H
#define CLI_CLASS_OPTIONS_H

#include "cli/cli.h"
#include "pipeline/roll.h"

typedef struct {
    char **operands; /* the inputs */
    char *course;
    char *out;
    char *overrides;
    char *gradebook;
    char *column;
    char *roster;
    char *missing;
    Filling filling;
} ClassOptions;

#define CLASS_OPTIONS(options)                                                                     \
    OPTION_TEXT("out", &(options).out, "DIR", "The folder for the results"),                       \
        OPTION_COURSE(&(options).course),                                                          \
        OPTION_TEXT("overrides", &(options).overrides, "FILE",                                     \
                    "Extensions and scores set by hand; remembered"),                              \
        OPTION_TEXT("gradebook", &(options).gradebook, "FILE",                                     \
                    "A Canvas or Moodle sheet to fill"),                                           \
        OPTION_TEXT("column", &(options).column, "TITLE",                                          \
                    "The sheet's column for this assignment"),                                     \
        OPTION_TEXT("roster", &(options).roster, "FILE",                                           \
                    "A CSV of submissions' names and their ids"),                                  \
        OPTION_TEXT("missing", &(options).missing, "blank|zero",                                   \
                    "For those who sent nothing (default: blank)")

bool class_options_check(const ClassOptions *options, GError **error);

/* Reads the sheets, so that whatever is wrong with them is found before the work begins. Leaves the
 * terms' class and deadline to the caller. */
bool class_options_terms(ClassOptions *options, const Course *course, int max_score, Terms *terms,
                         GError **error);

/* Prints the summary, and returns the exit status. */
int class_options_finish(const ClassOptions *options, const Outcome *outcome, GError **error);

void class_options_clear(ClassOptions *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ClassOptions, class_options_clear)

#endif
