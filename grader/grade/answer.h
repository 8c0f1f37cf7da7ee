/* Marks one answer of the quiz. */
#pragma once

#include "model/question.h"

/* A trace is judged by the rule that judges code. `student` may be NULL. */
bool answer_is_right(const Question *question, const char *answer, const char *student);

/* A sentence that gives the right answer, or one of them, and the reason. */
char *answer_correction(const Question *question, const char *student);

/* The key, or for a trace one legal order, as an answer is stored. */
char *answer_that_is_right(const Question *question, const char *student);
