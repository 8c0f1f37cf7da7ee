/* answers.yaml: question numbers and letters, as students type them. */
#pragma once

#include "model/course.h"

/* Returns a letter for each question, 0 where there is none. A line that cannot be understood
 * adds "FILE:LINE: cause" to `problems`, and costs only its own answer where that is clear. */
char *answers_parse(const char *name, GBytes *source, const GPtrArray *questions,
                    GPtrArray *problems);

/* Reads "b", "B)", "(b)" and the like. Returns the capital letter, or 0. */
char answer_letter(const char *text, const Question *question);

/* Reads "1", "q1", "Question 1" and the like. Returns the number, or 0. */
int answer_number(const char *text);

char *answers_to_yaml(const char *letters, int count);
