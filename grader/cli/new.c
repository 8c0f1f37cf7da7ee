#include "base/text.h"
#include "cli/commands.h"
#include "course/course_folder.h"
#include "course/new_exercise.h"
#include "course/template.h"

static const Kind *choose_kind(const char *name, const char *package, GError **error) {
    if (name == NULL && package == NULL) {
        return fail_input(error,
                          "say which kind it is: --kind search, traversal, suite or program");
    }

    g_autofree const char **kinds = kind_names();
    int index = name != NULL ? text_choose(name, kinds, "there is no kind", error) : 0;
    while (name == NULL && KINDS[index]->read_package == NULL) {
        index++;
    }

    if (index >= 0 && package != NULL && KINDS[index]->read_package == NULL) {
        return fail_input(error, "a problem package makes a program. Leave out --kind");
    }
    return index >= 0 ? KINDS[index] : NULL;
}

bool command_new(Context *context, GError **error) {
    char *kind_name = NULL;
    char *package = NULL;
    const GOptionEntry entries[] = {
        OPTION_TEXT("kind", &kind_name, "KIND", "search, traversal, suite or program"),
        OPTION_TEXT("from", &package, "PACKAGE", "Make it of a Kattis or ICPC problem package"),
        OPTION_COURSE(context), G_OPTION_ENTRY_NULL};
    if (!context_parse(context, entries, 1, 1, error)) {
        return false;
    }

    const char *name = context->operands[0];
    const Kind *kind = choose_kind(kind_name, package, error);
    g_autofree char *settings =
        kind != NULL ? course_settings_path(context->course_folder, error) : NULL;
    g_autoptr(GPtrArray) notes = texts_new();
    if (settings == NULL || !course_add_exercise(settings, name, kind, package, notes, error)) {
        return false;
    }

    g_autofree char *done = text_joined(notes, "\n  ");
    g_autofree char *to_solve =
        package == NULL ? g_strdup_printf(", and solve it in reference/%s.c", name) : g_strdup("");
    return cli_printf(error,
                      "Added %s to the course:\n  %s\n"
                      "Next: check its entry in course.yaml, rewrite what says " TEMPLATE_MARK
                      "%s.\n"
                      "      \"pathgrade verify\" lists what is left.\n",
                      name, done, to_solve);
}
