#include "pipeline/verify.h"

#include "cli/cli.h"
#include "course/course_folder.h"
#include "report/formats.h"

static int verify(const Sandbox *sandbox, const char *scratch, void *folder, GError **error) {
    g_autoptr(Course) course = course_open(folder, error);
    g_autoptr(Toolchain) tools =
        course != NULL ? toolchain_find(sandbox, scratch, true, error) : NULL;
    g_autoptr(GPtrArray) checklist = checklist_new();
    Grading grading = {.course = course, .tools = tools, .staff = true, .jobs = cli_core_count()};
    if (tools == NULL || !verify_course(&grading, checklist, error)) {
        return EXIT_OUR_FAULT;
    }
    g_autofree char *text = render_checklist(checklist, cli_wants_colour(stdout));
    cli_print(text, error);
    return checklist_passed(checklist) ? 0 : EXIT_BAD_INPUT;
}

int command_verify(const Command *command, char **arguments, GError **error) {
    g_autofree char *folder = NULL;
    const GOptionEntry entries[] = {OPTION_COURSE(&folder), G_OPTION_ENTRY_NULL};
    g_auto(GStrv) operands = cli_parse(command, arguments, entries, 0, 1, error);
    return operands != NULL
               ? cli_supervised(verify, operands[0] != NULL ? operands[0] : folder, error)
               : EXIT_BAD_INPUT;
}
