#include "course/handout.h"

#include "base/each.h"
#include "base/text.h"
#include "base/tree.h"
#include "cli/commands.h"
#include "course/bundles.h"
#include "course/release.h"
#include "kinds/maps.h"

static bool say(const char *path, const char *what, GError **error) {
    g_autofree char *shown = text_safe_line(path);
    return cli_printf(error, "Wrote %s. %s\n", shown, what);
}

static GTree *students_files(Context *context, const char *folder, const char *assignment,
                             const char *grader, GError **error) {
    /* Valgrind is needed only to learn which faults are those of a program's given files. */
    context->no_memcheck = true;
    FOR_EACH (Exercise, exercise, context->course->exercises) {
        context->no_memcheck &= !(exercise->has_main && exercise_gives_code(exercise));
    }

    g_autoptr(GPtrArray) released = release_choose(context->course, assignment, folder, error);
    if (released == NULL || !context_supervise(context, error) ||
        !context_find_tools(context, error)) {
        return NULL;
    }
    return handout_for_students(&context->grading, released, grader, error);
}

static const char *remark_on(const char *grader) {
    if (grader == NULL) {
        return "Without --grader, it does not know where to get pathgrade.\nSet that in its script "
               "install-pathgrade.";
    }
    if (g_str_has_suffix(grader, ".deb")) {
        return "It holds no solution, key, hidden scenario or official seed.\nA .deb suits one "
               "release and one processor. \"make portable\" writes an archive that suits all.";
    }
    if (!g_str_has_suffix(grader, ".tar.gz")) {
        return "Students will clone all of that repository, so your course must not be in it.";
    }
    return "It holds no solution, key, hidden scenario or official seed.";
}

static bool write_for_students(Context *context, const char *folder, const char *assignment,
                               const char *grader, GError **error) {
    g_autoptr(GTree) tree = students_files(context, folder, assignment, grader, error);
    g_autoptr(GPtrArray) kept = texts_new();
    if (tree == NULL || !release_write(tree, folder, assignment != NULL, kept, error)) {
        return false;
    }

    FOR_EACH (char, path, kept) {
        cli_printf(NULL, "Kept %s as it is there, though this handout has another version.\n",
                   path);
    }
    return say(folder, remark_on(grader), error);
}

static bool write_for_classroom50(Context *context, const char *folder, const char *assignment,
                                  const char *grader, GError **error) {
    g_autoptr(GTree) handout = students_files(context, folder, assignment, grader, error);
    g_autoptr(GTree) tree = handout != NULL ? bundle_for_classroom50(handout, assignment) : NULL;
    return tree != NULL && tree_write_folder(tree, folder, error) &&
           say(folder, remark_on(grader), error);
}

/* Takes the bundle, which is NULL if it could not be made. */
static bool write_secret(GTree *bundle, bool (*write)(GTree *, const char *, GError **),
                         const char *path, const char *host, GError **error) {
    g_autoptr(GTree) tree = bundle;
    g_autofree char *remark =
        g_strdup_printf("It holds the solutions and the key: give it only to %s.", host);
    return tree != NULL && write(tree, path, error) && say(path, remark, error);
}

bool command_handout(Context *context, GError **error) {
    char *grader = NULL;
    char *gradescope = NULL;
    char *autolab = NULL;
    char *prairielearn = NULL;
    char *classroom50 = NULL;
    const GOptionEntry entries[] = {
        OPTION_COURSE(context),
        OPTION_ASSIGNMENT(context),
        OPTION_TEXT("grader", &grader, "PLACE",
                    "Where students get pathgrade: a portable archive, a .deb, or a git URL[#REF]"),
        OPTION_TEXT("gradescope", &gradescope, "FILE.zip", "Write Gradescope's autograder instead"),
        OPTION_TEXT("autolab", &autolab, "DIR", "Write Autolab's instead"),
        OPTION_TEXT("prairielearn", &prairielearn, "DIR", "Write PrairieLearn's instead"),
        OPTION_TEXT("classroom50", &classroom50, "DIR", "Write Classroom 50's instead"),
        G_OPTION_ENTRY_NULL};
    if (!context_parse(context, entries, 0, 1, error)) {
        return false;
    }

    const char *folder = context->operands[0];
    int places = (folder != NULL) + (gradescope != NULL) + (autolab != NULL) +
                 (prairielearn != NULL) + (classroom50 != NULL);
    if (places != 1) {
        return fail_input(error, "handout takes either a folder, or one of --gradescope FILE.zip, "
                                 "--autolab DIR, --prairielearn DIR and --classroom50 DIR");
    }

    bool is_public = folder != NULL || classroom50 != NULL;
    if (grader != NULL && !is_public) {
        return fail_input(error, "this bundle holds pathgrade's source, so it takes no --grader");
    }

    /* A repository keeps the assignments that it has, so its course is narrowed in another way. */
    const char *assignment = is_public ? g_steal_pointer(&context->assignment) : NULL;
    if (!context_open_course(context, error) ||
        !scenarios_check(context->course, context->course->scenarios, NULL, error)) {
        return false;
    }

    const Course *course = context->course;
    if (gradescope != NULL) {
        return write_secret(bundle_for_gradescope(course, error), tree_write_zip, gradescope,
                            "Gradescope", error);
    }
    if (autolab != NULL) {
        return write_secret(bundle_for_autolab(course, error), tree_write_folder, autolab,
                            "Autolab", error);
    }
    if (prairielearn != NULL) {
        return write_secret(bundle_for_prairielearn(course, error), tree_write_folder, prairielearn,
                            "PrairieLearn", error);
    }
    if (classroom50 != NULL) {
        return write_for_classroom50(context, classroom50, assignment, grader, error);
    }
    return write_for_students(context, folder, assignment, grader, error);
}
