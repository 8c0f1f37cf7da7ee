#include "pipeline/handout.h"

#include "base/text.h"
#include "base/tree.h"
#include "cli/cli.h"
#include "course/course_folder.h"
#include "pipeline/verify.h"

typedef struct {
    const Course *course;
    const char *folder;
    const char *grader;
} Request;

static int say(const char *path, const char *what, GError **error) {
    g_autofree char *shown = text_safe_line(path);
    g_autofree char *text = g_strdup_printf("Wrote %s. %s\n", shown, what);
    return cli_print(text, error) ? 0 : EXIT_OUR_FAULT;
}

static int write_for_students(const Sandbox *sandbox, const char *scratch, void *data,
                              GError **error) {
    const Request *request = data;
    g_autoptr(Toolchain) tools = toolchain_find(sandbox, scratch, false, error);
    Grading grading = {.course = request->course, .tools = tools, .jobs = cli_core_count()};
    g_autoptr(GTree) tree =
        tools != NULL ? handout_for_students(&grading, request->grader, error) : NULL;
    if (tree == NULL || !tree_write_folder(tree, request->folder, error)) {
        return EXIT_OUR_FAULT;
    }
    return say(request->folder,
               request->grader != NULL
                   ? "It holds no solution, key, hidden scenario or official seed."
                   : "Without --grader, its container and workflows do not know where to "
                     "get\npathgrade: set that in .ci/install-pathgrade.",
               error);
}

int command_handout(const Command *command, char **arguments, GError **error) {
    g_autofree char *folder = NULL;
    g_autofree char *grader = NULL;
    g_autofree char *zip = NULL;
    const GOptionEntry entries[] = {
        OPTION_COURSE(&folder),
        OPTION_TEXT("grader", &grader, "PLACE",
                    "Where students get pathgrade: a git URL[#REF], or a .deb file or URL"),
        OPTION_TEXT("gradescope", &zip, "FILE.zip", "Write Gradescope's autograder instead"),
        G_OPTION_ENTRY_NULL};
    g_auto(GStrv) operands = cli_parse(command, arguments, entries, 0, 1, error);
    if (operands != NULL && (operands[0] == NULL) == (zip == NULL)) {
        error_set(error, ERROR_INPUT, "handout takes either a folder, or --gradescope FILE.zip");
        return EXIT_BAD_INPUT;
    }
    g_autoptr(Course) course = operands != NULL ? course_open(folder, error) : NULL;
    if (course == NULL || !verify_pinned_orders(course->scenarios, error)) {
        return EXIT_BAD_INPUT;
    }
    if (zip == NULL) {
        return cli_supervised(write_for_students, &(Request){course, operands[0], grader}, error);
    }
    g_autoptr(GTree) tree = handout_for_gradescope(course, error);
    return tree != NULL && tree_write_zip(tree, zip, error)
               ? say(zip, "It holds the solutions and the key: give it only to Gradescope.", error)
               : EXIT_OUR_FAULT;
}
