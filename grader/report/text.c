/* The report for a terminal: findings first, so that the score and the next step end up in view. */
#include "base/text.h"
#include "base/each.h"
#include "base/file.h"
#include "report/formats.h"
#include "report/lessons.h"
#include "report/page.h"

static void add_heading(Page *page, const Result *result) {
    g_autofree char *shown = path_for_display(result->course->folder);
    g_autofree char *folder = text_safe_line(shown);
    page_print(page, INK_BOLD, "pathgrade: %s", result->submission);
    page_print(page, INK_PLAIN, ", against the course \"%s\" in %s\n\n", result->course->title,
               g_str_equal(folder, ".") ? "this folder" : folder);
}

static void add_answer(Page *page, const QuizResult *quiz, guint index) {
    AnswerResult given = g_array_index(quiz->answers, AnswerResult, index);
    const Question *question = given.question;
    bool right = given.answer == question->key;
    page_print(page, INK_PLAIN, "  %2u  %c  ", index + 1, given.answer != 0 ? given.answer : '-');
    if (!quiz->marked) {
        page_print(page, INK_FAINT, "%s", given.answer != 0 ? "not marked" : "no answer");
    } else {
        page_print(page, right ? INK_GREEN : INK_RED, "%s",
                   right ? "right" : (given.answer != 0 ? "wrong" : "no answer"));
    }
    page_print(page, INK_PLAIN, "\n");
    if (quiz->marked && !right && given.answer != 0) {
        text_append_wrapped(page->out, "         ", question->text);
    }
    if (quiz->revealed && !right && given.answer != 0) {
        g_autofree char *answer = g_strdup_printf("The answer is %c: %s. %s", question->key,
                                                  question->options[question->key - 'A'],
                                                  question->reason != NULL ? question->reason : "");
        text_append_wrapped(page->out, "         ", answer);
    }
}

static bool quiz_is_blank(const QuizResult *quiz) {
    for (guint i = 0; i < quiz->answers->len; i++) {
        if (g_array_index(quiz->answers, AnswerResult, i).answer != 0) {
            return false;
        }
    }
    return true;
}

static void add_quiz(Page *page, const QuizResult *quiz) {
    if (quiz_is_blank(quiz) && quiz->problems->len == 0) {
        return;
    }
    page_print(page, INK_BOLD, "Quiz");
    page_print(page, INK_PLAIN, "\n");
    FOR_EACH (char, problem, quiz->problems) {
        text_append_wrapped(page->out, "  note: ", problem);
    }
    for (guint i = 0; !quiz_is_blank(quiz) && i < quiz->answers->len; i++) {
        add_answer(page, quiz, i);
    }
    page_print(page, INK_PLAIN, "\n");
}

char *fraction_as_text(int score, int most) {
    return score == SCORE_UNKNOWN ? g_strdup_printf("?/%d", most)
                                  : g_strdup_printf("%d/%d", score, most);
}

static void add_row_start(Page *page, const char *name, const char *status, Ink ink, int score,
                          int most) {
    g_autofree char *points = fraction_as_text(score, most);
    page_print(page, INK_PLAIN, "  %-15s", name);
    page_print(page, ink, "%-14s", status);
    page_print(page, INK_PLAIN, "%7s", points);
}

static void add_row(Page *page, const ExerciseResult *exercise) {
    static const Ink inks[] = {INK_GREEN, INK_RED, INK_FAINT, INK_RED, INK_RED, INK_YELLOW};
    g_autofree char *status = g_strdelimit(g_strdup(STATUS_NAMES[exercise->status]), "-", ' ');
    add_row_start(page, EXERCISE_NAMES[exercise->exercise->id], status, inks[exercise->status],
                  exercise_result_score(exercise), exercise_result_max_score(exercise));
    bool was_run = exercise->scenarios->len > 0 || exercise->hidden.count > 0;
    const char *separator = "   ";
    for (int criterion = 0; was_run && criterion < CRITERION_COUNT; criterion++) {
        CriterionResult points = exercise->criteria[criterion];
        if (points.graded) {
            g_autofree char *earned = fraction_as_text(points.score, points.max_score);
            page_print(page, INK_PLAIN, "%s", separator);
            page_print(page, points.score == points.max_score ? INK_FAINT : INK_PLAIN, "%s %s",
                       CRITERION_NAMES[criterion], earned);
            separator = ", ";
        }
    }
    if (exercise->hidden.count > 0) {
        page_print(page, INK_PLAIN,
                   "\n%41s%d of %d hidden scenario%s passed, worth %.2g points before rounding", "",
                   exercise->hidden.passed, exercise->hidden.count,
                   text_plural(exercise->hidden.count), exercise->hidden.points);
    }
    page_print(page, INK_PLAIN, "\n");
}

const char *quiz_status(const QuizResult *quiz) {
    if (!quiz->marked) {
        return "not marked";
    }
    if (quiz_is_blank(quiz) && quiz->problems->len == 0) {
        return "not started";
    }
    return quiz->score == quiz->max_score ? "passed" : "failed";
}

