/* The report for a terminal: findings first, so that the score and the next step end up in view. */
#include "base/file.h"
#include "grade/answer.h"
#include "kinds/kind.h"
#include "model/lessons.h"
#include "report/formats.h"
#include "report/text_parts.h"

#include <string.h>

static void add_heading(StyledText *styled, const Result *result) {
    g_autofree char *shown = path_for_display(result->course->folder);
    g_autofree char *folder = text_safe_line(shown);
    styled_print(styled, INK_BOLD, "pathgrade: %s", result->submission);
    styled_print(styled, INK_PLAIN, ", against the course \"%s\" in %s\n\n", result->course->title,
                 g_str_equal(folder, ".") ? "this folder" : folder);
}

const char *answer_status(const QuizResult *quiz, const AnswerResult *given) {
    if (given->question->is_void) {
        return "void";
    }
    if (given->answer[0] == '\0') {
        return "no answer";
    }
    if (!quiz->marked) {
        return "not marked";
    }
    return given->is_right ? "right" : "wrong";
}

bool answer_is_revealed(const QuizResult *quiz, const AnswerResult *given) {
    bool has_no_graph = given->question->type == ASK_TRACE && quiz->student == NULL;
    return quiz->revealed && given->answer[0] != '\0' && !given->question->is_void && !has_no_graph;
}

char *quiz_points_as_text(const QuizResult *quiz) {
    return fraction_as_text(quiz->marked ? quiz->score : SCORE_UNKNOWN, quiz->worth);
}

static void add_answer(StyledText *styled, const QuizResult *quiz, const AnswerResult *given) {
    const Question *question = given->question;
    bool is_wrong = quiz->marked && !given->is_right && given->answer[0] != '\0';
    g_autofree char *answer =
        answer_spelling(question, given->answer[0] != '\0' ? given->answer : "-");

    Ink ink = given->is_right ? INK_GREEN : INK_RED;
    styled_print(styled, INK_PLAIN, "  %2s  %s  ", question->id, answer);
    styled_print(styled, quiz->marked ? ink : INK_FAINT, "%s", answer_status(quiz, given));
    styled_print(styled, INK_PLAIN, "\n");

    if (is_wrong) {
        g_autofree char *text = question_text(question, quiz->student);
        text_append_lines(styled->out, "         ", text);
    }
    if (is_wrong && answer_is_revealed(quiz, given)) {
        g_autofree char *correction = answer_correction(question, quiz->student);
        text_append_wrapped(styled->out, "         ", correction);
    }
}

static bool quiz_is_blank(const QuizResult *quiz) {
    FOR_EACH (AnswerResult, given, quiz->answers) {
        if (given->answer[0] != '\0') {
            return false;
        }
    }
    return true;
}

static void add_quiz(StyledText *styled, const QuizResult *quiz) {
    if (quiz_is_blank(quiz) && quiz->problems->len == 0) {
        return;
    }

    styled_print(styled, INK_BOLD, "Quiz\n");
    FOR_EACH (char, problem, quiz->problems) {
        text_append_wrapped(styled->out, "  note: ", problem);
    }

    for (guint i = 0; !quiz_is_blank(quiz) && i < quiz->answers->len; i++) {
        add_answer(styled, quiz, g_ptr_array_index(quiz->answers, i));
    }
    styled_print(styled, INK_PLAIN, "\n");
}

char *fraction_as_text(int score, int most) {
    return score == SCORE_UNKNOWN ? g_strdup_printf("?/%d", most)
                                  : g_strdup_printf("%d/%d", score, most);
}

static void add_row_start(StyledText *styled, const Course *course, const char *name,
                          const char *status, Ink ink, int score, int most) {
    g_autofree char *points = fraction_as_text(score, most);
    styled_print(styled, INK_PLAIN, "  %-*s ", MAX(course_longest_name(course), 14), name);
    styled_print(styled, ink, "%-14s", status);
    styled_print(styled, INK_PLAIN, "%7s", points);
}

/* The dearest first, as the findings are. */
static void add_losses(StyledText *styled, const ExerciseResult *exercise) {
    g_autoptr(GPtrArray) causes = exercise_causes(exercise);
    FOR_EACH (Cause, cause, causes) {
        if (cause->points_lost > 0 && !cause_is_absence(cause->id)) {
            g_autofree char *lead = g_strdup_printf("    %4d ", -cause->points_lost);
            text_append_wrapped(styled->out, lead,
                                lesson_for(exercise->exercise->course, cause->id)->headline);
        }
    }
}

