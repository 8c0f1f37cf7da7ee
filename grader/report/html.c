/* The report as one page. Only the replays need a script. */
#include "judge/answer.h"
#include "pages/html_page.h"
#include "pages/replay_json.h"
#include "report/formats.h"
#include "report/text_parts.h"
#include "wording/drawing.h"
#include "wording/lessons.h"
#include "wording/notes.h"

static void add_header(GString *out, const Result *result) {
    g_autofree char *score = fraction_as_text(result_score(result), result_max_score(result));
    html_print(out,
               "<header><div><h1>%s</h1><p class=quiet>%s</p></div><div "
               "class=score>%s<small>%s</small></div></header>\n",
               result->course->title, result->submission, score,
               result->left_out->len > 0 ? "provisional" : "points");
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
            html_print(out, "<div>-%d %s</div>", cause->points_lost,
                       lesson_for(exercise->exercise->course, cause->id)->headline);
        }
    }
}

static void add_score_table(GString *out, const Result *result) {
    html_print(out, "<section class='card scrolls'><table>");
    FOR_EACH (ExerciseResult, exercise, result->exercises) {
        begin_row(out, exercise->exercise->name, STATUS_NAMES[exercise->status],
                  exercise_result_score(exercise), exercise_result_max_score(exercise));

        const char *separator = "";
        for (int criterion = 0; criterion < CRITERION_COUNT; criterion++) {
            CriterionResult points = exercise->criteria[criterion];
            g_autofree char *earned = fraction_as_text(points.score, points.max_score);
            if (points.graded) {
                html_print(out, "%s%s %s", separator, CRITERION_NAMES[criterion], earned);
                separator = ", ";
            }
        }

        if (exercise->hidden.count > 0) {
            html_print(out, "; %d of %d hidden %ss passed", exercise->hidden.passed,
                       exercise->hidden.count, exercise_trial(exercise->exercise));
        }
        add_losses(out, exercise);
        html_print(out, "</td></tr>\n");
    }
    if (result->quiz.included) {
        begin_row(out, "quiz", quiz_status(result),
                  result->quiz.marked ? result->quiz.score : SCORE_UNKNOWN, result->quiz.worth);
        html_print(out, "</td></tr>\n");
    }

    g_autofree char *remarks = remarks_as_text(result);
    html_print(out, "</table><pre>%s</pre></section>\n", remarks);
}

static void add_place(GString *out, const Cause *cause) {
    const Finding *finding = cause->clearest;
    const Finding *widest = cause->widest;
    if (widest->more_scenarios > 0) {
        html_print(out, "<p class=quiet>In %s, and %d more</p>", widest->scenario,
                   widest->more_scenarios);
    } else if (widest->scenario != NULL) {
        html_print(out, "<p class=quiet>In %s</p>", widest->scenario);
    }
    if (finding->file != NULL) {
        g_autofree char *file = text_safe_line(finding->file);
        html_print(out, finding->line > 0 ? "<pre>%s:%d   %s</pre>" : "<pre>%s%.0d%s</pre>", file,
                   finding->line, finding->source_line != NULL ? finding->source_line : "");
    }
}

static void add_watch_link(GString *out, const GPtrArray *pairs, const Exercise *exercise,
                           const Finding *finding) {
    for (guint i = 0; i < pairs->len; i++) {
        const ReplayPair *pair = g_ptr_array_index(pairs, i);
        if (pair->search == exercise && pair->finding == finding->id) {
            html_print(out, "<p><a class='button danger' href=#replay data-pair=%u>%s</a></p>", i,
                       finding->criterion == CRITERION_MEMORY ? "Watch this case"
                                                              : "Watch it go wrong");
        }
    }
}

