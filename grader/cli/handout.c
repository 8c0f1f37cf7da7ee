#include "author/handout.h"

#include "author/release.h"
#include "author/verify.h"
#include "base/each.h"
#include "base/tree.h"
#include "cli/commands.h"

static bool say(const char *path, const char *what, GError **error) {
    g_autofree char *shown = text_safe_line(path);
    return cli_printf(error, "Wrote %s. %s\n", shown, what);
}

static bool write_for_students(Context *context, const char *folder, const char *assignment,
                               const char *grader, GError **error) {
    context->no_memcheck = true;
    g_autoptr(GPtrArray) released = release_choose(context->course, assignment, folder, error);
    if (released == NULL || !context_supervise(context, error) ||
        !context_find_tools(context, error)) {
        return false;
    }

    g_autoptr(GTree) tree = handout_for_students(&context->grading, released, grader, error);
    g_autoptr(GPtrArray) kept = texts_new();
    if (tree == NULL || !release_write(tree, folder, assignment != NULL, kept, error)) {
        return false;
    }

    FOR_EACH (char, path, kept) {
        cli_printf(NULL, "Kept %s as it is there, though this handout has another version.\n",
                   path);
    }
    const char *remark = grader != NULL
                             ? "It holds no solution, key, hidden scenario or official seed."
                             : "Without --grader, its container and workflows do not know where to "
                               "get\npathgrade: set that in .ci/install-pathgrade.";
    return say(folder, remark, error);
}

static bool write_for_gradescope(const Course *course, const char *zip, GError **error) {
    g_autoptr(GTree) tree = handout_for_gradescope(course, error);
    return tree != NULL && tree_write_zip(tree, zip, error) &&
           say(zip, "It holds the solutions and the key: give it only to Gradescope.", error);
}

bool command_handout(Context *context, GError **error) {
    char *grader = NULL;
    char *zip = NULL;
    const GOptionEntry entries[] = {
        OPTION_COURSE(context), OPTION_ASSIGNMENT(context),
        OPTION_TEXT("grader", &grader, "PLACE",
                    "Where students get pathgrade: a git URL[#REF], or a .deb file or URL"),
        OPTION_TEXT("gradescope", &zip, "FILE.zip", "Write Gradescope's autograder instead"),
        G_OPTION_ENTRY_NULL};
    if (!context_parse(context, entries, 0, 1, error)) {
        return false;
    }

    const char *folder = context->operands[0];
    if ((folder == NULL) == (zip == NULL)) {
        return fail_input(error, "handout takes either a folder, or --gradescope FILE.zip");
    }
    /* A repository keeps the assignments that it has, so its course is narrowed in another way. */
    const char *assignment = folder != NULL ? g_steal_pointer(&context->assignment) : NULL;
    if (!context_open_course(context, error) ||
        !verify_pinned_orders(context->course, context->course->scenarios, error)) {
        return false;
    }

    return zip != NULL ? write_for_gradescope(context->course, zip, error)
                       : write_for_students(context, folder, assignment, grader, error);
}
