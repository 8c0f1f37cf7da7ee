#include "base/file.h"
#include "base/text.h"
#include "cli/commands.h"
#include "submission/answers_file.h"

#include <stdio.h>
#include <string.h>

static void show_question(const Question *question, const char *student, guint number,
                          guint count) {
    g_autoptr(GString) text = g_string_new("\n");
    g_autofree char *lead = g_strdup_printf("%u/%u  ", number, count);
    g_autofree char *asked = question_text(question, student);
    text_append_lines(text, lead, asked);

    for (int i = 0; i < question->option_count; i++) {
        g_autofree char *letter = g_strdup_printf("  %c) ", 'A' + i);
        text_append_wrapped(text, letter, question->options[i]);
    }
    cli_print(text->str, NULL);
}

/* NULL if the student quits. */
static char *read_reply(void) {
    g_autofree char *line = NULL;
    size_t capacity = 0;
    bool quits = getline(&line, &capacity, stdin) < 0 || text_same_name(g_strstrip(line), "q");
    return quits ? NULL : g_steal_pointer(&line);
}

/* Returns the answer, `current` for an empty line, or NULL if the student quits. */
static char *ask(const Question *question, const char *current) {
    g_autofree char *form = question_form(question);
    g_autofree char *spelt = answer_spelling(question, current);

    while (true) {
        cli_printf(NULL, "Your answer (%s; Enter %s%s; q quits): ", form,
                   current[0] != '\0' ? "keeps " : "skips", spelt);
        g_autofree char *reply = read_reply();
        if (reply == NULL || reply[0] == '\0') {
            return g_strdup(reply != NULL ? current : NULL);
        }

        char *answer = answer_from_text(reply, question);
        if (answer != NULL) {
            return answer;
        }
        cli_print(question->option_count > 0 ? "That is not one of the options.\n"
                                             : "That was not understood.\n",
                  NULL);
    }
}

/* Returns false if the student quits. */
static bool ask_for_id(Answers *answers) {
    while (answers->student == NULL) {
        cli_print("\nYour graph is drawn from your student id. What is it? (q quits): ", NULL);
        g_autofree char *reply = read_reply();
        if (reply == NULL) {
            return false;
        }
        answers->student = reply[0] != '\0' ? text_safe_line(reply) : NULL;
    }
    return true;
}

/* A file that cannot be read whole is never overwritten: it may hold answers. */
static Answers *read_saved(const Submission *submission, const Course *course, GError **error) {
    const SubmittedFile *file = submission_file(submission, QUIZ_NAME);
    if (file->name == NULL) {
        return answers_new(course->questions);
    }
    if (file->bytes == NULL) {
        return fail_input(error, "%s: %s", file->name, file->refusal);
    }

    g_autoptr(GPtrArray) problems = texts_new();
    g_autoptr(Answers) answers =
        answers_parse(file->name, file->bytes, course->questions, problems);
    if (problems->len > 0) {
        return fail_input(error, "%s. Mend or delete the file first",
                          (const char *)g_ptr_array_index(problems, 0));
    }
    return g_steal_pointer(&answers);
}

static bool run_quiz(const Course *course, const Submission *submission, GError **error) {
    guint count = course->questions->len;
    const char *name = submission_file(submission, QUIZ_NAME)->name;
    g_autofree char *path =
        g_build_filename(submission->folder, name != NULL ? name : "answers.yaml", NULL);
    g_autoptr(Answers) answers = read_saved(submission, course, error);
    if (answers == NULL) {
        return false;
    }

    for (guint i = 0; i < count; i++) {
        const Question *question = g_ptr_array_index(course->questions, i);
        bool needs_id = question->type == ASK_TRACE && answers->student == NULL;
        if (needs_id && !ask_for_id(answers)) {
            break;
        }

        show_question(question, answers->student, i + 1, count);
        char *answer = ask(question, g_ptr_array_index(answers->given, i));
        if (answer == NULL) {
            break;
        }

        /* Saved as it is given, so that Ctrl-C loses nothing. */
        bool changed = needs_id || !g_str_equal(answer, g_ptr_array_index(answers->given, i));
        answers_set(answers, i, answer);
        g_autofree char *text = answers_to_yaml(answers, course->questions);
        if (changed && !file_replace(path, text, strlen(text), error)) {
            return false;
        }
    }

    g_autofree char *shown = text_safe_line(path);
    return cli_printf(error, "\n%d of %u answered, in %s. %s\n", answers_count(answers), count,
                      shown,
                      course->has_key ? "To have them marked: pathgrade grade --only quiz"
                                      : "Your instructor marks them later.");
}

bool command_quiz(Context *context, GError **error) {
    const GOptionEntry entries[] = {OPTION_COURSE(context), G_OPTION_ENTRY_NULL};
    context->runs_no_code = true;
    if (!context_parse(context, entries, 0, 1, error) || !context_supervise(context, error) ||
        !context_open_course(context, error) ||
        !context_read_submission(context, context->operands[0], error)) {
        return false;
    }
    if (context->course->questions->len == 0) {
        return fail_input(error, "this course has no quiz");
    }
    if (!g_file_test(context->submission->folder, G_FILE_TEST_IS_DIR)) {
        return fail_input(error, "answers cannot be saved in an archive. Unpack it first");
    }
    return run_quiz(context->course, context->submission, error);
}
