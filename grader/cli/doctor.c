#include "course/doctor.h"

#include "cli/commands.h"
#include "report/formats.h"

bool command_doctor(Context *context, GError **error) {
    const GOptionEntry entries[] = {G_OPTION_ENTRY_NULL};
    if (!context_parse(context, entries, 0, 0, error) || !context_supervise(context, error)) {
        return false;
    }

    g_autoptr(GPtrArray) checklist = checklist_new();
    doctor_examine(context->sandbox, context->scratch, checklist);
    context->status = checklist_passed(checklist) ? 0 : EXIT_OUR_FAULT;
    return cli_print_owned(render_checklist(checklist, cli_wants_colour()), error);
}
