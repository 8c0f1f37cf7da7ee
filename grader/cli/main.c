#include "base/text.h"
#include "base/version.h"
#include "cli/commands.h"
#include "run/machine.h"

#include <fcntl.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

static const Command COMMANDS[] = {
    {"grade", "[SUBMISSION]", "Grade a submission, and say what to fix", command_grade},
    {"hint", "EXERCISE [NUMBER]", "Give a hint; a higher number gives a stronger one",
     command_hint},
    {"explain", "[ID]", "Teach the lesson behind a finding, or list them all", command_explain},
    {"quiz", "[SUBMISSION]", "Ask the quiz questions, and save the answers", command_quiz},
    {"debug", "EXERCISE [SCENARIO]", "Build one case as a program for gdb and valgrind",
     command_debug},
    {"watch", "[SUBMISSION]", "Grade each file as it is saved, and show what to fix next",
     command_watch},
    {"play", "[SUBMISSION]", "Draw maps in the browser, and watch the code search them",
     command_play},
    {"show", "SCENARIO [SUBMISSION]", "Draw a scenario, and a run on it", command_show},
    {"compare", "SCENARIO [SUBMISSION]", "Put the searches and the heuristics side by side",
     command_compare},
    {"batch", "INPUT --out DIR", "Grade a whole class, from a folder or an LMS download",
     command_batch},
    {"canvas", "pull|push ...", "Fetch work from Canvas (URL DIR), or post its grades (RESULTS)",
     command_canvas},
    {"merge", "SHARE... --out DIR", "Join the shares that batch --shard graded", command_merge},
    {"term", "RESULTS...", "Give the term's table from its assignments' results", command_term},
    {"similar", "RESULTS", "Rank the pairs of submissions that are most alike", command_similar},
    {"init", "DIR", "Copy a course, for an instructor to edit", command_init},
    {"new", "NAME --kind KIND", "Add an exercise to a course: your own, or --from a contest",
     command_new},
    {"handout", "DIR", "Write the students' repository, or a host's autograder", command_handout},
    {"verify", "[COURSE]", "Check a course, for its author", command_verify},
    {"doctor", "", "Check the compiler, valgrind and the confinement", command_doctor},
};

static char *usage(void) {
    GString *text = g_string_new("pathgrade grades pathfinding exercises written in C.\n\n"
                                 "Usage: pathgrade COMMAND [OPTION...]\n\n");
    for (size_t i = 0; i < G_N_ELEMENTS(COMMANDS); i++) {
        g_string_append_printf(text, "  %-8s %-22s %s\n", COMMANDS[i].name, COMMANDS[i].operands,
                               COMMANDS[i].summary);
    }

    g_string_append(text, "\n\"pathgrade COMMAND --help\" lists a command's options, and "
                          "\"pathgrade --version\" gives the version.\n\n"
                          "Exit status: 0 full marks, 1 fewer, 2 bad usage or a bad course, "
                          "3 the grader failed.\n");
    return g_string_free(text, FALSE);
}

/* Returns the exit status, which counts only if no error was set. */
static int dispatch(char **arguments, GError **error) {
    const char *name = arguments[0];
    if (name == NULL || g_strv_contains((const char *[]){"--help", "-h", "help", NULL}, name)) {
        g_autofree char *text = usage();
        (void)fputs(text, name == NULL ? stderr : stdout);
        return name == NULL ? EXIT_BAD_INPUT : 0;
    }
    if (g_str_equal(name, "--version")) {
        cli_print("pathgrade " PATHGRADE_VERSION "\n", error);
        return 0;
    }

    const char *names[G_N_ELEMENTS(COMMANDS) + 1] = {NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(COMMANDS); i++) {
        names[i] = COMMANDS[i].name;
    }

    int index = text_choose(name, names, "there is no command", error);
    if (index < 0) {
        return EXIT_BAD_INPUT;
    }

    g_auto(Context) context;
    context_begin(&context, &COMMANDS[index], arguments);
    return COMMANDS[index].run(&context, error) ? context.status : EXIT_OUR_FAULT;
}

/* Whoever started us may have closed a standard stream, or ignored SIGCHLD. */
static void settle_process(void) {
    for (int fd = 0; fd <= STDERR_FILENO; fd++) {
        if (fcntl(fd, F_GETFD) < 0) {
            (void)open("/dev/null", O_RDWR);
        }
    }

    (void)signal(SIGCHLD, SIG_DFL);
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
    (void)setlocale(LC_CTYPE, "C.UTF-8"); /* for GLib's --help, and names in archives */
}

int main(int count G_GNUC_UNUSED, char **arguments) {
    settle_process();
    machine_prepare();

    g_autoptr(GError) error = NULL;
    int status = dispatch(arguments + 1, &error);
    if (error == NULL) {
        return status;
    }

    machine_name_limits(&error);
    g_autofree char *message = g_strchomp(text_safe(error->message, -1));
    (void)fprintf(stderr, "pathgrade: %s\n", message);
    return g_error_matches(error, PATHGRADE_ERROR, ERROR_INPUT) ? EXIT_BAD_INPUT : EXIT_OUR_FAULT;
}