static void add_cause(GString *out, const ExerciseResult *graded, const Cause *cause,
                      const GPtrArray *pairs) {
    const Exercise *exercise = graded->exercise;
    g_autofree char *loss = loss_as_text(graded, cause->points_lost);
    const Finding *finding = cause->clearest;
    const Lesson *lesson = lesson_for(exercise->course, finding->id);
    g_autoptr(GPtrArray) notes = finding_notes(finding, exercise);
    g_autofree char *drawing = drawing_of_finding(finding, exercise);

    html_print(out, "<article class=finding><h3>%s: %s%s%s</h3>", exercise->name, loss,
               loss[0] != '\0' ? " " : "", lesson->headline);
    add_place(out, cause);
    if (drawing[0] != '\0') {
        const char *name = finding->example->name;
        html_print(out, name != NULL ? "<p>As seen in %s:</p>" : "<p>%s</p>",
                   name != NULL ? name : "The smallest case found that shows it:");
    }

    html_print(out, "<pre>%s</pre><pre>%s</pre><ul>",
               finding->excerpt != NULL ? finding->excerpt : "", drawing);
    FOR_EACH (char, note, notes) {
        html_print(out, "<li>%s</li>", note);
    }

    html_print(out, "</ul>");
    if (finding->example != NULL && finding->example->trace->output[0] != '\0') {
        html_print(out, "<pre class=output>Your code printed:\n%s</pre>",
                   finding->example->trace->output);
    }

    html_print(out, "<p class=help>%s</p>", lesson->help);
    add_watch_link(out, pairs, exercise, finding);
    html_print(out, "<details><summary>More on %s</summary><pre>%s</pre></details></article>\n",
               finding->id, lesson->lesson);
}

static void add_findings(GString *out, const Result *result, const GPtrArray *pairs) {
    g_autoptr(GString) list = g_string_new(NULL);
    FOR_EACH (ExerciseResult, exercise, result->exercises) {
        const char *name = exercise->exercise->name;
        if (exercise->error != NULL) {
            html_print(list,
                       "<article class=finding><h3>%s: the grader failed. This is not a mark "
                       "against you</h3><pre>%s</pre></article>\n",
                       name, exercise->error);
        }

        g_autoptr(GPtrArray) causes = exercise_causes(exercise);
        FOR_EACH (Cause, cause, causes) {
            if (!cause_is_absence(cause->id)) {
                add_cause(list, exercise, cause, pairs);
            }
        }
        if (exercise->note != NULL) {
            html_print(list, "<p class=quiet>%s: %s. This costs nothing.</p>\n", name,
                       exercise->note);
        }
        if (exercise->warnings != NULL) {
            html_print(list,
                       "<details class=finding><summary>%s: the compiler has warnings. They cost "
                       "nothing</summary><pre>%s</pre></details>\n",
                       name, exercise->warnings);
        }
    }
    if (list->len > 0) {
        g_string_append_printf(out, "<section class=card><h2>What to fix</h2>%s</section>\n",
                               list->str);
    }
}

static void add_replays(GString *out, const GPtrArray *pairs) {
    html_print(out,
               "<section class=card id=replay><h2>Watch your searches</h2>"
               "<select id=pair aria-label=Replay></select><p id=about class=quiet></p>"
               "<noscript>The replays need JavaScript.</noscript><div id=player></div></section>\n"
               "<script type=application/json id=replays>{");
    json_append_replays(out, pairs);
    html_print(out, "}</script>\n");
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
    html_print(out, "<section class=card><h2>Quiz</h2>");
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
        FOR_EACH (ReplayPair, pair, exercise->replays) {
            if (pair->own != NULL || pair->reference != NULL) {
                g_ptr_array_add(pairs, pair);
            }
        }
    }

    g_autoptr(GString) body = g_string_new(NULL);
    add_header(body, result);
    add_score_table(body, result);
    add_findings(body, result, pairs);
    if (pairs->len > 0) {
        add_replays(body, pairs);
    }
    if (result->quiz.included) {
        add_quiz(body, &result->quiz);
    }

    g_autofree char *title = g_strconcat("pathgrade: ", result->submission, NULL);
    return html_page(title, body->str, pairs->len > 0 ? (const char *[]){"report.js", NULL} : NULL);
}
