/* One student's line in the class's results. */
#pragma once

#include "class/students.h"
#include "model/result.h"

/* The staff's word on a submission, or on one exercise. */
typedef struct {
    const char *exercise; /* interned; NULL for the whole */
    double points;        /* added to the graded score */
    double score;         /* in place of the exercise's graded score; or NAN */
    char *line;           /* "FILE:LINE" for a remark on one; or NULL */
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
    char *confirmation;     /* any words; new ones say that a person has looked again */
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

/* Where a row's result came from, from the most work to the least. */
typedef enum {
    GRADED_NOW,
    MARKED_AGAIN, /* The findings are an earlier run's, and the prices or the quiz are new. */
    UNCHANGED
} Freshness;

typedef struct {
    gint64 submitted; /* 0 if that is not known */
    gint64 due;       /* with any extension; 0 if there is none */
    gint64 granted;   /* the student's own due date in the LMS, or 0 */
    bool is_late;
    int days;       /* 0 where only lateness itself is known */
    int grace_left; /* before this assignment; in a team, the least */
    int grace_spent;
    int units_charged; /* days or hours */
    double penalty;
} Lateness;

typedef struct {
    const Student *student;
    const Override *override; /* or NULL */
    const Handin *handin;     /* the one that counts */
    char *shown_name;         /* on the pages; no other row has it */
    GPtrArray *people;        /* of Person; empty without a gradebook */

    RowStatus status;
    Result *result; /* brief; NULL if it was not graded */
    Freshness freshness;
    GPtrArray *notes;   /* of safe text */
    GPtrArray *holds;   /* of safe text: why the score is not final, and what would settle it */
    GPtrArray *history; /* of safe text: each score that it has had, with its time and cause */

    Lateness lateness;
    double *by_hand; /* for each of the course's items; NAN where it is not marked yet */
    double adjust;
    RecordedScore recorded; /* Its score is NAN if there is none. */
    GPtrArray *feedback;    /* of text: the report in a few lines */

    double previous_score; /* in the last run that finished; NAN if there was none */
    bool is_new;
} Row;

GPtrArray *rows_new(const Class *class);

/* Whether its score may go into a gradebook. */
static inline bool row_is_final(const Row *row) {
    return !isnan(row->recorded.score) && row->status != ROW_PROVISIONAL;
}

/* Of text: each exercise that the edits which were found would raise, with its lines. */
GPtrArray *row_near_misses(const Row *row);

GPtrArray *people_new(void);
Person *people_add(GPtrArray *people, const char *key, const char *name);

void rows_choose_shown_names(const GPtrArray *rows);

/* All that an instructor may type to mean a row, folded, to a GPtrArray of the rows. */
GHashTable *rows_by_name(const GPtrArray *rows);

/* NULL, with no error, for nobody. It is an error to mean two rows, or one member of a team. */
Row *row_named(GHashTable *by_name, const char *name, const char *place, GError **error);

/* A table from text to a GPtrArray, and adding to one. "" lists nothing. */
GHashTable *lists_by_text(void);
void list_under(GHashTable *lists, const char *text, void *item);
