/* What the commands that watch code run all begin with: a course, the tools, and perhaps a
 * submission. */
#ifndef CLI_SETTING_H
#define CLI_SETTING_H

#include "cli/cli.h"
#include "pipeline/grade.h"

typedef struct {
    char **operands;
    char *course_folder;
    gboolean unconfined;

    Course *course;
    Toolchain *tools;
    Submission *submission; /* NULL when only the reference runs */
    GPtrArray *loaded;      /* scenarios from outside the course */
    Grading grading;
} Setting;

#define SETTING_OPTIONS(setting)                                                                   \
    OPTION_COURSE(&(setting).course_folder),                                                       \
        OPTION_FLAG("unconfined", &(setting).unconfined, "Go on even if files cannot be confined")

bool setting_open(Setting *setting, const Sandbox *sandbox, const char *scratch, bool memcheck,
                  GError **error);

/* As cli_read_submission, and checks that its code may be run here. */
bool setting_read_submission(Setting *setting, const char *folder, GError **error);

/* Reads the submission again. Returns a BIT for each exercise that a change touches, and ONLY_QUIZ.
 */
unsigned setting_reread_submission(Setting *setting);

void setting_clear(Setting *setting);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Setting, setting_clear)

#endif
