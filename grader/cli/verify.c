#include "course/verify.h"

#include "base/checklist.h"
#include "cli/commands.h"
#include "report/formats.h"

bool command_verify(Context *context, GError **error) {
    const GOptionEntry entries[] = {OPTION_COURSE(context), G_OPTION_ENTRY_NULL};
    if (!context_parse(context, entries, 0, 1, error)) {
        return false;
    }
    if (context->operands[0] != NULL) {
        context->course_folder = context->operands[0];
    }

    g_autoptr(GPtrArray) checklist = checklist_new();
    context->grading.staff = true;
    if (!context_supervise(context, error) || !context_open_course(context, error) ||
        !context_find_tools(context, error) ||
        !verify_course(&context->grading, checklist, error)) {
        return false;
    }

    context->status = checklist_passed(checklist) ? 0 : EXIT_BAD_INPUT;
    return cli_print_owned(render_checklist(checklist, cli_wants_colour()), error);
}
