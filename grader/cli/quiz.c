#include "base/each.h"
#include "base/file.h"
#include "base/text.h"
#include "cli/cli.h"
#include "course/answers_file.h"
#include "course/course_folder.h"

#include <stdlib.h>
#include <string.h>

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
        g_autofree char *prompt = g_strdup_printf(
            "Your answer (A to %c; Enter %s; q quits): ", 'A' + question->option_count - 1, kept);
        cli_print(prompt, NULL);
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
    const SubmittedFile *file = &submission->answers;
    if (file->name == NULL) {
        return g_malloc0(course->questions->len + 1);
    }
    if (file->bytes == NULL) {
        error_set(error, ERROR_INPUT, "%s: %s", file->name, file->refusal);
        return NULL;
    }
    g_autoptr(GPtrArray) problems = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *letters = answers_parse(file->name, file->bytes, course->questions, problems);
    if (problems->len > 0) {
        error_set(error, ERROR_INPUT, "%s. Mend or delete the file first",
                  (const char *)g_ptr_array_index(problems, 0));
        return NULL;
    }
    return g_steal_pointer(&letters);
}

static bool run_quiz(const Course *course, const Submission *submission, GError **error) {
    guint count = course->questions->len;
    const char *name = submission->answers.name != NULL ? submission->answers.name : "answers.yaml";
    g_autofree char *path = g_build_filename(submission->folder, name, NULL);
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
    g_autofree char *summary = g_strdup_printf(
        "\n%d of %u answered, in %s. To have them marked: pathgrade grade --only quiz\n", answered,
        count, shown);
    return cli_print(summary, error);
}

int command_quiz(const Command *command, char **arguments, GError **error) {
    g_autofree char *folder = NULL;
    const GOptionEntry entries[] = {OPTION_COURSE(&folder), G_OPTION_ENTRY_NULL};
    g_auto(GStrv) operands = cli_parse(command, arguments, entries, 0, 1, error);
    g_autoptr(Course) course = operands != NULL ? course_open(folder, error) : NULL;
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(Submission) submission =
        course != NULL ? cli_read_submission(operands[0], course, warnings, error) : NULL;
    cli_warn(warnings);
    if (submission != NULL && course->questions->len == 0) {
        error_set(error, ERROR_INPUT, "this course has no quiz");
        return EXIT_BAD_INPUT;
    }
    return submission != NULL && run_quiz(course, submission, error) ? 0 : EXIT_BAD_INPUT;
}
