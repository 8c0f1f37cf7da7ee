#include "cli/setting.h"

#include "course/course_folder.h"
#include "intake/folder.h"

/* An editor may save in several steps, so a change counts once it has stood this long. */
enum { SETTLE_MICROSECONDS = 60000 };

bool setting_open(Setting *setting, const Sandbox *sandbox, const char *scratch, bool memcheck,
                  GError **error) {
    setting->loaded = scenarios_new();
    setting->course = course_open(setting->course_folder, error);
    setting->tools =
        setting->course != NULL ? toolchain_find(sandbox, scratch, memcheck, error) : NULL;
    setting->grading =
        (Grading){.course = setting->course, .tools = setting->tools, .jobs = cli_core_count()};
    return setting->tools != NULL;
}

bool setting_read_submission(Setting *setting, const char *folder, GError **error) {
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    setting->submission = cli_read_submission(folder, setting->course, warnings, error);
    bool allowed =
        setting->submission != NULL &&
        confinement_check(setting->tools->sandbox, setting->course, setting->submission->folder,
                          setting->unconfined, warnings, error);
    cli_warn(warnings);
    return allowed;
}

unsigned setting_reread_submission(Setting *setting) {
    g_autoptr(Submission) first = submission_reread(setting->submission);
    unsigned changed = first != NULL ? submission_differences(setting->submission, first) : 0;
    if (changed == 0) {
        return 0;
    }
    g_usleep(SETTLE_MICROSECONDS);
    g_autoptr(Submission) second = submission_reread(setting->submission);
    if (second == NULL || submission_differences(first, second) != 0) {
        return 0;
    }
    submission_free(setting->submission);
    setting->submission = g_steal_pointer(&second);
    return changed;
}

void setting_clear(Setting *setting) {
    g_strfreev(setting->operands);
    g_free(setting->course_folder);
    g_clear_pointer(&setting->loaded, g_ptr_array_unref);
    g_clear_pointer(&setting->submission, submission_free);
    g_clear_pointer(&setting->tools, toolchain_free);
    g_clear_pointer(&setting->course, course_free);
}
