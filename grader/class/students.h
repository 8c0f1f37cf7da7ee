/* A class's download: who handed in what, and when. */
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

/* The results of --shard store these numbers, so a new one goes last. */
typedef enum {
    LAYOUT_FOLDERS,
    LAYOUT_CANVAS,
    LAYOUT_MOODLE,
    LAYOUT_BLACKBOARD,
    LAYOUT_GRADESCOPE,
    LAYOUT_BRIGHTSPACE,
    LAYOUT_CANVAS_PULL,
    LAYOUT_COUNT
} Layout;

#define NEVER_DUE G_GINT64_CONSTANT(100000000000)

extern const char *const LAYOUT_NAMES[LAYOUT_COUNT];

typedef struct {
    gint64 time; /* in Unix seconds; 0 where the download does not say */
    bool flagged_late;
    int offset; /* from UTC, in seconds, where the download gives one; else 0 */
    GPtrArray *uploads;
    GHashTable *origins; /* What feedback must be called: a Canvas entry, to the file's own name; or
                            a folder, to "". */
} Handin;

typedef struct {
    char *name;  /* Safe text, here and below. */
    char *id;    /* in the download's own system; "" if it has none */
    char *email; /* or "" */
    char *label; /* the name, and the id too where two students share a name */
    char *key;   /* the name of the student's folder of results */
    GPtrArray *handins;
    GPtrArray
        *other_ids; /* of text: the other ways to read a Canvas name that is full of numbers */
    bool is_added;  /* by an override, and not in the download */
    bool is_kept;   /* from an earlier download, which this one does not replace */
    Layout kept_from;
    bool is_restored; /* Its label and its key were settled in an earlier run. */
    char *clone;      /* the folder, if it is one; or NULL */
    gint64
        own_due; /* as the download has it; 0 if it does not say, and NEVER_DUE if there is none */
} Student;

typedef struct {
    Layout layout;
    GPtrArray *students;
    GPtrArray *strays; /* of text: "path: why it belongs to nobody" */
    GHashTable *by_identity;
    json_t *canvas; /* what `canvas pull` wrote of the assignment and each user; or NULL */
} Class;

Class *class_new(void);
void class_free(Class *class);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Class, class_free)

/* Finds or adds. Students are told apart by id where they have one, never by name. */
Student *class_student(Class *class, const char *name, const char *id);

/* The same where an id may be misread, so that one id under two names is two students. */
Student *class_student_by_both(Class *class, const char *name, const char *id);
/* Finds or adds the attempt made at this time, 0 if unknown. Only one attempt is graded. */
Handin *student_handin(Student *student, gint64 time);
void class_add_stray(Class *class, const char *path, const char *why);

/* Sorts the students, and gives each a label and a key that no other has. */
void class_settle(Class *class);

/* For a class that was settled before: add each student as they were, and then sort. */
Student *class_restore_student(Class *class, const char *name, const char *id, const char *email,
                               const char *label, const char *key);
void class_sort(Class *class);

/* All that an instructor may type to mean this student, folded. */
char **student_names(const Student *student);

/* A name or an id as it is compared: without case, composed accents or a spreadsheet's changes to
 * a number. */
char *identity_folded(const char *text);

/* Whether two spellings of a name have the same letters and digits, in any order or case. */
bool identity_same_letters(const char *left, const char *right);
