#include "base/text.h"
#include "cli/commands.h"
#include "course/course_folder.h"
#include "course/new_exercise.h"
#include "course/template.h"

bool command_new(Context *context, GError **error) {
    char *kind_name = NULL;
    const GOptionEntry entries[] = {
        OPTION_TEXT("kind", &kind_name, "KIND", "search, traversal, suite or program"),
        OPTION_COURSE(context), G_OPTION_ENTRY_NULL};
    if (!context_parse(context, entries, 1, 1, error)) {
        return false;
    }
    if (kind_name == NULL) {
        return fail_input(error,
                          "say which kind it is: --kind search, traversal, suite or program");
    }

    const char *name = context->operands[0];
    g_autofree const char **kinds = kind_names();
    int kind = text_choose(kind_name, kinds, "there is no kind", error);
    g_autofree char *settings =
        kind >= 0 ? course_settings_path(context->course_folder, error) : NULL;
    g_autoptr(GPtrArray) notes = texts_new();
    if (settings == NULL || !course_add_exercise(settings, name, KINDS[kind], notes, error)) {
        return false;
    }

    g_autofree char *done = text_joined(notes, "\n  ");
    return cli_printf(error,
                      "Added %s to the course:\n  %s\n"
                      "Next: check its entry in course.yaml, rewrite what says " TEMPLATE_MARK
                      ", and solve it in reference/%s.c.\n"
                      "      \"pathgrade verify\" lists what is left.\n",
                      name, done, name);
}
