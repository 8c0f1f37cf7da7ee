/* What `batch` and `merge` share: where the results go, and the gradebook. */
#pragma once

#include "class/class_list.h"
#include "cli/context.h"

typedef struct {

    char *out;
    char *overrides;
    char *gradebook;
    char *column;
    char *roster;
    char *missing;
    char *by_hand;
    char **earlier;
    gboolean replace;
    GradebookRequest request;
} ClassOptions;

#define CLASS_OPTIONS(options)                                                                     \
    OPTION_TEXT("out", &(options).out, "DIR", "The folder for the results"),                       \
        OPTION_TEXT("overrides", &(options).overrides, "FILE",                                     \
                    "Extensions and scores set by hand; remembered"),                              \
        OPTION_TEXT("gradebook", &(options).gradebook, "FILE",                                     \
                    "A Canvas, Moodle or Blackboard sheet to fill"),                               \
        OPTION_TEXT("column", &(options).column, "TITLE",                                          \
                    "The sheet's column for this assignment"),                                     \
        OPTION_TEXT("roster", &(options).roster, "FILE",                                           \
                    "A CSV of submissions' names and their ids"),                                  \
        OPTION_TEXT("by-hand", &(options).by_hand, "FILE",                                         \
                    "The marks given by hand (default: by_hand.csv in the results)"),              \
        OPTION_LIST("earlier", &(options).earlier, "DIR",                                          \
                    "An earlier assignment's results, for grace days; may repeat"),                \
        OPTION_FLAG("replace", &(options).replace,                                                 \
                    "Also fill cells that hold someone else's grade"),                             \
        OPTION_TEXT("missing", &(options).missing, "blank|zero",                                   \
                    "For those who sent nothing (default: blank)")

bool class_options_check(const ClassOptions *options, char **inputs, GError **error);

/* Reads the sheets, so that whatever is wrong with them is found before the work begins. Leaves the
 * settings' class and deadline to the caller. */
bool class_options_settings(ClassOptions *options, const Course *course, int max_score,
                            ClassSettings *settings, GError **error);

/* Prints the summary, which it frees, and sets the exit status. */
bool class_options_finish(const ClassOptions *options, ClassTotals *totals, Context *context,
                          GError **error);

void class_options_clear(ClassOptions *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ClassOptions, class_options_clear)
