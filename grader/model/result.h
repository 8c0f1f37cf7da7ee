/* model/ has the records that the other folders pass round. A Course has Exercises and Scenarios.
 * An exercise is tried on Cases, each of which leaves a Trace. What was found is a Result. Start
 * here.
 *
 * A Result is plain data, and feeds every report. It borrows from the course, which must outlive
 * it. No hidden scenario's map, trace or output enters it, except for staff. */
#pragma once

#include "model/change.h"
#include "model/course.h"
#include "model/evidence.h"

#include <jansson.h>

/* A score that an error of ours has made unknown. */
enum { SCORE_UNKNOWN = -1 };

typedef enum {
    STATUS_PASSED,
    STATUS_FAILED,
    STATUS_NOT_STARTED,
    STATUS_NOT_COMPILED,
    STATUS_MISSING,
    STATUS_ERROR
} Status;

extern const char *const STATUS_NAMES[];

/* The smallest case that shows a finding, as the exercise's kind describes it. Each text is safe,
 * and each pointer may be NULL. */
typedef struct {
    char *name;       /* of its scenario or test; NULL for a case that was made smaller */
    char *drawing;    /* as plain text */
    char *key;        /* how the drawing's names stand to the numbers that the code sees */
    GPtrArray *notes; /* of text: what went wrong in it */
    char *output;     /* what the code printed */
    bool output_cut;
    char *counterexample; /* the case as a scenario file */
    json_t *facts;        /* the kind's own fields in the JSON report */
    int effort;           /* to read it: a report shows a cause by its easiest example */
} Example;

enum { EFFORT_OF_NO_EXAMPLE = G_MAXINT };

typedef struct {
    const char *id; /* names a lesson */
    Criterion criterion;
    const char *scenario; /* or test; the first that shows it, or NULL */
    int more_scenarios;

    char *file;
    int line;
    char *source_line; /* safe text, or NULL */
    char *detail;      /* safe text: a fact that does not come from the example; or NULL */
    char *excerpt;     /* safe text: the compiler's own words, or NULL */
    Example example;
    Change change;
    json_t *variables;         /* the student's own, as experiment/watch.h has them; or NULL */
    char *moment;              /* at which they were seen, as "at step 3, on line 20" */
    char *counterexample_file; /* where this run saved it, or NULL */

    int ordinal;     /* in the order of discovery, which settles ties between losses */
    int points_lost; /* where losses are itemised. Of one cause's findings, the first has it all. */
} Finding;

/* One case, run by the student's code and by the reference, for the pages' player. Each text is a
 * JSON object that web/types.d.ts describes. */
typedef struct {
    const char *finding; /* the id of the finding that it is the example of, or NULL */
    char *search;
    char *board;
    char *runs; /* a ReplayPair, without its search and its board */
    bool has_own_run;
    bool has_reference_run;
} Recording;

GPtrArray *recordings_new(void);
Recording *recordings_add(GPtrArray *recordings);

typedef struct {
    const char *name;
    bool passed;
    bool generated;
    bool hidden;
    int case_count;
    int failed_cases; /* with a wrong answer or wrong visits, or not run after such a case */
    long visits;
    guint32 wrong_visits; /* a hash of the visits in its failed cases; 0 if there were none */
    double weight;
    unsigned counted; /* a BIT for each criterion that it is evidence of */
    unsigned failed;
} ScenarioResult;

typedef struct {
    int count;
    int passed;
    double points;   /* their share of the exercise's points */
    int points_lost; /* what passing them all would add */
} HiddenResult;

typedef struct {
    bool graded;
    int score;
    int max_score;
} CriterionResult;

typedef struct ExerciseResult ExerciseResult;

struct ExerciseResult {
    const Exercise *exercise;
    Status status;
    int line; /* where its first function is defined, or 0 */
    char *file;
    char *source; /* the file, as safe text, where there are replays; or NULL */
    CriterionResult criteria[CRITERION_COUNT];
    unsigned unknown;    /* a BIT for each criterion that a failure of ours left without a score */
    bool is_itemised;    /* Its findings say what each point was lost for. */
    GPtrArray *findings; /* of Finding */
    GArray *scenarios;   /* of ScenarioResult; tests for a building block */
    GArray *withheld; /* of ScenarioResult: the hidden ones, for the class summary. No report of one
                         submission reads it. */
    HiddenResult hidden;
    GPtrArray *replays;      /* of Recording; empty unless replays were asked for */
    GPtrArray *own_versions; /* of text: the student's files that stood in for a reference */
    char *warnings;          /* the compiler's, as safe text, or NULL */
    char *error;             /* what went wrong on our side, or NULL */
    double growth;       /* Its steps grow as this power of the size; 0 if that was not measured. */
    char *note;          /* on something that costs no points, or NULL */
    GPtrArray *remarks;  /* of text: what was measured, and what was not checked */
    int edits_tried;     /* for `verify`, which alone keeps these two */
    GPtrArray *uncaught; /* of text: the lines whose edits no case fails */
    char *dropped_check; /* why a check of ours cannot apply to this course, or NULL */
    char *fingerprint;   /* of all that its findings came from; NULL if they are not to be reused */

