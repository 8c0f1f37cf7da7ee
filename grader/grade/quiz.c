#include "course/answers_file.h"
#include "grade/program.h"

static char *read_letters(const SubmittedFile *file, const Course *course, GPtrArray *problems) {
    if (file->bytes != NULL) {
        return answers_parse(file->name, file->bytes, course->questions, problems);
    }
    if (file->name == NULL) {
        texts_add(problems, "answers.yaml is missing");
    } else {
        texts_add(problems, "%s: %s", file->name, file->refusal);
    }
    return g_malloc0(course->questions->len + 1);
}

void quiz_mark(Result *result, const Submission *submission) {
    const Course *course = result->course;
    QuizResult *quiz = &result->quiz;
    g_autofree char *letters =
        read_letters(submission_file(submission, QUIZ_NAME), course, quiz->problems);
    int right = 0;

    FOR_EACH (Question, question, course->questions) {
        AnswerResult answer = {question, letters[quiz->answers->len]};
        right += answer.answer == question->key;
        g_array_append_val(quiz->answers, answer);
    }

    quiz->included = true;
    quiz->marked = course->has_key;
    quiz->revealed = course->has_key && (course->reveal_answers || result->staff);
    if (quiz->marked) {
        quiz->max_score = course->quiz_points;
        quiz->score = course->quiz_points * right / (int)course->questions->len;
    }
}
