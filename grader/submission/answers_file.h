/* answers.yaml: questions' ids and their answers, as students type them. */
#pragma once

#include "model/course.h"

typedef struct {
    char *student;    /* the id that trace questions are drawn for, or NULL */
    GPtrArray *given; /* of text: one for each question, "" where there is none */
} Answers;

Answers *answers_new(const GPtrArray *questions);
void answers_free(Answers *answers);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Answers, answers_free)

/* Takes the answer. */
void answers_set(Answers *answers, guint index, char *answer);
int answers_count(const Answers *answers);

/* A line that cannot be understood adds "FILE:LINE: cause" to `problems`, and costs only its own
 * answer where that is clear. */
Answers *answers_parse(const char *name, GBytes *source, const GPtrArray *questions,
                       GPtrArray *problems);

/* The same for the key, where a choice may be "A or C". */
Answers *answers_parse_key(const char *name, GBytes *source, const GPtrArray *questions,
                           GPtrArray *problems);

/* Reads "b", "(B)", "a, c", "1,5" and the like, as the question asks. NULL if it is none. */
char *answer_from_text(const char *text, const Question *question);

/* The place of the question with this id, or as in "1", "q1" and "Question 1"; or -1. */
int questions_find(const GPtrArray *questions, const char *text);

char *answers_to_yaml(const Answers *answers, const GPtrArray *questions);
