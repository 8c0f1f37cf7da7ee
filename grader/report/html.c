/* The report as one page. Only the replays need a script. */
#include "grade/answer.h"
#include "kinds/kind.h"
#include "model/lessons.h"
#include "report/formats.h"
#include "report/html_findings.h"
#include "report/html_page.h"
#include "report/text_parts.h"

#include <string.h>

static void add_record(GString *out, const Result *result) {
    g_autofree char *recorded = recorded_score_as_text(&result->recorded);
    g_autofree char *graded = fraction_as_text(result_score(result), result_max_score(result));
    html_print(out,
               "<section id=recorded class=card><div class=score>%s<small>recorded "
               "score</small></div><ul><li>%s as graded below</li>",
               recorded, graded);

    FOR_EACH (char, step, result->recorded.steps) {
        html_print(out, "<li>%s</li>", step);
    }
    html_print(out, "</ul>");
    FOR_EACH (char, comment, result->recorded.comments) {
        html_print(out, "<p class=help>%s</p>", comment);
    }
    html_print(out, "</section>\n");
}

static void add_header(GString *out, const Result *result) {
    g_autofree char *score = fraction_as_text(result_score(result), result_max_score(result));
    html_print(out,
               "<header><div><h1>%s</h1><p class=quiet>%s</p></div><div "
               "class=score>%s<small>%s</small></div></header>\n",
               result->course->title,
               result->submission[strspn(result->submission, "./")] != '\0' ? result->submission
                                                                            : "",
               score, result->left_out->len > 0 ? "provisional" : "points");
}

static void begin_row(GString *out, const char *name, const char *status, int score, int most) {
    g_autofree char *points = fraction_as_text(score, most);
    html_print(out, "<tr><th>%s</th><td>", name);
    html_add_badge(out, status);
    html_print(out, "</td><td>");
    html_add_bar(out, score, most);
    html_print(out, "</td><td class=number>%s</td><td class='detail quiet'>", points);
}

static void add_losses(GString *out, const ExerciseResult *exercise) {
    g_autoptr(GPtrArray) causes = exercise_causes(exercise);
    FOR_EACH (Cause, cause, causes) {
        if (cause->points_lost > 0 && !cause_is_absence(cause->id)) {
            html_print(out, "<div><a href='#%s.%s'>-%d %s</a></div>", exercise->exercise->name,
                       cause->id, cause->points_lost,
                       lesson_for(exercise->exercise->course, cause->id)->headline);
        } else if (!exercise->is_itemised || cause_is_absence(cause->id)) {
            html_print(out, "<div><a href='#%s.%s'>%s</a></div>", exercise->exercise->name,
                       cause->id, lesson_for(exercise->exercise->course, cause->id)->headline);
        }
    }
}

static void add_score_table(GString *out, const Result *result) {
    html_print(out, "<section class='card scrolls'><table>");
    FOR_EACH (ExerciseResult, exercise, result->exercises) {
        begin_row(out, exercise->exercise->name, STATUS_NAMES[exercise->status],
                  exercise_result_score(exercise), exercise_result_max_score(exercise));

        g_autofree char *criteria = criteria_as_text(exercise);
        html_print(out, "%s", criteria);

        if (exercise->hidden.count > 0) {
            html_print(out, "; %d of %d hidden %ss passed", exercise->hidden.passed,
                       exercise->hidden.count, exercise->exercise->kind->trial);
        }
        add_losses(out, exercise);
        html_print(out, "</td></tr>\n");
    }
    if (result->quiz.included) {
        begin_row(out, "quiz", quiz_status(result),
                  result->quiz.marked ? result->quiz.score : SCORE_UNKNOWN, result->quiz.worth);
        html_print(out, "</td></tr>\n");
    }

    g_autofree char *remarks = closing_as_text(result);
    html_print(out, "</table><pre class=lines>%s</pre></section>\n", remarks);
}

static void add_answer(GString *out, const QuizResult *quiz, const AnswerResult *given) {
    const Question *question = given->question;
    g_autofree char *text = question_text(question, quiz->student);
    html_print(out, "<div class=question><p class=lines><b>%s.</b> %s</p><ul class=options>",
               question->id, text);
    for (int i = 0; i < question->option_count; i++) {
        html_print(out, "<li>%c: %s</li>", 'A' + i, question->options[i]);
    }

    const char *status = answer_status(quiz, given);
    const char *style = given->is_right ? "passed" : "failed";
    bool is_judged = quiz->marked && given->answer[0] != '\0';
    g_autofree char *answer = answer_spelling(question, given->answer);
    html_print(out, "</ul><p><span class='badge %s'>%s</span> %s</p>", is_judged ? style : "",
               status, answer);

    if (!given->is_right && answer_is_revealed(quiz, given)) {
        g_autofree char *correction = answer_correction(question, quiz->student);
        html_print(out, "<p class=help>%s</p>", correction);
    }
    html_print(out, "</div>\n");
}

static void add_quiz(GString *out, const QuizResult *quiz) {
    html_print(out, "<section class=card id=quiz><h2>Quiz</h2>");
    FOR_EACH (char, problem, quiz->problems) {
        html_print(out, "<p class=fault>%s</p>", problem);
    }

    FOR_EACH (AnswerResult, given, quiz->answers) {
        add_answer(out, quiz, given);
    }
    html_print(out, "</section>\n");
}

char *render_html(const Result *result, bool colour G_GNUC_UNUSED) {
    g_autoptr(GPtrArray) pairs = g_ptr_array_new();
    FOR_EACH (ExerciseResult, exercise, result->exercises) {
        FOR_EACH (Recording, recording, exercise->replays) {
            if (recording->has_own_run || recording->has_reference_run) {
                g_ptr_array_add(pairs, recording);
            }
        }
    }

    g_autoptr(GString) body = g_string_new(NULL);
    if (result_has_record(result)) {
        add_record(body, result);
    }
    add_header(body, result);
    add_score_table(body, result);
    html_add_findings(body, result, pairs);
    if (pairs->len > 0) {
        html_add_player(body, "Watch your searches", pairs, "Your code");
    }
    if (result->quiz.included) {
        add_quiz(body, &result->quiz);
    }

    html_add_code(body, result);

    g_autofree char *title = g_strconcat("pathgrade: ", result->submission, NULL);
    return html_page(title, body->str,
                     pairs->len > 0 ? REPLAY_SCRIPTS : (const char *[]){"dom.js", NULL});
}