    bool is_partly_explained; /* A failure of ours cut that short, so it is not to be reused. */

    Evidence evidence;
    bool has_recorded_marks; /* It is from before evidence was stored, and has points in its place.
                              */
    ExerciseResult *mended;  /* how the code does after the edits that were found; or NULL */
};

ExerciseResult *exercise_result_new(const Exercise *exercise);

/* What it would score after those edits; SCORE_UNKNOWN unless that is known, and is more. */
int exercise_result_score_if_mended(const ExerciseResult *result);

typedef struct {
    const Question *question;
    char *answer;  /* "" when there is none */
    bool is_right; /* or the question is void */
} AnswerResult;

typedef struct {
    bool included;
    bool has_file;
    bool marked;   /* The course has its key. */
    bool revealed; /* The right answers may be shown. */
    char *student; /* the id that trace questions were drawn for, or NULL */
    int worth;     /* its points, whether it was marked or not */
    int score;
    int max_score;
    GPtrArray *answers;  /* of AnswerResult */
    GPtrArray *problems; /* of text: "FILE:LINE: cause" */
} QuizResult;

/* What was in force. */
typedef struct {
    char *compiler;
    char *valgrind; /* NULL when it did not run */
    int landlock_abi;
    bool seccomp;
    bool dropped_root;
} Environment;

/* What `batch` made of the graded score. It has no steps and no comments if that stands as it is.
 */
typedef struct {
    double score;
    int max_score;
    GPtrArray *steps; /* of text: each change to the graded score */
    GPtrArray *comments;
} RecordedScore;

typedef struct {
    const Course *course;
    char *submission;
    bool staff;
    GPtrArray *exercises; /* of ExerciseResult */
    QuizResult quiz;
    json_t *other_files; /* a name to its text, for headers and files of no exercise; or NULL */
    GPtrArray *left_out; /* of text; the result is provisional when there is any */
    GPtrArray *ignored;  /* of text */
    GPtrArray *warnings; /* of text */
    Environment environment;
    double seconds;

    char *fingerprint; /* of all that it came from, the prices too; NULL unless `batch` keeps it */
    RecordedScore recorded;
    int exercises_run; /* by this process. The others' results are from an earlier one. */
} Result;

Result *result_new(const Course *course, const char *submission);
void result_free(Result *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Result, result_free)

ExerciseResult *result_add_exercise(Result *result, const Exercise *exercise);
Finding *exercise_result_add_finding(ExerciseResult *result, const char *id, Criterion criterion);

/* One cause may cost several criteria, and so have several findings. Every format that tells a
 * cause once takes its facts from the same ones. */
typedef struct {
    const char *id;
    const Finding *clearest; /* the one whose example is the easiest to read */
    const Finding *widest;   /* the one that shows in the most scenarios */
    const Finding *first;
    unsigned criteria; /* a BIT for each that it costs */
    int points_lost;
} Cause;

/* Of Cause, in the order of the findings. */
GPtrArray *exercise_causes(const ExerciseResult *exercise);

/* The table of scores says all that there is to say of these. */
bool cause_is_absence(const char *id);

/* A sum that is unknown if either part is. */
int add_scores(int left, int right);

int exercise_result_score(const ExerciseResult *result);
int exercise_result_max_score(const ExerciseResult *result);

/* Whether no case failed the criterion. Its points may still have gone to pay for another's. */
bool criterion_held(const ExerciseResult *result, Criterion criterion);
int result_score(const Result *result);
int result_max_score(const Result *result);

static inline bool result_has_record(const Result *result) {
    return result->recorded.steps->len > 0 || result->recorded.comments->len > 0;
}

/* NULL if it was not graded. */
ExerciseResult *result_find_exercise(const Result *result, const Exercise *exercise);

static inline bool exercise_was_run(const ExerciseResult *graded) {
    return graded->scenarios->len > 0 || graded->hidden.count > 0;
}
