/* A batch's folder of results. Only .pathgrade/ and each student's files/ are ever read back.
 *
 *     grades.csv, summary.*, mistakes.html     rendered for the instructor
 *     upload.csv, feedback.zip                 rendered for the LMS
 *     overrides.yaml, by_hand.csv              the instructor's; no run replaces them
 *     STUDENT/
 *         files/, SHA256SUMS                   what was graded
 *         report.*, recorded-score.txt         rendered for the student
 *     .pathgrade/
 *         results/STUDENT.json                 the Result: see model/result_file.h
 *         state.json                           the course, and what class/history.h remembers
 *         people.json                          for the term: see class/ledger.h
 *         share.json                           for `merge`, after a finished --shard
 *         staging/                             what is being written
 */
#pragma once

#include "class/row.h"
#include "model/result_file.h"
#include "model/submission.h"

#define BY_HAND_FILE "by_hand.csv"

typedef struct Store Store;

/* Makes or reopens the folder, and locks it. One that holds other things is refused. */
Store *store_open(const char *folder, const Course *course, GError **error);
void store_close(Store *store);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Store, store_close)

/* Remembers the course, and refuses results of another assignment: its overrides are not these. */
bool store_check_assignment(Store *store, const Course *course, GError **error);

/* The "assignment" or the "timezone" of a folder of results, or NULL. */
char *store_setting(const char *folder, const char *name);

/* The folder of the course that a folder of results was last graded against, or NULL. */
char *store_course_folder(const char *folder);

/* Overrides files, or NULL: `given`, which is then remembered, or else the one remembered; and
 * overrides.yaml in the folder. */
char *store_named_overrides(Store *store, const char *given);
char *store_own_overrides(const Store *store);

/* These three read a folder of results that need not be open. The first lists the students of its
 * last finished run. A student's result is NULL if there is none, or it is damaged. */
GPtrArray *results_list_students(const char *folder, GError **error);
Result *results_load_student(const char *folder, const Course *course, const char *key,
                             ResultDepth depth);
GTree *results_load_files(const char *folder, const char *key, GError **error);

/* The same for an open one. Threads may work on different students. */
Result *store_load_result(const Store *store, const char *key, ResultDepth depth);
GTree *store_load_files(const Store *store, const char *key, GError **error);
bool store_has_files(const Store *store, const char *key);

/* The whole result of a student who must have one. */
Result *store_need_result(const Store *store, const char *key, GError **error);

/* Saves a student's result, files and reports whole, or leaves what was there. Returns the result
 * in brief. */
Result *store_save_student(const Store *store, const char *key, const Result *result, GTree *files,
                           GError **error);

/* Puts the row's recorded score into its stored result. If that changes it, or a report is missing,
 * the reports are rendered again. */
bool store_save_record(const Store *store, const Row *row, GError **error);

/* Removes an earlier run's results, for a student who now has none. */
void store_forget_student(const Store *store, const char *key);

bool store_save_file(const Store *store, const char *name, const char *bytes, size_t size,
                     GError **error);
bool store_has_file(const Store *store, const char *name);

bool store_save_share(const Store *store, const char *text, GError **error);
char *store_share_path(const char *folder);

/* A path may be any bytes, and JSON holds only text. g_uri_unescape_string gives it back whole. */
char *store_escape_path(const char *path);

/* An object in state.json, to read and to change. It is made if need be. `key` may be NULL. */
json_t *store_memory(const Store *store, const char *topic, const char *key);

/* `inner` may be NULL. */
char *store_path(const Store *store, const char *name, const char *inner);

/* Changes with the files that were graded, and with nothing else. */
char *store_work_digest(const Store *store, const char *key);

bool store_save_state(Store *store, const GPtrArray *rows, GError **error);

/* Lines in the form that "sha256sum --check" reads, for these files in files/. */
char *checksums_of(GTree *files);

/* Each student's key to their name on the pages; or NULL. */
json_t *results_shown_names(const char *folder);
