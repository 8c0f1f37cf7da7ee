/* One student's line in the class's results. */
#pragma once

#include "model/class.h"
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

/* As much of a Result as the class's files need. It is what a second run reads back. */
typedef struct {
    char *fingerprint; /* of all that the result depends on */
    int score;
    int max_score;
    bool provisional;
    int quiz_score;       /* SCORE_UNKNOWN if it was not marked */
    char *answers;        /* a letter or "-" for each question */
    GPtrArray *exercises; /* of ExerciseMark */
} Mark;

Mark *mark_new(void);

ExerciseMark *mark_add_exercise(Mark *mark, const char *name);
Mark *mark_from_result(const Result *result, const char *fingerprint);
void mark_free(Mark *mark);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Mark, mark_free)

/* NULL if it was not graded. */
const ExerciseMark *mark_of(const Mark *mark, const Exercise *exercise);

typedef struct {
    double score; /* NAN if there is none */
    gint64 due;   /* a new deadline, or 0 */
    int extra_days;
    bool never_late;
    int days_late; /* as the instructor counts them, or -1 */
    char *reason;
} Override;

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
    bool late;
    int days_late; /* 0 where only lateness itself is known */
    double penalty;
    double score;          /* the one of record; NAN if there is none */
    double previous_score; /* in the last run that finished; NAN if there was none */
    bool is_new;
} Row;

GPtrArray *rows_new(const Class *class);
