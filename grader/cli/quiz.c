#include "base/file.h"
#include "cli/commands.h"
#include "course/answers_file.h"

#include <stdio.h>

enum { QUIT = -1 };

static void show_question(const Question *question, guint number, guint count) {
    g_autoptr(GString) text = g_string_new("\n");
    g_autofree char *lead = g_strdup_printf("%u/%u  ", number, count);
    text_append_wrapped(text, lead, question->text);
    for (int i = 0; i < question->option_count; i++) {
        g_autofree char *letter = g_strdup_printf("  %c) ", 'A' + i);
        text_append_wrapped(text, letter, question->options[i]);
    }
    cli_print(text->str, NULL);
}

/* Returns the letter, `current` for an empty line, or QUIT. */
static int ask(const Question *question, char current) {
    while (true) {
        g_autofree char *kept =
            current != 0 ? g_strdup_printf("keeps %c", current) : g_strdup("skips");
        cli_printf(NULL,
                   "Your answer (A to %c; Enter %s; q quits): ", 'A' + question->option_count - 1,
                   kept);

        g_autofree char *line = NULL;
        size_t capacity = 0;
        if (getline(&line, &capacity, stdin) < 0 || text_same_name(g_strstrip(line), "q")) {
            return QUIT;
        }
        char letter = answer_letter(line, question);
        if (line[0] == '\0' || letter != 0) {
            return letter != 0 ? letter : current;
        }
        cli_print("That is not one of the options.\n", NULL);
    }
}

/* A file that cannot be read whole is never overwritten: it may hold answers. */
static char *read_saved(const Submission *submission, const Course *course, GError **error) {
    const SubmittedFile *file = submission_file(submission, QUIZ_NAME);
    if (file->name == NULL) {
        return g_malloc0(course->questions->len + 1);
    }
    if (file->bytes == NULL) {
        return fail_input(error, "%s: %s", file->name, file->refusal);
    }

    g_autoptr(GPtrArray) problems = texts_new();
    g_autofree char *letters = answers_parse(file->name, file->bytes, course->questions, problems);
    if (problems->len > 0) {
        return fail_input(error, "%s. Mend or delete the file first",
                          (const char *)g_ptr_array_index(problems, 0));
    }
    return g_steal_pointer(&letters);
}

static bool run_quiz(const Course *course, const Submission *submission, GError **error) {
    guint count = course->questions->len;
    const char *name = submission_file(submission, QUIZ_NAME)->name;
    g_autofree char *path =
        g_build_filename(submission->folder, name != NULL ? name : "answers.yaml", NULL);
    g_autofree char *letters = read_saved(submission, course, error);

    if (letters == NULL) {
        return false;
    }

    for (guint i = 0; i < count; i++) {
        const Question *question = g_ptr_array_index(course->questions, i);
        show_question(question, i + 1, count);

        int letter = ask(question, letters[i]);
        if (letter == QUIT) {
            break;
        }

        /* Saved as it is given, so that Ctrl-C loses nothing. */
        bool changed = letter != letters[i];
        letters[i] = (char)letter;

        g_autofree char *text = answers_to_yaml(letters, (int)count);
        if (changed && !file_replace(path, text, strlen(text), error)) {
            return false;
        }
    }

    int answered = 0;
    for (guint i = 0; i < count; i++) {
        answered += letters[i] != 0;
    }

    g_autofree char *shown = text_safe_line(path);
    return cli_printf(
        error, "\n%d of %u answered, in %s. To have them marked: pathgrade grade --only quiz\n",
        answered, count, shown);
}

bool command_quiz(Context *context, GError **error) {
    const GOptionEntry entries[] = {OPTION_COURSE(context), G_OPTION_ENTRY_NULL};
    if (!context_parse(context, entries, 0, 1, error) || !context_open_course(context, error) ||
        !context_read_submission(context, context->operands[0], error)) {
        return false;
    }
    if (context->course->questions->len == 0) {
        return fail_input(error, "this course has no quiz");
    }
    return run_quiz(context->course, context->submission, error);
}
