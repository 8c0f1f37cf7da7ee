#include "class/merge.h"

#include "cli/class_options.h"
#include "cli/commands.h"

bool command_merge(Context *context, GError **error) {
    g_auto(ClassOptions) options = {0};
    const GOptionEntry entries[] = {CLASS_OPTIONS(options), OPTION_COURSE(context),
                                    G_OPTION_ENTRY_NULL};
    if (!context_parse(context, entries, 1, G_MAXINT, error) ||
        !class_options_check(&options, context->operands, error)) {
        return false;
    }

    g_autoptr(GPtrArray) shares = merge_load_shares(context->operands, error);
    if (shares == NULL) {
        return false;
    }

    const Share *first = g_ptr_array_index(shares, 0);
    if (context->course_folder == NULL && first->course_folder != NULL &&
        g_file_test(first->course_folder, G_FILE_TEST_IS_DIR)) {
        context->course_folder = first->course_folder;
    }

    context->assignment = (char *)first->assignment;
    ClassSettings settings;
    ClassTotals totals = {0};
    return context_open_course(context, error) &&
           class_options_settings(&options, context->course, first->max_score, &settings, error) &&
           merge_run(shares, settings, &totals, error) &&
           class_options_finish(&options, &totals, context, error);
}
