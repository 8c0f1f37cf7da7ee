/* cli/ turns a command line into calls of the other folders, and their results into output and an
 * exit status. Start here, and then read main.c.
 *
 * A Context is what a command works with. The command takes the steps below that it needs, in their
 * order. All that they make, and the values of its options, last until it has returned. */
#pragma once

#include "grade/grade.h"
#include "submission/unpacker.h"

enum { EXIT_FULL_MARKS, EXIT_BELOW, EXIT_BAD_INPUT, EXIT_OUR_FAULT };

typedef struct Context Context;

typedef struct {
    const char *name;
    const char *operands;
    const char *summary;
    bool (*run)(Context *context, GError **error);
} Command;

struct Context {
    const Command *command;
    char **arguments;
    int status; /* to exit with, unless the command fails */

    char **operands;
    char *course_folder;
    char *assignment;
    gboolean unconfined;
    gboolean no_memcheck;
    bool runs_no_code;
    GPtrArray *option_texts; /* These two own the options' values. */
    GPtrArray *option_lists;

    Sandbox *sandbox;
    char *scratch;
    Unpacker *unpacker;
    Course *course;
    Toolchain *tools;
    Grading grading;
    const char *named_folder; /* of the submission, or NULL */
    Submission *submission;   /* NULL when only the reference runs */
    GPtrArray *loaded;        /* scenarios from outside the course */
    GPtrArray *warnings;
};

void context_begin(Context *context, const Command *command, char **arguments);
void context_clear(Context *context);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Context, context_clear)

/* Every value is read as a file name, because GLib would otherwise recode it by the locale. */
#define OPTION_TEXT(name, place, value, help)                                                      \
    { name, 0, 0, G_OPTION_ARG_FILENAME, place, help, value }
#define OPTION_LIST(name, place, value, help)                                                      \
    { name, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, place, help, value }
#define OPTION_FLAG(name, place, help)                                                             \
    { name, 0, 0, G_OPTION_ARG_NONE, place, help, NULL }
#define OPTION_NUMBER(name, place, help)                                                           \
    { name, 0, 0, G_OPTION_ARG_INT, place, help, "N" }
#define OPTION_JOBS(context, help)                                                                 \
    OPTION_NUMBER("jobs", &(context)->grading.jobs, help " (default: one for each core)")
#define OPTION_COURSE(context)                                                                     \
    OPTION_TEXT("course", &(context)->course_folder, "DIR",                                        \
                "The course (default: the nearest, else the installed one)")
#define OPTION_ASSIGNMENT(context)                                                                 \
    OPTION_TEXT("assignment", &(context)->assignment, "NAME",                                      \
                "Take only this assignment of the course")
#define OPTION_UNCONFINED(context)                                                                 \
    OPTION_FLAG("unconfined", &(context)->unconfined, "Go on even if files cannot be confined")
#define OPTION_NO_MEMCHECK(context)                                                                \
    OPTION_FLAG("no-memcheck", &(context)->no_memcheck, "Skip valgrind, for a provisional score")

#define OPTION_NO_EXPLAIN(context)                                                                 \
    OPTION_FLAG("no-explain", &(context)->grading.no_explain,                                      \
                "Skip the lines to change and the variables; every score is the same")

/* There must be from `least` to `most` operands. */
bool context_parse(Context *context, const GOptionEntry *options, int least, int most,
                   GError **error);

/* Comes before any other program is run. It returns only in a new process, and the old one stays
 * to see that nothing of that is left behind. */
bool context_supervise(Context *context, GError **error);

/* It is narrowed to the assignment, if one was named. */
bool context_open_course(Context *context, GError **error);
bool context_find_tools(Context *context, GError **error);

/* Keeps each exercise's result in the user's cache, and takes it from there while nothing changes.
 */
void context_reuse_results(Context *context);

/* The folder or archive given, else the working directory if it holds a submission, else the
 * course's stubs. It also checks that the code may be run here. */
bool context_read_submission(Context *context, const char *folder, GError **error);

/* Reads it again. Returns the roles that a change touches, or NULL if it cannot be read. */
GPtrArray *context_reread_submission(Context *context, GError **error);

/* NULL gives the course's main search. */
const Exercise *context_find_search(const Context *context, const char *name, GError **error);

/* A scenario's file, a Moving AI file, or the name of a scenario in the course. `sample` limits a
 * Moving AI file's queries, unless it is 0. */
const Scenario *context_find_scenario(Context *context, const char *name, int sample,
                                      GError **error);

typedef struct {
    double value;
    bool is_percentage;
} Amount;

/* Reads points, as in "80", or a share, as in "80%". NULL text leaves the default. */
bool option_read_amount(const char *option, const char *text, Amount *amount, GError **error);
