#include "base/each.h"
#include "base/file.h"
#include "base/json.h"
#include "class/summary_figures.h"
#include "model/lessons.h"
#include "report/html_page.h"

/* Only a search has a picture, so a few students are tried for each mistake. */
enum { MOST_TRIED = 3 };

static json_t *replays_of(const char *results, const Row *row) {
    g_autofree char *path = g_build_filename(results, row->student->key, "report.html", NULL);
    g_autoptr(GBytes) page = file_read(path, G_MAXINT, LINKS_REFUSED, NULL);
    g_autofree char *text = page != NULL ? html_page_replays(g_bytes_get_data(page, NULL)) : NULL;
    return text != NULL ? json_loads(text, 0, NULL) : NULL;
}

/* Moves the pair's search or board into the new set. */
static void adopt(json_t *set, const json_t *from, json_t *pair, const char *list,
                  const char *key) {
    json_t *item = json_array_get(json_object_get(from, list),
                                  (size_t)json_integer_value(json_object_get(pair, key)));
    json_object_set_new(pair, key,
                        json_integer((json_int_t)json_array_size(json_object_get(set, list))));
    json_array_append(json_object_get(set, list), item);
}

/* Returns whether the student's report had one. What they printed might name them. */
static bool take_example(json_t *set, const char *results, const Row *row, const char *id) {
    json_auto_t *own = replays_of(results, row);
    const json_t *pairs = json_object_get(own, "pairs");

    for (size_t i = 0; i < json_array_size(pairs); i++) {
        json_t *pair = json_array_get(pairs, i);
        if (g_strcmp0(json_string_value(json_object_get(pair, "finding")), id) == 0) {
            adopt(set, own, pair, "searches", "search");
            adopt(set, own, pair, "boards", "board");
            json_object_set_new(json_object_get(pair, "own"), "output", json_string(""));
            json_array_append(json_object_get(set, "pairs"), pair);
            return true;
        }
    }
    return false;
}

/* For a container, the failing pushes and pops are in the finding's words. */
static char *failing_run(const char *results, const Row *row, const char *id) {
    g_autofree char *path = g_build_filename(results, row->student->key, "report.json", NULL);
    json_auto_t *report = json_load_file(path, 0, NULL);
    const json_t *exercises = json_object_get(report, "exercises");

    for (size_t i = 0; i < json_array_size(exercises); i++) {
        const json_t *findings = json_object_get(json_array_get(exercises, i), "findings");
        for (size_t j = 0; j < json_array_size(findings); j++) {
            const json_t *finding = json_array_get(findings, j);
            if (g_strcmp0(json_string_value(json_object_get(finding, "id")), id) == 0 &&
                json_object_get(finding, "operations") != NULL) {
                return g_strdup(json_string_value(json_object_get(finding, "message")));
            }
        }
    }
    return g_strdup("");
}

static void add_mistake(GString *out, const ClassReport *report, const CommonMistake *mistake,
                        const char *results, json_t *set) {
    const Lesson *lesson = lesson_for(report->course, mistake->id);
    size_t pair = json_array_size(json_object_get(set, "pairs"));
    bool has_picture = false;
    for (guint i = 0; i < MIN(mistake->rows->len, MOST_TRIED) && !has_picture; i++) {
        has_picture = take_example(set, results, g_ptr_array_index(mistake->rows, i), mistake->id);
    }

    html_print(out,
               "<section class=card id='%s'><h2><a href='#%s'>%s</a></h2><p class=quiet>%u of %u "
               "submissions</p>",
               mistake->id, mistake->id, mistake->headline, mistake->rows->len, report->rows->len);
    if (has_picture) {
        html_print(out,
                   "<div class=example><figure data-picture=%zu data-tells></figure></div><p><a "
                   "class='button danger' href=#watch-%zu>Watch it go wrong</a></p>",
                   pair, pair);
    } else {
        g_autofree char *run =
            failing_run(results, g_ptr_array_index(mistake->rows, 0), mistake->id);
        html_print(out, "<p>%s</p>", run);
    }
    html_print(out, "<p class=help>%s</p><p>%s</p></section>\n", lesson->help, lesson->lesson);
}

char *render_mistakes_page(const ClassReport *report, const char *results) {
    g_autoptr(ClassFigures) class = class_figures(report);
    json_auto_t *set = json_pack("{s:[], s:[], s:[], s:s}", "pairs", "searches", "boards", "author",
                                 "A student's code");
    g_autoptr(GString) body = g_string_new(NULL);

    html_print(body,
               "<header><div><h1>Mistakes to learn from</h1><p class=quiet>%s. Nobody is named on "
               "this page.</p></div></header>\n",
               report->course->title);
    FOR_EACH (CommonMistake, mistake, class->mistakes) {
        add_mistake(body, report, mistake, results, set);
    }

    bool has_replays = json_array_size(json_object_get(set, "pairs")) > 0;
    if (has_replays) {
        g_autofree char *dumped = json_dumps(set, JSON_COMPACT | JSON_REAL_PRECISION(12));
        g_autoptr(GString) replays = g_string_new(dumped);
        g_string_replace(replays, "<", "\\u003c", 0);
        html_add_player(body, "Watch them", replays->str);
    }
    return html_page("Mistakes to learn from", body->str, has_replays ? REPLAY_SCRIPTS : NULL);
}
