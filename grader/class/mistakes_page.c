#include "base/each.h"
#include "class/summary_figures.h"
#include "model/lessons.h"
#include "report/html_page.h"
#include "report/notes.h"

/* Only a search has a picture, so a few students are tried for each mistake. */
enum { MOST_TRIED = 3 };

/* What the code printed might name its author. */
static char *without_output(const char *runs) {
    json_auto_t *pair = json_loads(runs, 0, NULL);
    json_object_set_new(json_object_get(pair, "own"), "output", json_string(""));
    return json_dumps(pair, JSON_COMPACT | JSON_REAL_PRECISION(12));
}

/* Returns whether the result had a replay of the mistake. */
static bool take_replay(GPtrArray *replays, const Result *result, const char *id) {
    FOR_EACH (ExerciseResult, graded, result->exercises) {
        FOR_EACH (Recording, own, graded->replays) {
            char *runs = own->finding == id ? without_output(own->runs) : NULL;
            if (runs != NULL) {
                *recordings_add(replays) = (Recording){
                    .search = g_strdup(own->search), .board = g_strdup(own->board), .runs = runs};
                return true;
            }
        }
    }
    return false;
}

/* An example that has no picture is told in the finding's words. NULL if there is none. */
static char *example_in_words(const Result *result, const char *id) {
    FOR_EACH (ExerciseResult, graded, result->exercises) {
        FOR_EACH (Finding, finding, graded->findings) {
            if (finding->id == id && finding->example.facts != NULL) {
                return finding_message(finding, graded->exercise);
            }
        }
    }
    return NULL;
}

static void add_mistake(GString *out, const ClassReport *report, const CommonMistake *mistake,
                        const Store *store, GPtrArray *replays) {
    const Lesson *lesson = lesson_for(report->course, mistake->id);
    size_t pair = replays->len;
    bool has_picture = false;
    g_autofree char *words = NULL;

    for (guint i = 0; i < MIN(mistake->rows->len, MOST_TRIED) && !has_picture && words == NULL;
         i++) {
        const Row *row = g_ptr_array_index(mistake->rows, i);
        g_autoptr(Result) result = store_load_result(store, row->student->key, RESULT_WHOLE);
        has_picture = result != NULL && take_replay(replays, result, mistake->id);
        words = result != NULL ? example_in_words(result, mistake->id) : NULL;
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
        html_print(out, "<p>%s</p>", words != NULL ? words : "");
    }
    html_print(out, "<p class=help>%s</p><p>%s</p></section>\n", lesson->help, lesson->lesson);
}

char *render_mistakes_page(const ClassReport *report, const Store *store) {
    g_autoptr(ClassFigures) class = class_figures(report);
    g_autoptr(GPtrArray) replays = recordings_new();
    g_autoptr(GString) body = g_string_new(NULL);

    html_print(body,
               "<header><div><h1>Mistakes to learn from</h1><p class=quiet>%s. Nobody is named on "
               "this page.</p></div></header>\n",
               report->course->title);
    FOR_EACH (CommonMistake, mistake, class->mistakes) {
        add_mistake(body, report, mistake, store, replays);
    }

    bool has_replays = replays->len > 0;
    if (has_replays) {
        html_add_player(body, "Watch them", replays, "A student's code");
    }
    return html_page("Mistakes to learn from", body->str, has_replays ? REPLAY_SCRIPTS : NULL);
}
