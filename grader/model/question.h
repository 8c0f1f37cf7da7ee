/* One question of the quiz. An answer is kept as text: "B", "AC", "12.5", or a trace's "ACBD". */
#pragma once

#include "model/exercise.h"
#include "model/problem.h"

enum { QUIZ_MOST_OPTIONS = 8, QUIZ_MOST_QUESTIONS = 1000, TRACE_NODES = 8 };

typedef enum { ASK_CHOICE, ASK_SEVERAL, ASK_NUMBER, ASK_TRACE } QuestionType;
extern const char *const QUESTION_TYPE_NAMES[]; /* NULL-ended */

typedef struct {
    char *id;                         /* its number, unless the quiz gives it one */
    char *text;                       /* safe, with its line breaks */
    char *options[QUIZ_MOST_OPTIONS]; /* for A, B, C and so on */
    int option_count;
    QuestionType type;
    int points;             /* its share of the quiz's */
    int seed;               /* of a trace's graphs */
    bool is_void;           /* Everyone who took the quiz gets its points. */
    double within;          /* how far a number may be from the key */
    const Exercise *search; /* whose order a trace follows */

    char *key; /* For a choice, each letter that is right. NULL for a trace, or without a key. */
    char *reason;
} Question;

void question_free(Question *question);

/* The graph of a trace question, which is the same for one student id in any letter case. */
Problem *question_problem(const Question *question, const char *student);

/* The question as this student is asked it. `student` is NULL if they gave no id. */
char *question_text(const Question *question, const char *student);

/* What an answer must look like, as in "one letter from A to D". */
char *question_form(const Question *question);

/* An answer as a student would write it: "A C" for "AC". */
char *answer_spelling(const Question *question, const char *answer);

bool questions_need_student(const GPtrArray *questions);
