#include "report/checks.h"

#include "report/notes.h"
#include "report/text_parts.h"

static void check_free(void *data) {
    Check *check = data;
    g_free(check->name);
    g_free(check->message);
    g_free(check->detail);
    g_free(check);
}

/* A crash is reported under the first criterion, and costs the others too. */
static char *why_failed(const ExerciseResult *exercise, Criterion criterion) {
    const Finding *cause = NULL;
    FOR_EACH (Finding, finding, exercise->findings) {
        if (cause == NULL || (finding->criterion == criterion && cause->criterion != criterion)) {
            cause = finding;
        }
    }

    CriterionResult points = exercise->criteria[criterion];
    g_autofree char *why =
        cause != NULL ? finding_message(cause, exercise->exercise) : g_strdup("not started");
    return g_strdup_printf("%d/%d: %s", points.score, points.max_score, why);
}

static void add_criteria(GPtrArray *checks, const Result *result, const ExerciseResult *exercise) {
    g_autofree char *detail = exercise_as_text(result, exercise, true);
    guint before = checks->len;

    for (Criterion criterion = 0; criterion < CRITERION_COUNT; criterion++) {
        CriterionResult points = exercise->criteria[criterion];
        if (!points.graded) {
            continue;
        }

        Check *check = g_new(Check, 1);
        *check = (Check){exercise->exercise->name, g_strdup(CRITERION_NAMES[criterion]),
                         CHECKED_PASSED, NULL, NULL};
        if (points.score == SCORE_UNKNOWN) {
            check->status = CHECKED_ERROR;
            check->message = text_safe_line(exercise->error);
        } else if (exercise->status != STATUS_PASSED && !criterion_held(exercise, criterion)) {
            check->status = CHECKED_FAILED;
            check->message = why_failed(exercise, criterion);
        } else {
            check->message = g_strdup("");
        }

        /* The exercise's whole story is told once, with its first failure. */
        check->detail = check->status != CHECKED_PASSED && detail != NULL ? g_steal_pointer(&detail)
                                                                          : g_strdup("");
        g_ptr_array_add(checks, check);
    }

    /* A mistake that costs nothing is still told. */
    if (detail != NULL && exercise->findings->len > 0 && checks->len > before) {
        Check *last = g_ptr_array_index(checks, checks->len - 1);
        g_free(last->detail);
        last->detail = g_steal_pointer(&detail);
    }
}

static void add_questions(GPtrArray *checks, const QuizResult *quiz) {
    FOR_EACH (AnswerResult, given, quiz->answers) {
        bool is_blank = given->answer[0] == '\0';
        CheckStatus marked = given->is_right ? CHECKED_PASSED : CHECKED_FAILED;
        const char *messages[] = {"", !is_blank ? "wrong answer" : "no answer", "",
                                  "not marked here"};
        Check *check = g_new(Check, 1);

        check->suite = "quiz";
        check->name = g_strdup_printf("question %s", given->question->id);
        check->status = quiz->marked ? marked : CHECKED_SKIPPED;
        check->message = g_strdup(messages[check->status]);
        check->detail = is_blank ? text_joined(quiz->problems, "\n") : g_strdup("");
        g_ptr_array_add(checks, check);
    }
}

GPtrArray *checks_of(const Result *result) {
    GPtrArray *checks = g_ptr_array_new_with_free_func(check_free);
    FOR_EACH (ExerciseResult, exercise, result->exercises) {
        add_criteria(checks, result, exercise);
    }
    add_questions(checks, &result->quiz);
    return checks;
}
