#include "pipeline/doctor.h"

#include "cli/cli.h"
#include "report/formats.h"

static int examine(const Sandbox *sandbox, const char *scratch, void *data G_GNUC_UNUSED,
                   GError **error) {
    g_autoptr(GPtrArray) checklist = checklist_new();
    doctor_examine(sandbox, scratch, checklist);
    g_autofree char *text = render_checklist(checklist, cli_wants_colour(stdout));
    cli_print(text, error);
    return checklist_passed(checklist) ? 0 : EXIT_OUR_FAULT;
}

int command_doctor(const Command *command, char **arguments, GError **error) {
    const GOptionEntry entries[] = {G_OPTION_ENTRY_NULL};
    g_auto(GStrv) operands = cli_parse(command, arguments, entries, 0, 0, error);
    return operands != NULL ? cli_supervised(examine, NULL, error) : EXIT_BAD_INPUT;
}
