#include "base/each.h"
#include "base/text.h"
#include "grade/answer.h"
#include "grade/grade.h"
#include "submission/answers_file.h"

static Answers *read_answers(const SubmittedFile *file, const Course *course, GPtrArray *problems) {
    if (file->bytes != NULL) {
        return answers_parse(file->name, file->bytes, course->questions, problems);
    }

    if (file->name == NULL) {
        texts_add(problems, "answers.yaml is missing");
    } else {
        texts_add(problems, "%s: %s", file->name, file->refusal);
    }
    return answers_new(course->questions);
}

void quiz_mark(Result *result, const Submission *submission) {
    const Course *course = result->course;
    QuizResult *quiz = &result->quiz;
    g_autoptr(Answers) answers =
        read_answers(submission_file(submission, QUIZ_NAME), course, quiz->problems);
    quiz->has_file = submission_file(submission, QUIZ_NAME)->name != NULL;
    bool took_part = answers_count(answers) > 0 || (quiz->has_file && quiz->problems->len > 0);

    quiz->included = true;
    quiz->marked = course->has_key;
    quiz->revealed = course->has_key && (course->reveal_answers || result->staff);
    quiz->student = g_strdup(answers->student);
    quiz->worth = course->quiz_points;
    if (took_part && quiz->student == NULL && questions_need_student(course->questions)) {
        texts_add(quiz->problems, "answers.yaml has no line \"student: YOUR-ID\", so it is not "
                                  "known which graph you traced");
    }

    gint64 earned = 0;
    gint64 total = 0;
    FOR_EACH (Question, question, course->questions) {
        const char *answer = g_ptr_array_index(answers->given, quiz->answers->len);
        bool is_right =
            quiz->marked &&
            (question->is_void ? took_part : answer_is_right(question, answer, quiz->student));

        AnswerResult given = {question, g_strdup(answer), is_right};
        g_ptr_array_add(quiz->answers, g_memdup2(&given, sizeof given));
        earned += is_right ? question->points : 0;
        total += question->points;
    }

    if (quiz->marked && total > 0) {
        quiz->max_score = course->quiz_points;
        quiz->score = (int)(course->quiz_points * earned / total);
    }
}
