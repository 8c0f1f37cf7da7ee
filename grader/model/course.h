/* A course, loaded whole: nothing is read from its folder while student code runs. */
#ifndef MODEL_COURSE_H
#define MODEL_COURSE_H

#include "base/error.h"
#include "model/scenario.h"

typedef struct {
    int cpu_ms;
    int cpu_ms_per_1000_nodes;
    int wall_ms;
    int exercise_ms;
    int memory_mb;
    int stack_mb;
    int output_bytes;
    int compile_cpu_ms;
    int compile_memory_mb;
} Limits;

typedef struct {
    ExerciseId id;
    int points[CRITERION_COUNT];
    GPtrArray *hints;      /* of text */
    GBytes *suite;         /* a building block's cmocka suite, or NULL */
    GPtrArray *test_names; /* in the order in which the suite lists them */
} Exercise;

enum { QUIZ_MOST_OPTIONS = 8, QUIZ_MOST_QUESTIONS = 1000 };

typedef struct {
    char *text;
    char *options[QUIZ_MOST_OPTIONS]; /* for A, B, C and so on */
    int option_count;
    char key; /* the right letter, or 0 in a course without its key */
    char *reason;
} Question;

typedef struct {
    char *folder;
    char *title;
    int total;              /* what the author says the points add up to, or -1 */
    int withheld_scenarios; /* hidden ones that a handout lacks; -1 unless this is one */
    int seed;
    int generated_cases;
    bool all_or_nothing;
    Limits limits;
    GPtrArray *exercises; /* of Exercise, in teaching order */
    GHashTable *headers;  /* name to GBytes, from exercises/include */
    GHashTable *test_headers;
    GPtrArray *scenarios; /* of Scenario: the files, then the generated families */
    GPtrArray *unread;    /* the paths in scenarios/ that are no scenario, map or note */

    GPtrArray *questions; /* of Question */
    int quiz_points;
    bool reveal_answers;
    bool has_key;
    bool has_reference;
} Course;

Course *course_new(const char *folder);
void course_free(Course *course);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Course, course_free)

Exercise *course_add_exercise(Course *course, ExerciseId id);
Question *course_add_question(Course *course);

/* Accepts "astar", "ASTAR" and "exercises/astar.c". The error suggests the nearest name. */
const Exercise *course_find_exercise(const Course *course, const char *name, GError **error);

/* Whether it holds what students must not read: solutions, the key or a hidden scenario. */
bool course_holds_secrets(const Course *course);

/* Changes whenever a change to the course could change a report. */
char *course_digest(const Course *course);

int exercise_points(const Exercise *exercise);

/* A table from file names to GBytes that owns both. */
GHashTable *file_table_new(void);

#endif
