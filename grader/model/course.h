/* A course, loaded whole: nothing is read from its folder while student code runs. */
#pragma once

#include "base/tree.h"
#include "model/assignment.h"
#include "model/price.h"
#include "model/question.h"
#include "model/scenario.h"

typedef struct {
    const char *headline;
    const char *help;
    const char *lesson;
    Severity severity;
    bool is_of_design; /* The mistake is in the shape of the code, and is no slip on one line. */
} Lesson;

/* The newest that this program reads. */
enum { COURSE_FORMAT = 4 };

struct Course {
    int format;
    bool is_all_built_in; /* It defines nothing: its own references, hidden tests and lessons are
                             not read. */
    char *folder;
    char *title;
    int total;              /* what the author says the points add up to, or -1 */
    int withheld_scenarios; /* hidden ones that a handout lacks; -1 unless this is one */
    int seed;
    int generated_cases;
    Scoring scoring;
    const char *timezone; /* interned; NULL if it names none */
    bool reveals_edits;   /* Students see the edited line, and not only its place. */
    GTree *prices;        /* an interned id to the course's own Price */
    Limits limits;
    GPtrArray *known;     /* of Exercise: the presets, whether they are set or not, then its own */
    GPtrArray *exercises; /* those of them that are set, in teaching order */
    GTree *headers;       /* name to GBytes, from exercises/include */
    GTree *test_headers;
    GTree *secret_headers; /* from reference/ and reference/tests/, by their paths */
    GTree *lessons;        /* an id to the course's own Lesson, whose texts are interned */
    GPtrArray *scenarios;  /* of Scenario: the files, then the generated families */
    GPtrArray *unread;     /* the paths in scenarios/ that are no scenario, map or note */

    GPtrArray *questions; /* of Question */
    int quiz_points;
    bool reveal_answers;
    bool has_key;
    bool has_reference;

    GPtrArray *assignments;       /* of Assignment, in the term's order */
    const Assignment *assignment; /* the one that the course was narrowed to, or NULL */
    GPtrArray *by_hand;           /* of HandItem: the course's own, or that assignment's */
    LatePolicy late;
};

Course *course_new(const char *folder);
void course_free(Course *course);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Course, course_free)

Question *course_add_question(Course *course);

Assignment *course_add_assignment(Course *course, const char *name);

/* The error suggests the nearest name. */
const Assignment *course_find_assignment(const Course *course, const char *name, GError **error);

/* Drops every exercise, and the quiz, unless `parts` names it. Other code may still use them. */
void course_keep_parts(Course *course, const GPtrArray *parts);

/* Makes the course that one assignment: what is left is all that can be earned. */
void course_narrow(Course *course, const Assignment *assignment);

/* Accepts "queue", "QUEUE" and "exercises/queue.c". The error suggests the nearest name. */
const Exercise *course_find_exercise(const Course *course, const char *name, GError **error);

/* The exercises that `compare`, `show` and `play` may run. */
const GPtrArray *course_offered(const Course *course);

/* The length of its exercises' longest name, for a table's column. */
int course_longest_name(const Course *course);

/* All that the grader can give, the quiz included; and what the staff give beside it. */
int course_points(const Course *course);
int course_hand_points(const Course *course);

/* For each limit, the most that any exercise has. */
Limits course_widest_limits(const Course *course);

/* Whether it holds what students must not read: solutions, the key or a hidden scenario. */
bool course_holds_secrets(const Course *course);

/* Changes whenever a change to the course could change a report. */
char *course_digest(const Course *course);

/* The same, without what can be marked again with no code run: the prices and the quiz. */
char *course_digest_of_code(const Course *course);

/* The path of one of its files in the course, for display: PART/NAME, and the ending. */
char *exercise_path(const Exercise *exercise, const char *part, const char *ending);

/* Whether students hand in a file of this path for it. Letter case is no matter. */
bool exercise_takes_file(const Exercise *exercise, const char *path);

/* Whether it does so only by a pattern without a folder, such as "*.c", which matches in any. */
bool exercise_takes_loosely(const Exercise *exercise, const char *path);

/* Whether any exercise's files may lie in folders. */
bool course_takes_folders(const Course *course);

/* Whether a file there may be built: its folders have plain names, and none is for tests, for what
 * was built or for old copies. */
bool path_may_be_built(const char *path);
