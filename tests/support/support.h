/* What the tests share. They run from the top of the repository. Whatever these functions return
 * lasts until the test program ends, and is then freed or removed. */
#include "kinds/maps.h"
#include "kinds/presets.h"

#ifndef SUPPORT_SUPPORT_H
#define SUPPORT_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <glib.h>
#include <jansson.h>
#include <stdbool.h>
#include <string.h>

#define TEST(name) static void name(void **state G_GNUC_UNUSED)

/* cmocka's own failure does not tell the compiler that it never returns. */
#define require(condition, ...)                                                                    \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fail_msg("%s", text(__VA_ARGS__));                                                     \
            abort();                                                                               \
        }                                                                                          \
    } while (0)

#define assert_contains(whole, part)                                                               \
    require(contains(whole, part), "\"%s\" is not in:\n%s", part, whole)
#define assert_lacks(whole, part) require(!contains(whole, part), "\"%s\" is in:\n%s", part, whole)

bool contains(const char *whole, const char *part);

/* files.c */
void *keep(void *thing, GDestroyNotify release);
char *text(const char *format, ...) G_GNUC_PRINTF(1, 2);
char *replaced(const char *whole, const char *old, const char *new);
GBytes *bytes_of(const char *contents);
char *new_folder(void);
char *read_file(const char *path);
char *write_file(const char *folder, const char *name, const char *contents);
void edit_file(const char *folder, const char *name, const char *old, const char *new);
char *copy_of(const char *folder);
char *copy_of_course(void);

#define COURSE_SEED "20260901"
char *course_with_seed(const char *seed);
GPtrArray *files_matching(const char *pattern);

/* The eleven presets, and one of them by its name. */
const GPtrArray *presets(void);
const Exercise *preset(const char *name);

/* Writes the program that a patch in tests/corpus/ describes into a folder. Returns its exercise.
 */
char *apply_patch(const char *patch, const char *folder);

/* program.c: the real pathgrade, run as a user would. */
enum { WITHOUT_LANDLOCK = 1, WITHOUT_SECCOMP = 2, WITHOUT_NEWER_CALLS = 4 };

typedef struct {
    const char *folder;
    const char *setting; /* "NAME=value", added to the environment */
    const char *input;
    unsigned without; /* The kernel seems to lack these. */
} Launch;

typedef struct {
    int status; /* or minus the signal */
    char *out;
    char *err;
    json_t *json; /* if the output is JSON */
} Run;

const char *pathgrade_path(void);
Run run_command(Launch launch, const char *const *arguments);
#define COMMAND(launch, ...) run_command(launch, (const char *const[]){__VA_ARGS__, NULL})
#define PATHGRADE_WITH(launch, ...) COMMAND(launch, pathgrade_path(), __VA_ARGS__)
#define PATHGRADE(...) PATHGRADE_WITH((Launch){0}, __VA_ARGS__)
#define GRADE(...) PATHGRADE("grade", "--format", "json", __VA_ARGS__)

#define SHELL(where, script, ...)                                                                  \
    COMMAND(((Launch){.folder = (where)}), "bash", "-ec", script, ##__VA_ARGS__)

/* Fails the test unless the status is 0. */
Run succeed(Run run);

/* These fail the test if what they look for is not there. */
json_t *exercise_in(Run run, const char *name);
json_t *finding_in(json_t *exercise, const char *id);
const char *string_at(json_t *object, const char *key);
int int_at(json_t *object, const char *key);
int points_lost(json_t *exercise, const char *criterion);

char *json_text(json_t *value);
bool has_full_marks(json_t *exercise);

/* Each once, in the report's order. */
GPtrArray *finding_ids(json_t *exercise);

/* Under a rubric: the findings' points make the loss, and the criteria the score. */
void assert_losses_add_up(json_t *exercise);

#endif
