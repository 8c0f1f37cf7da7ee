#include "cli/outputs.h"

#include "base/each.h"
#include "base/file.h"
#include "cli/terminal.h"
#include "model/lessons.h"

#include <string.h>

typedef struct {
    const Format *format;
    char *file; /* NULL for standard output */
} Output;

static void output_free(void *output) {
    g_free(((Output *)output)->file);
    g_free(output);
}

static bool is_students_work(const char *file) {
    return g_regex_match_simple("\\.[ch]$|(^|/)answers\\.ya?ml$", file,
                                G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

static bool add_output(GPtrArray *outputs, const char *option, const char *fallback,
                       GError **error) {
    g_auto(GStrv) parts = g_strsplit(option, "=", 2);
    const Format *format = format_find(parts[0] != NULL ? parts[0] : "", error);
    if (format == NULL) {
        return false;
    }

    const char *file = parts[1] != NULL ? parts[1] : fallback;
    file = g_strcmp0(file, "-") == 0 ? NULL : file;

    g_autofree char *folder = g_path_get_dirname(file != NULL ? file : ".");
    if (file != NULL && (file[0] == '\0' || g_file_test(file, G_FILE_TEST_IS_DIR) ||
                         !g_file_test(folder, G_FILE_TEST_IS_DIR))) {
        return fail_input(error, "\"%s\" must name a file in a folder that exists", file);
    }
    if (file != NULL && is_students_work(file)) {
        return fail_input(error, "%s is named as a student's work, so no report is written there",
                          file);
    }

    g_autofree char *whole = file != NULL ? g_canonicalize_filename(file, NULL) : NULL;
    FOR_EACH (Output, earlier, outputs) {
        if (g_strcmp0(earlier->file, whole) == 0) {
            return fail_input(error,
                              "two formats would go to %s. Give one a file: --format %s=FILE",
                              file != NULL ? file : "standard output", format->name);
        }
    }

    Output *output = g_new(Output, 1);
    *output = (Output){format, g_steal_pointer(&whole)};
    g_ptr_array_add(outputs, output);
    return true;
}

GPtrArray *outputs_plan(char **formats, const char *output, GError **error) {
    g_autoptr(GPtrArray) outputs = g_ptr_array_new_with_free_func(output_free);
    bool any_without_file = false;
    for (char **option = formats; option != NULL && *option != NULL; option++) {
        any_without_file |= strchr(*option, '=') == NULL;
        if (!add_output(outputs, *option, output, error)) {
            return NULL;
        }
    }

    /* When every format has a file of its own, the text report still goes to the terminal. */
    bool terminal_taken = false;
    FOR_EACH (Output, planned, outputs) {
        terminal_taken |= planned->file == NULL;
    }

    if (!any_without_file && (output != NULL || !terminal_taken) &&
        !add_output(outputs, "text", output, error)) {
        return NULL;
    }
    return g_steal_pointer(&outputs);
}

bool outputs_need_replays(const GPtrArray *outputs) {
    bool needed = false;
    FOR_EACH (Output, output, outputs) {
        needed |= output->format->needs_replays;
    }
    return needed;
}

/* GitHub names a file for the step's summary, which earlier commands may have begun. */
static bool append_step_summary(const Result *result, GError **error) {
    const char *path = g_getenv("GITHUB_STEP_SUMMARY");
    if (path == NULL || path[0] == '\0') {
        return true;
    }
    g_autofree char *text = render_markdown(result, false);
    return file_append(path, text, error);
}

bool outputs_write(const GPtrArray *outputs, const Result *result, GError **error) {
    bool written = true;
    FOR_EACH (Output, output, outputs) {
        g_autofree char *text =
            output->format->render(result, output->file == NULL && cli_wants_colour());
        GError **report = written ? error : NULL; /* One that fails must not cost the others. */
        written &= output->file == NULL ? cli_print(text, report)
                                        : file_replace(output->file, text, strlen(text), report);
        if (output->format->render == render_github) {
            written &= append_step_summary(result, written ? error : NULL);
        }
    }

    return written;
}

static bool save(const char *folder, const Exercise *exercise, Finding *finding, GError **error) {
    g_autofree char *name = g_strdup_printf("%s-%s-%s.yaml", exercise->name, finding->id,
                                            CRITERION_NAMES[finding->criterion]);

    g_autofree char *text = g_strdup_printf("about: |\n  %s: %s\n%s", exercise->name,
                                            lesson_for(exercise->course, finding->id)->headline,
                                            finding->example.counterexample);

    finding->counterexample_file = g_build_filename(folder, name, NULL);
    return folder_make(folder, 0777, error) &&
           file_replace(finding->counterexample_file, text, strlen(text), error);
}

bool outputs_save_counterexamples(const char *folder, Result *result, GError **error) {
    FOR_EACH (ExerciseResult, exercise, result->exercises) {
        FOR_EACH (Finding, finding, exercise->findings) {
            if (finding->example.counterexample != NULL &&
                !save(folder, exercise->exercise, finding, error)) {
                return false;
            }
        }
    }
    return true;
}
