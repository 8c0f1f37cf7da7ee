#include "base/text.h"
#include "class/canvas/pull.h"
#include "class/canvas/push.h"
#include "cli/commands.h"

#include <stdio.h>
#include <unistd.h>

enum { STUDENTS_FOR_EACH_LINE = 100 };

static void show_progress(int students, int files) {
    bool is_terminal = isatty(STDERR_FILENO);
    if (is_terminal || students % STUDENTS_FOR_EACH_LINE == 0) {
        (void)fprintf(stderr, "%d students, %d new files%s", students, files,
                      is_terminal ? "\r" : "\n");
    }
}

static bool pull(Context *context, const char *page, const char *folder, GError **error) {
    g_autoptr(GPtrArray) failures = texts_new();
    Pull pull = {.failures = failures, .progress = show_progress};
    if (!canvas_pull(page, folder, &pull, error)) {
        return false;
    }

    FOR_EACH (char, failure, failures) {
        cli_printf(NULL, "NOT FETCHED, so there will be no score: %s\n", failure);
    }
    context->status = failures->len > 0 ? EXIT_BELOW : 0;
    return cli_printf(error, "Pulled %d student%s: %d new file%s, and %d that were here already.\n",
                      pull.students, text_plural(pull.students), pull.fetched,
                      text_plural(pull.fetched), pull.unchanged);
}

static bool push(Context *context, const char *results, Push push, GError **error) {
    if (!canvas_push(results, &push, error)) {
        return false;
    }

    context->status = push.failed > 0 ? EXIT_OUR_FAULT : 0;
    return cli_printf(error, "\n%d %s, %d already there, %d left, %d failed.%s\n", push.changed,
                      push.writes ? "posted" : "to post", push.unchanged, push.left, push.failed,
                      push.writes ? "" : " Nothing was changed: to post them, add --yes.");
}

bool command_canvas(Context *context, GError **error) {
    gboolean yes = FALSE;
    gboolean replace = FALSE;
    char *only = NULL;
    const GOptionEntry entries[] = {
        OPTION_FLAG("yes", &yes, "Post the grades; without it, push only shows them"),
        OPTION_TEXT("only", &only, "STUDENT", "Push one student, by Canvas's id or by name"),
        OPTION_FLAG("replace", &replace, "Also replace grades that pathgrade did not write"),
        G_OPTION_ENTRY_NULL};

    if (!context_parse(context, entries, 1, 3, error)) {
        return false;
    }

    char **operands = context->operands;
    guint count = g_strv_length(operands);
    if (g_str_equal(operands[0], "pull") && count == 3 && !yes && !replace && only == NULL) {
        return pull(context, operands[1], operands[2], error);
    }
    if (g_str_equal(operands[0], "push") && count == 2) {
        return push(context, operands[1], (Push){.writes = yes, .replaces = replace, .only = only},
                    error);
    }
    return fail_input(error, "write \"pathgrade canvas pull URL DIR\", or \"pathgrade canvas push "
                             "RESULTS\" with its options");
}
