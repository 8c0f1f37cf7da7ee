/* The files' bytes are compared with those last graded, so a save made during a run is graded next.
 * That also works where change notices do not: on shared folders, and in WSL. */
#include "base/each.h"
#include "cli/setting.h"
#include "report/page.h"

#include <unistd.h>

enum { POLL_MICROSECONDS = 150000, QUIZ = EXERCISE_COUNT };

/* Of an exercise or the quiz, as last graded. */
typedef struct {
    int score;
    int max_score;
    bool fell;    /* when it was last graded */
    char *to_fix; /* NULL when there is nothing */
} Standing;

typedef struct {
    Setting *setting;
    gboolean no_memcheck;
    Standing standings[EXERCISE_COUNT + 1];
} Watcher;

static void set_standing(Standing *standing, int score, int max_score, char *to_fix) {
    g_free(standing->to_fix);
    *standing = (Standing){score, max_score, score < standing->score, NULL};
    standing->to_fix = to_fix;
}

static void record(Watcher *watcher, const Result *result) {
    FOR_EACH (ExerciseResult, exercise, result->exercises) {
        g_autofree char *cause = first_cause_as_text(result, exercise, cli_wants_colour(stdout));
        g_autofree char *advice = exercise->status == STATUS_ERROR
                                      ? g_strdup("run \"pathgrade doctor\"")
                                      : exercise_advice(exercise);
        set_standing(&watcher->standings[exercise->exercise->id], exercise_result_score(exercise),
                     exercise_result_max_score(exercise),
                     exercise->status == STATUS_PASSED
                         ? NULL
                         : g_strdup_printf("%sNext: %s\n", cause, advice));
    }
    const QuizResult *quiz = &result->quiz;
    if (quiz->included) {
        g_autofree char *marks = quiz_as_text(quiz);
        bool is_done =
            marks[0] != '\0' && quiz->score == quiz->max_score && quiz->problems->len == 0;
        set_standing(&watcher->standings[QUIZ], quiz->score, quiz->max_score,
                     is_done ? NULL
                             : g_strdup_printf("%sNext: answer the quiz: pathgrade quiz\n", marks));
    }
}

/* What the save broke comes first, then what else it touched, and then the rest in teaching order.
 */
static char *screen_for(const Watcher *watcher, unsigned saved) {
    const GPtrArray *exercises = watcher->setting->course->exercises;
    Page page = {g_string_new(isatty(STDOUT_FILENO) ? "\033[H\033[2J" : ""),
                 cli_wants_colour(stdout)};
    const char *shown = NULL;
    int shown_urgency = -1;
    int score = 0;
    int max_score = 0;
    for (guint i = 0; i <= exercises->len; i++) {
        int id = i < exercises->len ? (int)((const Exercise *)g_ptr_array_index(exercises, i))->id
                                    : QUIZ;
        const Standing *standing = &watcher->standings[id];
        int urgency = (saved & BIT(id)) != 0 ? 1 + standing->fell : 0;
        if (standing->to_fix != NULL && urgency > shown_urgency) {
            shown = standing->to_fix;
            shown_urgency = urgency;
        }
        score = score == SCORE_UNKNOWN || standing->score == SCORE_UNKNOWN
                    ? SCORE_UNKNOWN
                    : score + standing->score;
        max_score += standing->max_score;
        if (saved == BIT(id) && standing->to_fix == NULL) {
            page_print(&page, INK_GREEN, "ok");
            page_print(&page, INK_PLAIN, "    %s: nothing to mend\n\n",
                       id == QUIZ ? "quiz" : EXERCISE_NAMES[id]);
        }
    }
    g_autofree char *total = fraction_as_text(score, max_score);
    page_print(&page, INK_PLAIN, "%s\n", shown != NULL ? shown : "Next: nothing. Well done.\n");
    page_print(&page, INK_FAINT, "%s so far. Watching for saves; Ctrl-C stops.", total);
    page_print(&page, INK_PLAIN, "\n");
    return g_string_free(page.out, FALSE);
}

static bool regrade(Watcher *watcher, unsigned saved, GError **error) {
    Grading grading = watcher->setting->grading;
    grading.only = saved;
    g_autoptr(Result) result = grade_submission(&grading, watcher->setting->submission, error);
    if (result == NULL) {
        return false;
    }
    record(watcher, result);
    g_autofree char *screen = screen_for(watcher, saved);
    return cli_print(screen, error);
}

static int watch(const Sandbox *sandbox, const char *scratch, void *data, GError **error) {
    Watcher *watcher = data;
    Setting *setting = watcher->setting;
    if (!setting_open(setting, sandbox, scratch, !watcher->no_memcheck, error) ||
        !setting_read_submission(setting, setting->operands[0], error)) {
        return EXIT_OUR_FAULT;
    }
    unsigned in_course = setting->course->questions->len > 0 ? ONLY_QUIZ : 0;
    FOR_EACH (Exercise, exercise, setting->course->exercises) {
        in_course |= BIT(exercise->id);
    }
    for (unsigned saved = in_course; saved == 0 || regrade(watcher, saved, error);) {
        g_usleep(POLL_MICROSECONDS);
        saved = setting_reread_submission(setting) & in_course;
    }
    for (int id = 0; id <= QUIZ; id++) {
        g_free(watcher->standings[id].to_fix);
    }
    return EXIT_OUR_FAULT;
}

int command_watch(const Command *command, char **arguments, GError **error) {
    g_auto(Setting) setting = {0};
    Watcher watcher = {.setting = &setting};
    const GOptionEntry entries[] = {
        OPTION_FLAG("no-memcheck", &watcher.no_memcheck, "Skip valgrind"), SETTING_OPTIONS(setting),
        G_OPTION_ENTRY_NULL};
    setting.operands = cli_parse(command, arguments, entries, 0, 1, error);
    return setting.operands != NULL ? cli_supervised(watch, &watcher, error) : EXIT_BAD_INPUT;
}
