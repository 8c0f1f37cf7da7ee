/* One student's line in the class's results. */
#pragma once

#include "class/students.h"
#include "model/result.h"

typedef struct {
    const char *name; /* interned */
    Status status;
    int score;
    bool was_run;
    GPtrArray *failed;   /* interned names of scenarios or tests, hidden ones too */
    GPtrArray *findings; /* interned ids, each once */
    GArray *losses;      /* of int: under a rubric, the points lost to each of those; else empty */
} ExerciseMark;

/* The letters that stand for an answer that is no single choice. */
enum { ANSWERED_RIGHTLY = 'A', ANSWERED_WRONGLY = 'B' };

/* As much of a Result as the class's files need. It is what a second run reads back. */
typedef struct {
    char *fingerprint; /* of all that the result depends on */
    int score;
    int max_score;
    bool provisional;
    int quiz_score;       /* SCORE_UNKNOWN if it was not marked */
    char *answers;        /* a letter or "-" for each question */
    char *quiz_problem;   /* the first line of their answers that could not be read, or NULL */
    char *quiz_student;   /* the id that its traces were drawn for, or NULL */
    GPtrArray *exercises; /* of ExerciseMark */
} Mark;

Mark *mark_new(void);

ExerciseMark *mark_add_exercise(Mark *mark, const char *name);
Mark *mark_from_result(const Result *result, const char *fingerprint);
void mark_free(Mark *mark);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Mark, mark_free)

/* NULL if it was not graded. */
const ExerciseMark *mark_of(const Mark *mark, const Exercise *exercise);

/* The staff's word on a submission, or on one exercise. */
typedef struct {
    const char *exercise; /* interned; NULL for the whole */
    double points;        /* added to the graded score */
    char *reason;
    char *comment;
} Adjustment;

typedef struct {
    char *student; /* as the file names them */
    char *place;   /* "FILE:LINE" */
    double score;  /* NAN if there is none */
    gint64 due;    /* a new deadline, or 0 */
    int extra_days;
    bool never_late;
    int days_late;          /* as the instructor counts them, or -1 */
    gint64 submitted;       /* as the instructor knows it, or 0 */
    GPtrArray *adjustments; /* of Adjustment; the first is of the whole, and has the reason */
    GPtrArray *added;       /* of Upload: work that came another way */
    GHashTable *declared;   /* a file's name to the name that it stands for */
} Override;

/* Someone whom a submission stands for. */
typedef struct {
    char *key; /* the same in every assignment */
    char *name;
    GPtrArray *ids; /* of folded text: all that the gradebook knows them by */
} Person;

typedef enum {
    ROW_GRADED,
    ROW_PROVISIONAL,
    ROW_EMPTY,      /* Nothing that was handed in is an exercise or the answers. */
    ROW_UNREADABLE, /* The download is damaged or hostile here. */
    ROW_ERROR,      /* We failed. */
    ROW_OVERRIDDEN
} RowStatus;

extern const char *const ROW_STATUS_NAMES[];

typedef struct {
    const Student *student;
    const Override *override; /* or NULL */
    const Handin *handin;     /* the one that counts */
    RowStatus status;
    Mark *mark;        /* NULL if it was not graded */
    GPtrArray *notes;  /* of safe text */
    bool reused;       /* The mark is from an earlier run. */
    bool marked_again; /* The evidence is, and the prices are new. */
    GPtrArray *people; /* of Person; empty without a gradebook */
    gint64 submitted;  /* 0 if that is not known */
    gint64 due;        /* with any extension; 0 if there is none */
    bool late;
    int days_late;  /* 0 where only lateness itself is known */
    int grace_left; /* before this assignment; in a team, the least */
    int grace_spent;
    int units_charged; /* days or hours */
    double penalty;
    double *by_hand; /* for each of the course's items; NAN where it is not marked yet */
    double adjust;
    GPtrArray *comments;   /* of text, for the student, as are the next two */
    GPtrArray *account;    /* each step from the graded score to that of record */
    GPtrArray *feedback;   /* the report in a few lines */
    double score;          /* the one of record; NAN if there is none */
    double previous_score; /* in the last run that finished; NAN if there was none */
    bool is_new;
} Row;

GPtrArray *rows_new(const Class *class);

GPtrArray *people_new(void);
Person *people_add(GPtrArray *people, const char *key, const char *name);

/* All that an instructor may type to mean a row, folded, to a GPtrArray of the rows. */
GHashTable *rows_by_name(const GPtrArray *rows);

/* NULL, with no error, for nobody. It is an error to mean two rows, or one member of a team. */
Row *row_named(GHashTable *by_name, const char *name, const char *place, GError **error);

/* A table from text to a GPtrArray, and adding to one. "" lists nothing. */
GHashTable *lists_by_text(void);
void list_under(GHashTable *lists, const char *text, void *item);
