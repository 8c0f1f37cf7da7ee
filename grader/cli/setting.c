#include "cli/setting.h"

#include "base/each.h"
#include "course/course_folder.h"
#include "intake/folder.h"
#include "intake/names.h"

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
    setting->submission = cli_read_submission(folder, setting->course, error);
    bool allowed =
        setting->submission != NULL &&
        confinement_check(setting->tools->sandbox, setting->course, setting->submission->folder,
                          setting->unconfined, warnings, error);
    FOR_EACH (char, warning, warnings) {
        (void)fprintf(stderr, "pathgrade: warning: %s\n", warning);
    }
    return allowed;
}

static bool same_bytes(GBytes *left, GBytes *right) {
    return left == NULL || right == NULL ? left == right : g_bytes_equal(left, right);
}

/* Any exercise may include a file that is not one itself. */
static gboolean is_changed_helper(void *name, void *bytes, void *others) {
    return name_role(name) == NO_ROLE && !same_bytes(bytes, g_hash_table_lookup(others, name));
}

static unsigned differences(const Submission *old, const Submission *new) {
    bool helper_changed =
        g_hash_table_find(old->sources, is_changed_helper, new->sources) != NULL ||
        g_hash_table_find(new->sources, is_changed_helper, old->sources) != NULL;
    unsigned changed = same_bytes(old->answers.bytes, new->answers.bytes) ? 0 : ONLY_QUIZ;
    for (int id = 0; id < EXERCISE_COUNT; id++) {
        changed |= helper_changed || !same_bytes(old->exercises[id].bytes, new->exercises[id].bytes)
                       ? BIT(id)
                       : 0;
    }
    return changed;
}

unsigned setting_reread_submission(Setting *setting) {
    const char *folder = setting->submission->folder;
    g_autoptr(Submission) first = submission_read(folder, NULL);
    unsigned changed = first != NULL ? differences(setting->submission, first) : 0;
    if (changed == 0) {
        return 0;
    }
    g_usleep(SETTLE_MICROSECONDS);
    g_autoptr(Submission) second = submission_read(folder, NULL);
    if (second == NULL || differences(first, second) != 0) {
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
