/* A batch's folder of results.
 *
 *     grades.csv, summary.txt, summary.html, upload.csv, gradebook.csv, feedback.zip
 *     overrides.yaml, by_hand.csv       the instructor's; no run replaces them
 *     STUDENT/              report.*, files/, SHA256SUMS, recorded-score.txt: for the student
 *     .pathgrade/
 *         state.json        the format, the course, the overrides file, the last finished run's
 * scores people.json       for the term: see class/ledger.h marks/STUDENT     written last, so it
 * vouches for the student's folder evidence/STUDENT  what a change of prices or of the quiz marks
 * again share.json         after --shard: for `merge`; it is absent while a run is unfinished
 *         staging/          results being written
 */
#pragma once

#include "class/row.h"
#include "model/submission.h"

#define BY_HAND_FILE "by_hand.csv"

typedef struct Store Store;

/* Makes or reopens the folder, and locks it. One that holds other things is refused. */
Store *store_open(const char *folder, GError **error);
void store_close(Store *store);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Store, store_close)

/* Remembers the course, and refuses results of another assignment: its overrides are not these. */
bool store_check_assignment(Store *store, const Course *course, GError **error);

/* The folder of the course that a folder of results was last graded against, or NULL. */
char *store_course_folder(const char *folder);

/* Overrides files, or NULL: `given`, which is then remembered, or else the one remembered; and
 * overrides.yaml in the folder. */
char *store_named_overrides(Store *store, const char *given);
char *store_own_overrides(const Store *store);

/* The mark that was saved with this fingerprint, or NULL. Threads may work on different students.
 */
Mark *store_load_mark(const Store *store, const char *key, const char *fingerprint);

/* What evidence.h wrote for this student, or NULL. */
GBytes *store_load_evidence(const Store *store, const char *key);
bool store_save_evidence(const Store *store, const char *key, GBytes *evidence, GError **error);

/* Saves a student's results whole, or leaves what was there. A NULL mark is never reused. */
bool store_save_student(const Store *store, const char *key, const Submission *submission,
                        const Result *result, const Mark *mark, GError **error);

/* The same, with the student's results in another folder of results. */
bool store_copy_student(const Store *store, const char *from, const char *key, const Mark *mark,
                        GError **error);

/* Removes an earlier run's results, for a student who now has none. */
void store_forget_student(const Store *store, const char *key);

/* Tells a student how the recorded score came about. NULL removes that. */
bool store_save_adjustment(const Store *store, const char *key, const char *text, GError **error);

bool store_save_file(const Store *store, const char *name, const char *bytes, size_t size,
                     GError **error);
bool store_has_file(const Store *store, const char *name);

bool store_save_share(const Store *store, const char *text, GError **error);
char *store_share_path(const char *folder);

/* A path may be any bytes, and JSON holds only text. g_uri_unescape_string gives it back whole. */
char *store_escape_path(const char *path);

/* Sets each row's previous score. Whoever was in the last run and is gone adds to `remarks`. */
void store_recall_scores(const Store *store, const GPtrArray *rows, GPtrArray *remarks);
bool store_save_state(Store *store, const GPtrArray *rows, GError **error);

/* Lines in the form that "sha256sum --check" reads, for the files that are graded. */
char *submission_checksums(const Submission *submission);