char *criteria_as_text(const ExerciseResult *exercise) {
    g_autoptr(GPtrArray) parts = texts_new();
    bool tells_causes = exercise->is_itemised && exercise->status == STATUS_FAILED;

    for (Criterion criterion = 0; criterion < CRITERION_COUNT; criterion++) {
        CriterionResult points = exercise->criteria[criterion];
        if (!points.graded) {
            continue;
        }

        bool held = criterion_held(exercise, criterion);
        g_autofree char *earned = fraction_as_text(points.score, points.max_score);
        bool shows_points = !tells_causes && (!held || points.score == points.max_score);
        const char *verdict = held ? "held" : "failed";
        texts_add(parts, "%s %s", CRITERION_NAMES[criterion], shows_points ? earned : verdict);
    }
    return text_joined(parts, ", ");
}

static void add_row(StyledText *styled, const ExerciseResult *exercise) {
    static const Ink inks[] = {INK_GREEN, INK_RED, INK_FAINT, INK_RED, INK_RED, INK_YELLOW};
    g_autofree char *status = g_strdelimit(g_strdup(STATUS_NAMES[exercise->status]), "-", ' ');
    add_row_start(styled, exercise->exercise->course, exercise->exercise->name, status,
                  inks[exercise->status], exercise_result_score(exercise),
                  exercise_result_max_score(exercise));

    if (exercise_was_run(exercise)) {
        g_autofree char *criteria = criteria_as_text(exercise);
        styled_print(styled, exercise->status == STATUS_PASSED ? INK_FAINT : INK_PLAIN, "   %s",
                     criteria);
    }

    const HiddenResult *hidden = &exercise->hidden;
    if (hidden->count > 0) {
        styled_print(styled, INK_PLAIN, "\n%41s%d of %d hidden %s%s passed", "", hidden->passed,
                     hidden->count, exercise->exercise->kind->trial, text_plural(hidden->count));
    }
    if (hidden->count > 0 && !exercise->is_itemised) {
        styled_print(styled, INK_PLAIN, ", worth %.2g points before rounding", hidden->points);
    }
    styled_print(styled, INK_PLAIN, "\n");
    add_losses(styled, exercise);
}

const char *quiz_status(const Result *result) {
    const QuizResult *quiz = &result->quiz;
    if (!quiz->marked) {
        return result->course->withheld_scenarios >= 0 ? "marked later" : "not marked";
    }
    if (quiz_is_blank(quiz) && quiz->problems->len == 0) {
        return "not started";
    }
    return quiz->score == quiz->max_score ? "passed" : "failed";
}

char *score_as_text(const Result *result) {
    g_autofree char *total = fraction_as_text(result_score(result), result_max_score(result));
    return g_strdup_printf("%s: %s%s", result_has_record(result) ? "Graded score" : "Score", total,
                           result->left_out->len > 0 ? " (provisional)" : "");
}

char *recorded_score_as_text(const RecordedScore *recorded) {
    g_autofree char *points = text_points(recorded->score);
    return g_strdup_printf("%s/%d", points, recorded->max_score);
}

static void add_score(StyledText *styled, const Result *result) {
    g_autofree char *score = score_as_text(result);
    styled_print(styled, INK_BOLD, "%s\n", score);
    if (!result_has_record(result)) {
        return;
    }

    FOR_EACH (char, step, result->recorded.steps) {
        text_append_wrapped(styled->out, "  ", step);
    }
    g_autofree char *recorded = recorded_score_as_text(&result->recorded);
    styled_print(styled, INK_BOLD, "Recorded score: %s\n", recorded);
    FOR_EACH (char, comment, result->recorded.comments) {
        text_append_wrapped(styled->out, "  Comment: ", comment);
    }
}

char *record_as_text(const Result *result) {
    g_autofree char *recorded = recorded_score_as_text(&result->recorded);
    StyledText styled = {g_string_new(NULL), false};
    styled_print(&styled, INK_PLAIN, "Your recorded score is %s.\n\n", recorded);
    add_score(&styled, result);
    return styled_finish(&styled);
}

static void add_table(StyledText *styled, const Result *result) {
    const QuizResult *quiz = &result->quiz;
    FOR_EACH (ExerciseResult, exercise, result->exercises) {
        add_row(styled, exercise);
    }

    if (quiz->included) {
        const char *status = quiz_status(result);
        bool is_pending = !quiz->marked || g_str_equal(status, "not started");
        Ink ink = g_str_equal(status, "passed") ? INK_GREEN : INK_RED;
        add_row_start(styled, result->course, "quiz", status, is_pending ? INK_FAINT : ink,
                      quiz->marked ? quiz->score : SCORE_UNKNOWN, quiz->worth);
        styled_print(styled, INK_PLAIN, "\n");
    }

    styled_print(styled, INK_PLAIN, "\n");
    add_score(styled, result);
}

