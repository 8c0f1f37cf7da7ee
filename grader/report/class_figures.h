/* How a class did, in numbers: for the summary as text, and as a page. */
#ifndef REPORT_CLASS_FIGURES_H
#define REPORT_CLASS_FIGURES_H

#include "report/class_report.h"

enum { SCORE_BANDS = 10 };

typedef struct {
    int count;
    int bands[SCORE_BANDS]; /* tenths of the maximum; the last holds full marks too */
    int tallest;
    double mean;
    double median;
    double lowest;
    double highest;
} Distribution;

typedef struct {
    const char *id;
    int students;
    unsigned exercises;
} Tally;

Distribution class_distribution(const ClassReport *report);

/* The Marks that are known. The functions below take these. */
GPtrArray *class_marks(const ClassReport *report);

int class_count_status(const GPtrArray *marks, ExerciseId exercise, Status status);
int class_count_answer(const GPtrArray *marks, guint question, int letter);

/* Of Tally, the commonest first. */
GArray *class_mistakes(const GPtrArray *marks);
char *tally_exercises(Tally tally);

/* The percentage that passed a scenario or a test, among code that ran; -1 if none did. */
int class_pass_rate(const GPtrArray *marks, ExerciseId exercise, const char *name);

static inline int percent(int part, int whole) {
    return whole > 0 ? 100 * part / whole : 0;
}

#endif
