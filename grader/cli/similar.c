#include "base/file.h"
#include "base/text.h"
#include "base/tree.h"
#include "class/class_report.h"
#include "class/similar_render.h"
#include "class/store.h"
#include "cli/commands.h"
#include "cli/terminal.h"

#include <string.h>

typedef struct {
    char *format;
    char *export;
    char **earlier;
    int top;
} Options;

static bool load_everyone(GPtrArray *authors, const Course *course, const char *results,
                          char **earlier, GError **error) {
    bool loaded = authors_load(authors, course, results, false, error);
    for (; loaded && earlier != NULL && *earlier != NULL; earlier++) {
        loaded = authors_load(authors, course, *earlier, true, error);
    }
    return loaded;
}

/* The course is the one that the results were graded against, if that is still there. */
static bool open_course(Context *context, const char *results, GError **error) {
    char *remembered = store_course_folder(results);
    g_ptr_array_add(context->option_texts, remembered);

    if (context->course_folder == NULL && remembered != NULL &&
        g_file_test(remembered, G_FILE_TEST_IS_DIR)) {
        context->course_folder = remembered;
    }
    return context_open_course(context, error);
}

static bool export(const GPtrArray *authors, const Course *course, const char *folder,
                   GError **error) {
    g_autoptr(GTree) tree = authors_as_tree(authors, course);
    g_autofree char *shown = text_safe_line(folder);

    return tree_write_folder(tree, folder, error) &&
           cli_printf(error, "Wrote %s, with the stubs in base/ and the class in submissions/.\n",
                      shown);
}

static bool link_from_summary(const char *results, GError **error) {
    g_autofree char *path = g_build_filename(results, "summary.html", NULL);
    g_autoptr(GBytes) bytes = file_read(path, G_MAXINT, LINKS_REFUSED, NULL);
    g_autoptr(GString) page = g_string_new(bytes != NULL ? g_bytes_get_data(bytes, NULL) : "");

    return g_string_replace(page, "<a " HIDDEN_COMPARISON, "<a id=similar", 1) == 0 ||
           file_replace(path, page->str, page->len, error);
}

static bool print_with_page(const Ranking *ranking, const char *results, GError **error) {
    g_autofree char *text = ranking_as_text(ranking);
    g_autofree char *page = ranking_as_page(ranking);
    g_autofree char *path = g_build_filename(results, "similar.html", NULL);
    g_autofree char *shown = text_safe_line(path);

    return cli_print(text, error) && file_replace(path, page, strlen(page), error) &&
           link_from_summary(results, error) &&
           cli_printf(error, "\nTo see each pair side by side, open %s\n", shown);
}

static bool compare(Context *context, const Options *options, GError **error) {
    enum { TEXT, JSON, HTML };
    static const char *const formats[] = {"text", "json", "html", NULL};
    const char *results = context->operands[0];
    int format = options->format != NULL
                     ? text_choose(options->format, formats, "there is no format", error)
                     : TEXT;

    g_autoptr(GPtrArray) authors = authors_new();
    if (format < 0 || !open_course(context, results, error) ||
        !load_everyone(authors, context->course, results, options->earlier, error)) {
        return false;
    }
    if (options->export != NULL) {
        return export(authors, context->course, options->export, error);
    }

    g_autoptr(Ranking) ranking = ranking_new(context->course, authors, options->top);
    if (format == TEXT) {
        return print_with_page(ranking, results, error);
    }

    g_autofree char *text = format == JSON ? ranking_as_json(ranking) : ranking_as_page(ranking);
    return cli_print(text, error);
}

bool command_similar(Context *context, GError **error) {
    Options options = {.top = 50};
    const GOptionEntry entries[] = {
        OPTION_COURSE(context),
        OPTION_TEXT("format", &options.format, "FORMAT",
                    "text, which writes similar.html too; json; or html"),
        OPTION_NUMBER("top", &options.top, "How many pairs to list (default: 50)"),
        OPTION_LIST("earlier", &options.earlier, "DIR", "An earlier term's results; may repeat"),
        OPTION_TEXT("export", &options.export, "DIR", "Write the files for JPlag or MOSS instead"),
        G_OPTION_ENTRY_NULL};

    return context_parse(context, entries, 1, 1, error) &&
           (options.top > 0 || fail_input(error, "--top must be at least 1")) &&
           compare(context, &options, error);
}