static void add_what_is_withheld(StyledText *styled, const Course *course) {
    int hidden = course->withheld_scenarios;
    int tests = 0;
    FOR_EACH (Exercise, exercise, course->exercises) {
        tests += exercise->withheld_tests;
    }

    g_autoptr(GString) text = g_string_new("Your instructor's run adds ");
    if (hidden > 0) {
        g_string_append_printf(text, "%d hidden scenario%s, ", hidden, text_plural(hidden));
    } else {
        g_string_append(text, "any hidden scenarios, ");
    }
    if (tests > 0) {
        g_string_append_printf(text, "%d hidden test%s, ", tests, text_plural(tests));
    }

    g_string_append(text, course->questions->len > 0 ? "other random cases, and the quiz marks."
                                                     : "and other random cases.");
    text_append_wrapped(styled->out, "", text->str);
}

static void add_remarks(StyledText *styled, const Result *result) {
    if (result->left_out->len > 0) {
        g_autofree char *list = text_joined(result->left_out, ", ");
        text_append_wrapped(styled->out, "Not graded: ", list);
    }
    if (result->course->withheld_scenarios >= 0) {
        add_what_is_withheld(styled, result->course);
    }

    FOR_EACH (char, note, result->ignored) {
        text_append_wrapped(styled->out, "Ignored: ", note);
    }

    FOR_EACH (char, warning, result->warnings) {
        text_append_wrapped(styled->out, "Warning: ", warning);
    }
}

char *exercise_advice(const ExerciseResult *exercise) {
    const char *name = exercise->exercise->name;
    if (exercise->status == STATUS_NOT_STARTED || exercise->status == STATUS_MISSING) {
        return g_strdup_printf("write %s. If you get stuck: pathgrade hint %s",
                               exercise->exercise->file, name);
    }

    const Finding *first =
        exercise->findings->len > 0 ? g_ptr_array_index(exercise->findings, 0) : NULL;
    const char *file = first != NULL && first->change.file != NULL &&
                               strchr(first->change.file, '/') == NULL &&
                               exercise->exercise->files != NULL
                           ? first->change.file
                           : exercise->exercise->file;
    g_autofree char *safe = text_safe_line(file);
    if (first == NULL || lesson_find(exercise->exercise->course, first->id) == NULL) {
        return g_strdup_printf("mend %s", safe);
    }

    return g_strdup_printf("mend %s. For the longer lesson: pathgrade explain %s", safe, first->id);
}

static void add_next_step(StyledText *styled, const Result *result, bool follows_cases) {
    g_autofree char *advice = NULL;
    bool unsaved = false;
    FOR_EACH (ExerciseResult, exercise, result->exercises) {
        if (exercise->status == STATUS_ERROR) {
            styled_print(styled, INK_PLAIN, "Next: run \"pathgrade doctor\", then grade again.\n");
            return;
        }
        if (advice == NULL && exercise->status != STATUS_PASSED) {
            advice = exercise_advice(exercise);
        }

        FOR_EACH (Finding, finding, exercise->findings) {
            unsaved |=
                finding->example.counterexample != NULL && finding->counterexample_file == NULL;
        }
    }

    if (advice == NULL && result->quiz.included &&
        (result->quiz.score < result->quiz.max_score || quiz_is_blank(&result->quiz))) {
        advice = g_strdup("answer the quiz: pathgrade quiz");
    }

    const char *praise =
        result->left_out->len > 0 ? "nothing to mend in what was graded." : "nothing. Well done.";
    styled_print(styled, INK_PLAIN, "Next: %s\n", advice != NULL ? advice : praise);
    if (unsaved && follows_cases) {
        styled_print(styled, INK_PLAIN,
                     "      To save the cases above as scenario files, add: "
                     "--counterexamples DIR\n");
    }
}

char *render_text(const Result *result, bool colour) {
    StyledText styled = {g_string_new(NULL), colour};
    add_heading(&styled, result);
    FOR_EACH (ExerciseResult, exercise, result->exercises) {
        styled_add_findings(&styled, result, exercise, true);
    }

    add_quiz(&styled, &result->quiz);
    add_table(&styled, result);
    add_remarks(&styled, result);
    add_next_step(&styled, result, true);
    return styled_finish(&styled);
}

char *quiz_as_text(const QuizResult *quiz) {
    StyledText styled = {g_string_new(NULL), false};
    add_quiz(&styled, quiz);
    return styled_finish(&styled);
}

char *remarks_as_text(const Result *result) {
    StyledText styled = {g_string_new(NULL), false};
    add_remarks(&styled, result);
    return styled_finish(&styled);
}

char *closing_as_text(const Result *result) {
    StyledText styled = {g_string_new(NULL), false};
    add_remarks(&styled, result);
    add_next_step(&styled, result, false);
    return styled_finish(&styled);
}
