#include "base/file.h"
#include "base/text.h"
#include "grade/grade.h"

static bool closed_to_children(const Sandbox *sandbox, const Course *course) {
    g_autofree char *reference = g_build_filename(course->folder, "reference", NULL);
    g_autofree char *scenarios = g_build_filename(course->folder, "scenarios", NULL);
    return sandbox->drops_root && !sandbox_user_can_enter(sandbox, reference) &&
           !sandbox_user_can_enter(sandbox, scenarios);
}

bool confinement_check(Sandbox *sandbox, const Course *course, const char *submission,
                       bool unconfined, GPtrArray *warnings, GError **error) {
    if (!sandbox->seccomp) {
        texts_add(warnings, "seccomp is not available, so the graded code could "
                            "open sockets and start processes");
    }
    if (sandbox->landlock_abi > 0) {
        return true;
    }

    bool is_own = submission != NULL && path_is_inside(submission, course->folder);
    bool harmless = is_own || (submission != NULL && !course_holds_secrets(course));
    sandbox->keeps_programs_from_writing = !is_own && !unconfined;

    if (!unconfined && !harmless && !closed_to_children(sandbox, course)) {
        return fail_system(error,
                           "Landlock is not available, so the graded code could read the course's "
                           "solutions, key and hidden scenarios. \"pathgrade doctor\" says how to "
                           "mend that, and --unconfined accepts the risk");
    }

    texts_add(warnings, "Landlock is not available, so the graded code could read "
                        "any file that its user can");
    return true;
}