char *score_as_text(const Result *result) {
    g_autofree char *total = fraction_as_text(result_score(result), result_max_score(result));
    return g_strdup_printf("Score: %s%s", total, result->left_out->len > 0 ? " (provisional)" : "");
}

static void add_table(Page *page, const Result *result) {
    const QuizResult *quiz = &result->quiz;
    FOR_EACH (ExerciseResult, exercise, result->exercises) {
        add_row(page, exercise);
    }
    if (quiz->included) {
        const char *status = quiz_status(quiz);
        Ink ink = g_str_equal(status, "passed") ? INK_GREEN : INK_RED;
        add_row_start(page, "quiz", status, g_str_has_prefix(status, "not") ? INK_FAINT : ink,
                      quiz->score, quiz->max_score);
        page_print(page, INK_PLAIN, "\n");
    }
    g_autofree char *score = score_as_text(result);
    page_print(page, INK_PLAIN, "\n");
    page_print(page, INK_BOLD, "%s", score);
    page_print(page, INK_PLAIN, "\n");
}

static void add_what_is_withheld(Page *page, const Course *course) {
    int hidden = course->withheld_scenarios;
    g_autofree char *scenarios =
        hidden > 0 ? g_strdup_printf("%d hidden scenario%s, ", hidden, text_plural(hidden))
                   : g_strdup("any hidden scenarios, ");
    g_autofree char *text =
        g_strconcat("Your instructor's run adds ", scenarios, "other random cases",
                    course->questions->len > 0 ? ", and the quiz marks." : ".", NULL);
    text_append_wrapped(page->out, "", text);
}

static void add_remarks(Page *page, const Result *result) {
    if (result->left_out->len > 0) {
        g_autofree char *list = text_joined(result->left_out, ", ");
        text_append_wrapped(page->out, "Not graded: ", list);
    }
    if (result->course->withheld_scenarios >= 0) {
        add_what_is_withheld(page, result->course);
    }
    FOR_EACH (char, note, result->ignored) {
        text_append_wrapped(page->out, "Ignored: ", note);
    }
    FOR_EACH (char, warning, result->warnings) {
        text_append_wrapped(page->out, "Warning: ", warning);
    }
}

char *exercise_advice(const ExerciseResult *exercise) {
    const char *name = EXERCISE_NAMES[exercise->exercise->id];
    if (exercise->status == STATUS_NOT_STARTED || exercise->status == STATUS_MISSING) {
        return g_strdup_printf("write %s.c. If you get stuck: pathgrade hint %s", name, name);
    }
    const Finding *first =
        exercise->findings->len > 0 ? g_ptr_array_index(exercise->findings, 0) : NULL;
    if (first == NULL || lesson_find(first->id) == NULL) {
        return g_strdup_printf("mend %s.c", name);
    }
    return g_strdup_printf("mend %s.c. For the longer lesson: pathgrade explain %s", name,
                           first->id);
}

static void add_next_step(Page *page, const Result *result) {
    g_autofree char *advice = NULL;
    bool unsaved = false;
    FOR_EACH (ExerciseResult, exercise, result->exercises) {
        if (exercise->status == STATUS_ERROR) {
            page_print(page, INK_PLAIN, "Next: run \"pathgrade doctor\", then grade again.\n");
            return;
        }
        if (advice == NULL && exercise->status != STATUS_PASSED) {
            advice = exercise_advice(exercise);
        }
        FOR_EACH (Finding, finding, exercise->findings) {
            unsaved |= finding->has_counterexample && finding->counterexample_file == NULL;
        }
    }
    if (advice == NULL && result->quiz.included &&
        (result->quiz.score < result->quiz.max_score || quiz_is_blank(&result->quiz))) {
        advice = g_strdup("answer the quiz: pathgrade quiz");
    }
    const char *praise =
        result->left_out->len > 0 ? "nothing to mend in what was graded." : "nothing. Well done.";
    page_print(page, INK_PLAIN, "Next: %s\n", advice != NULL ? advice : praise);
    if (unsaved) {
        page_print(page, INK_PLAIN,
                   "      To save the cases above as scenario files, add: "
                   "--counterexamples DIR\n");
    }
}

char *render_text(const Result *result, bool colour) {
    Page page = {g_string_new(NULL), colour};
    add_heading(&page, result);
    FOR_EACH (ExerciseResult, exercise, result->exercises) {
        page_add_findings(&page, result, exercise, true);
    }
    add_quiz(&page, &result->quiz);
    add_table(&page, result);
    add_remarks(&page, result);
    add_next_step(&page, result);
    return g_string_free(page.out, FALSE);
}

char *quiz_as_text(const QuizResult *quiz) {
    Page page = {g_string_new(NULL), false};
    add_quiz(&page, quiz);
    return g_string_free(page.out, FALSE);
}

char *remarks_as_text(const Result *result) {
    Page page = {g_string_new(NULL), false};
    add_remarks(&page, result);
    return g_string_free(page.out, FALSE);
}

char *closing_as_text(const Result *result) {
    Page page = {g_string_new(NULL), false};
    add_remarks(&page, result);
    add_next_step(&page, result);
    return g_string_free(page.out, FALSE);
}
