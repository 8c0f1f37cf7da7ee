/* Text for a terminal, under construction. */
#ifndef REPORT_PAGE_H
#define REPORT_PAGE_H

#include "model/result.h"

typedef enum { INK_PLAIN, INK_BOLD, INK_FAINT, INK_RED, INK_GREEN, INK_YELLOW, INK_BLUE } Ink;

typedef struct {
    GString *out;
    bool colour;
} Page;

void page_print(Page *page, Ink ink, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* text_findings.c: all that went wrong in one exercise, each cause once. */
void page_add_findings(Page *page, const Result *result, const ExerciseResult *exercise,
                       bool with_hidden);

/* The one thing to fix first in an exercise; "" if there is nothing to show. */
char *first_cause_as_text(const Result *result, const ExerciseResult *exercise, bool colour);

/* What to do next about an exercise that has not passed. */
char *exercise_advice(const ExerciseResult *exercise);

/* Pieces of the text report, without colour, for other formats to hold. Each may be "". */
char *exercise_as_text(const Result *result, const ExerciseResult *exercise, bool with_hidden);
char *quiz_as_text(const QuizResult *quiz);
char *remarks_as_text(const Result *result);
char *closing_as_text(const Result *result); /* the remarks, and the next step */
char *score_as_text(const Result *result);
char *fraction_as_text(int score, int most);
const char *quiz_status(const QuizResult *quiz);

#endif
