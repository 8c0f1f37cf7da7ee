/* The commands, and what they share. Only this folder prints and exits. */
#ifndef CLI_CLI_H
#define CLI_CLI_H

#include "model/submission.h"
#include "sandbox/sandbox.h"

#include <stdio.h>

enum { EXIT_FULL_MARKS, EXIT_BELOW, EXIT_BAD_INPUT, EXIT_OUR_FAULT };

typedef struct Command {
    const char *name;
    const char *operands;
    const char *summary;
    /* Returns the exit status, which counts only if no error was set. */
    int (*run)(const struct Command *command, char **arguments, GError **error);
} Command;

int command_grade(const Command *command, char **arguments, GError **error);
int command_hint(const Command *command, char **arguments, GError **error);
int command_explain(const Command *command, char **arguments, GError **error);
int command_quiz(const Command *command, char **arguments, GError **error);
int command_debug(const Command *command, char **arguments, GError **error);
int command_watch(const Command *command, char **arguments, GError **error);
int command_play(const Command *command, char **arguments, GError **error);
int command_show(const Command *command, char **arguments, GError **error);
int command_compare(const Command *command, char **arguments, GError **error);
int command_batch(const Command *command, char **arguments, GError **error);
int command_merge(const Command *command, char **arguments, GError **error);
int command_init(const Command *command, char **arguments, GError **error);
int command_handout(const Command *command, char **arguments, GError **error);
int command_verify(const Command *command, char **arguments, GError **error);
int command_doctor(const Command *command, char **arguments, GError **error);

/* Every value is read as a file name, because GLib would otherwise recode it by the locale. */
#define OPTION_TEXT(name, place, value, help)                                                      \
    { name, 0, 0, G_OPTION_ARG_FILENAME, place, help, value }
#define OPTION_LIST(name, place, value, help)                                                      \
    { name, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, place, help, value }
#define OPTION_FLAG(name, place, help)                                                             \
    { name, 0, 0, G_OPTION_ARG_NONE, place, help, NULL }
#define OPTION_NUMBER(name, place, help)                                                           \
    { name, 0, 0, G_OPTION_ARG_INT, place, help, "N" }
#define OPTION_JOBS(place, help) OPTION_NUMBER("jobs", place, help " (default: one for each core)")
#define OPTION_COURSE(place)                                                                       \
    OPTION_TEXT("course", place, "DIR", "The course (default: the nearest, else the installed one)")

/* Returns the operands, of which there must be from `least` to `most`. */
char **cli_parse(const Command *command, char **arguments, const GOptionEntry *options, int least,
                 int most, GError **error);

typedef struct {
    double value;
    bool is_percentage;
} Amount;

/* Reads points, as in "80", or a share, as in "80%". NULL text leaves the default. */
bool cli_read_amount(const char *option, const char *text, Amount *amount, GError **error);

/* Prints to standard output, and notices a full disk. */
bool cli_print(const char *text, GError **error);

bool cli_wants_colour(FILE *stream);

/* The cores that this process may use: a container or a cluster may allow fewer than there are. */
int cli_core_count(void);

/* Does work that runs other programs, so that nothing of it is left behind. Returns its status. */
typedef int Work(const Sandbox *sandbox, const char *scratch, void *data, GError **error);
int cli_supervised(Work *work, void *data, GError **error);

/* The folder given, else the working directory if it holds a submission, else the course's stubs.
 */
Submission *cli_read_submission(const char *folder, const Course *course, GPtrArray *warnings,
                                GError **error);

void cli_warn(const GPtrArray *warnings);

/* NULL leaves the default. */
bool cli_read_search(const char *name, ExerciseId *search, GError **error);

/* A scenario's file, a Moving AI file, or the name of a scenario in the course. `loaded` keeps one
 * that was read. `sample` limits a Moving AI file's queries, unless it is 0. */
const Scenario *cli_find_scenario(const char *name, int sample, const Course *course,
                                  GPtrArray *loaded, GError **error);

#endif
