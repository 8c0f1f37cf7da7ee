/* Pieces of the text report, for other formats to hold. Each may be "". */
#pragma once

#include "base/styled_text.h"
#include "model/result.h"

/* text_findings.c: all that went wrong in one exercise, each cause once. */
void styled_add_findings(StyledText *styled, const Result *result, const ExerciseResult *exercise,
                         bool with_hidden);
char *exercise_as_text(const Result *result, const ExerciseResult *exercise, bool with_hidden);

/* The same for a host, which has no table to say that a file is missing or not started. */
char *exercise_as_feedback(const Result *result, const ExerciseResult *exercise, bool with_hidden);

/* The one thing to fix first in an exercise. */
char *first_cause_as_text(const Result *result, const ExerciseResult *exercise, bool colour);

/* text.c. What to do next about an exercise that has not passed. */
char *exercise_advice(const ExerciseResult *exercise);

char *quiz_as_text(const QuizResult *quiz);
char *remarks_as_text(const Result *result);
char *closing_as_text(const Result *result); /* the remarks, and the next step */
char *score_as_text(const Result *result);
char *fraction_as_text(int score, int most);
const char *quiz_status(const Result *result);

/* "right", "wrong", "void", "no answer" or "not marked". */
const char *answer_status(const QuizResult *quiz, const AnswerResult *given);

/* As in "7/10", or "?/10" until it is marked. */
char *quiz_points_as_text(const QuizResult *quiz);

/* Whether a report gives the right answer. Blank answers must not be a way to read the key. */
bool answer_is_revealed(const QuizResult *quiz, const AnswerResult *given);

/* As in "7.5/10". */
char *recorded_score_as_text(const RecordedScore *recorded);

/* How the recorded score came from the graded one, for a result that has a record. */
char *record_as_text(const Result *result);

/* Each criterion with its points, or with "held" or "failed" where the points would mislead. */
char *criteria_as_text(const ExerciseResult *exercise);
