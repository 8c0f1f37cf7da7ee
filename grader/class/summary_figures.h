/* How a class did. The summary as text and the one as a page only lay these figures out. */
#pragma once

#include "class/class_report.h"

enum { SCORE_BANDS = 10 };

typedef struct {
    int count;
    int bands[SCORE_BANDS]; /* tenths of the maximum; the last holds full marks too */
    int tallest;
    char *sentence; /* the mean, the median and the extremes */
} Distribution;

typedef struct {
    const Exercise *exercise;
    int statuses[STATUS_ERROR + 1]; /* how many students have each */
    int ran;
    GHashTable *failures; /* a scenario's or a test's interned name to how many failed it */
} ExerciseFigures;

typedef struct {
    const char *id;
    const char *headline;
    GPtrArray *rows;      /* who made it */
    GPtrArray *exercises; /* their names */
    int points_lost;      /* by them all, under a rubric */
    int teachability; /* 2 for a mistake with a name, 1 for a symptom, and 0 for what is hidden */
} CommonMistake;

typedef struct {
    int marked; /* students whose marks are known: the whole of every share below */
    int ran;    /* those of them with code that ran */
    Distribution scores;
    GPtrArray *exercises; /* of ExerciseFigures */
    GPtrArray *mistakes;  /* of CommonMistake, the commonest first, and then the teachable */
    int (*answers)[QUIZ_MOST_OPTIONS]; /* for each question, how many chose each option */
} ClassFigures;

ClassFigures *class_figures(const ClassReport *report);
void class_figures_free(ClassFigures *figures);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClassFigures, class_figures_free)

/* The percentage that passed, among code that ran; -1 if none did. */
int test_pass_rate(const ExerciseFigures *figures, const char *name);
int scenario_pass_rate(const ExerciseFigures *figures, const Scenario *scenario);

/* Where it was made, and what it cost the class. */
char *common_mistake_extent(const CommonMistake *mistake);

static inline int percent(int part, int whole) {
    return whole > 0 ? 100 * part / whole : 0;
}

/* What the class's answers are counted under: each option, or else right and wrong. */
int answer_group_count(const Question *question);
const char *answer_group_name(const Question *question, int group);
bool answer_group_is_right(const Question *question, int group);
