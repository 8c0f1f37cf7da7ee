#include "pipeline/merge.h"

#include "cli/class_options.h"
#include "course/course_folder.h"

static int merge(ClassOptions *options, const GPtrArray *shares, GError **error) {
    const Share *first = g_ptr_array_index(shares, 0);
    bool as_graded = options->course == NULL && first->course_folder != NULL &&
                     g_file_test(first->course_folder, G_FILE_TEST_IS_DIR);
    g_autoptr(Course) course =
        course_open(as_graded ? first->course_folder : options->course, error);
    Terms terms;
    Outcome outcome = {0};
    int status = course != NULL &&
                         class_options_terms(options, course, first->max_score, &terms, error) &&
                         merge_run(shares, terms, &outcome, error)
                     ? class_options_finish(options, &outcome, error)
                     : EXIT_OUR_FAULT;
    g_free(outcome.summary);
    return status;
}

int command_merge(const Command *command, char **arguments, GError **error) {
    g_auto(ClassOptions) options = {0};
    const GOptionEntry entries[] = {CLASS_OPTIONS(options), G_OPTION_ENTRY_NULL};
    options.operands = cli_parse(command, arguments, entries, 1, G_MAXINT, error);
    g_autoptr(GPtrArray) shares = options.operands != NULL && class_options_check(&options, error)
                                      ? merge_load_shares(options.operands, error)
                                      : NULL;
    return shares != NULL ? merge(&options, shares, error) : EXIT_BAD_INPUT;
}
