/* The files' bytes are compared with those last graded, so a save made during a run is graded next.
 * That also works where change notices do not: on shared folders, and in WSL. */
#include "cli/commands.h"
#include "report/text_parts.h"

#include <unistd.h>

enum { POLL_MICROSECONDS = 150000, QUIET_FAILURES = 3 };

/* Of an exercise or the quiz, as last graded. */
typedef struct {
    const char *name;
    int score;
    int max_score;
    bool fell;    /* when it was last graded */
    char *to_fix; /* NULL when there is nothing */
} Standing;

static void standing_free(void *standing) {
    g_free(((Standing *)standing)->to_fix);
    g_free(standing);
}

/* Takes `to_fix`. */
static void set_standing(GPtrArray *standings, const char *name, int score, int max_score,
                         char *to_fix) {
    Standing *standing = NULL;
    FOR_EACH (Standing, known, standings) {
        standing = g_str_equal(known->name, name) ? known : standing;
    }
    if (standing == NULL) {
        standing = g_new0(Standing, 1);
        g_ptr_array_add(standings, standing);
    }

    g_free(standing->to_fix);
    *standing = (Standing){name, score, max_score, score < standing->score, NULL};
    standing->to_fix = to_fix;
}

static char *what_to_fix(const Result *result, const ExerciseResult *exercise) {
    if (exercise->status == STATUS_PASSED) {
        return NULL;
    }

    g_autofree char *cause = first_cause_as_text(result, exercise, cli_wants_colour());
    g_autofree char *advice = exercise->status == STATUS_ERROR
                                  ? g_strdup("run \"pathgrade doctor\"")
                                  : exercise_advice(exercise);
    return g_strdup_printf("%sNext: %s\n", cause, advice);
}

static void record(GPtrArray *standings, const Result *result) {
    FOR_EACH (ExerciseResult, exercise, result->exercises) {
        set_standing(standings, exercise->exercise->name, exercise_result_score(exercise),
                     exercise_result_max_score(exercise), what_to_fix(result, exercise));
    }

    const QuizResult *quiz = &result->quiz;
    if (quiz->included) {
        g_autofree char *marks = quiz_as_text(quiz);
        bool is_done =
            marks[0] != '\0' && quiz->score == quiz->max_score && quiz->problems->len == 0;
        set_standing(standings, QUIZ_NAME, quiz->score, quiz->max_score,
                     is_done ? NULL
                             : g_strdup_printf("%sNext: answer the quiz: pathgrade quiz\n", marks));
    }
}

/* What the save broke comes first, then what else it touched, and then the rest in teaching order.
 */
static char *screen_for(const GPtrArray *standings, const GPtrArray *saved) {
    StyledText styled = {g_string_new(isatty(STDOUT_FILENO) ? "\033[H\033[2J" : ""),
                         cli_wants_colour()};
    const char *shown = "Next: nothing. Well done.\n";
    int shown_urgency = -1;
    int score = 0;
    int max_score = 0;

    FOR_EACH (Standing, standing, standings) {
        bool was_saved = texts_hold(saved, standing->name);
        int urgency = was_saved ? 1 + standing->fell : 0;
        if (standing->to_fix != NULL && urgency > shown_urgency) {
            shown = standing->to_fix;
            shown_urgency = urgency;
        }
        if (was_saved && saved->len == 1 && standing->to_fix == NULL) {
            styled_print(&styled, INK_GREEN, "ok");
            styled_print(&styled, INK_PLAIN, "    %s: nothing to mend\n\n", standing->name);
        }

        score = add_scores(score, standing->score);
        max_score += standing->max_score;
    }

    g_autofree char *total = fraction_as_text(score, max_score);
    styled_print(&styled, INK_PLAIN, "%s\n", shown);
    styled_print(&styled, INK_FAINT, "%s so far. Watching for saves; Ctrl-C stops.\n", total);
    return styled_finish(&styled);
}

/* Grades those of the roles that the course sets. */
static bool regrade(const Context *context, GPtrArray *standings, const GPtrArray *roles,
                    GError **error) {
    const Course *course = context->course;
    g_autoptr(GPtrArray) saved = g_ptr_array_new();
    FOR_EACH (char, role, roles) {
        if (g_str_equal(role, QUIZ_NAME) ? course->questions->len > 0
                                         : exercises_find(course->exercises, role) != NULL) {
            g_ptr_array_add(saved, role);
        }
    }
    if (saved->len == 0) {
        return true;
    }

    Grading grading = context->grading;
    grading.only = saved;
    g_autoptr(Result) result = grade_submission(&grading, context->submission, error);
    if (result == NULL) {
        return false;
    }

    record(standings, result);
    return cli_print_owned(screen_for(standings, saved), error);
}

/* Waits until the submission can be read, and returns the roles to grade. A read may fail in the
 * middle of a save, so a failure is told only when it repeats. */
static GPtrArray *next_roles(Context *context) {
    for (int failures = 0;; failures++) {
        g_usleep(POLL_MICROSECONDS);
        g_autoptr(GError) cause = NULL;
        g_autoptr(GPtrArray) changed = context_reread_submission(context, &cause);

        /* After a warning the screen is drawn again, even if the old files came back. */
        if (changed != NULL) {
            return failures > QUIET_FAILURES ? submission_roles(context->course)
                                             : g_steal_pointer(&changed);
        }

        if (failures == QUIET_FAILURES) {
            g_autoptr(GPtrArray) warnings = texts_new();
            texts_add(warnings, "%s. The score above is for the earlier files", cause->message);
            cli_warn(warnings);
        }
    }
}

bool command_watch(Context *context, GError **error) {
    const GOptionEntry entries[] = {OPTION_NO_MEMCHECK(context), OPTION_COURSE(context),
                                    OPTION_UNCONFINED(context), G_OPTION_ENTRY_NULL};
    if (!context_parse(context, entries, 0, 1, error) || !context_supervise(context, error) ||
        !context_open_course(context, error) || !context_find_tools(context, error) ||
        !context_read_submission(context, context->operands[0], error)) {
        return false;
    }

    context_reuse_results(context);
    g_autoptr(GPtrArray) standings = g_ptr_array_new_with_free_func(standing_free);
    g_autoptr(GPtrArray) roles = submission_roles(context->course);
    while (regrade(context, standings, roles, error)) {
        g_ptr_array_unref(roles);
        roles = next_roles(context);
    }
    return false;
}
