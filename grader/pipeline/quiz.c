#include "base/each.h"
#include "base/text.h"
#include "course/answers_file.h"
#include "pipeline/attempt.h"

static char *read_letters(const SubmittedFile *file, const Course *course, GPtrArray *problems) {
    if (file->bytes != NULL) {
        return answers_parse(file->name, file->bytes, course->questions, problems);
    }
    g_autofree char *problem = file->name == NULL
                                   ? g_strdup("answers.yaml is missing")
                                   : g_strdup_printf("%s: %s", file->name, file->refusal);
    g_ptr_array_add(problems, text_safe_line(problem));
    return g_malloc0(course->questions->len + 1);
}

void quiz_mark(Result *result, const Submission *submission) {
    const Course *course = result->course;
    QuizResult *quiz = &result->quiz;
    g_autofree char *letters = read_letters(&submission->answers, course, quiz->problems);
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
