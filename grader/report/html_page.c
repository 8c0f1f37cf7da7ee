#include "report/html_page.h"

#include "base/asset.h"
#include "base/text.h"
#include "kinds/maps.h"
#include "model/result.h"

#include <string.h>

#define PLAYER_SCRIPTS                                                                             \
    "dom.js", "timeline.js", "grid_view.js", "graph_layout.js", "graph_view.js", "pane.js",        \
        "player.js"

const char *const REPLAY_SCRIPTS[] = {PLAYER_SCRIPTS, "report.js", NULL};

void html_print(GString *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *markup = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append(out, markup);
}

void html_add_bar(GString *out, double part, double whole) {
    html_print(out, "<span class=bar><i style='width:%.0f%%'></i></span>",
               whole > 0 ? 100 * fmax(part, 0) / whole : 0);
}

void html_add_badge(GString *out, const char *status) {
    g_autofree char *words = g_strdelimit(g_strdup(status), "-", ' ');
    html_print(out, "<span class='badge %s'>%s</span>", status, words);
}

void html_add_list(GString *out, const char *heading, const GPtrArray *items) {
    if (items->len == 0) {
        return;
    }

    html_print(out, "<section class=card><h2>%s</h2><ul>", heading);
    FOR_EACH (char, item, items) {
        html_print(out, "<li>%s</li>\n", item);
    }
    html_print(out, "</ul></section>\n");
}

/* The text's place in the list, to which it is added unless it is there. */
static guint place_in(GPtrArray *texts, char *text) {
    guint place = texts->len;
    if (!g_ptr_array_find_with_equal_func(texts, text, g_str_equal, &place)) {
        g_ptr_array_add(texts, text);
    }
    return place;
}

void json_append_recordings(GString *out, const GPtrArray *recordings) {
    g_autoptr(GPtrArray) searches = g_ptr_array_new();
    g_autoptr(GPtrArray) boards = g_ptr_array_new();
    const char *comma = "";

    g_string_append(out, "\"pairs\":[");
    FOR_EACH (Recording, recording, recordings) {
        guint search = place_in(searches, recording->search);
        guint board = place_in(boards, recording->board);
        g_string_append_printf(out, "%s{\"search\":%u,\"board\":%u,", comma, search, board);
        g_string_append(out, recording->runs + strlen("{"));
        comma = ",";
    }

    g_autofree char *all_searches = text_joined(searches, ",");
    g_autofree char *all_boards = text_joined(boards, ",");
    g_string_append_printf(out, "],\"searches\":[%s],\"boards\":[%s]", all_searches, all_boards);
}

void html_add_player(GString *out, const char *heading, const GPtrArray *recordings,
                     const char *author) {
    html_print(out,
               "<section class=card id=replay><h2>%s</h2><select id=pair aria-label=Replay "
               "autocomplete=off></select><p id=about class=quiet></p>"
               "<noscript>The replays need JavaScript.</noscript><div id=player></div></section>\n",
               heading);

    /* A "<" could end the script element. */
    g_autoptr(GString) replays = g_string_new(NULL);
    json_append_recordings(replays, recordings);
    g_string_replace(replays, "<", "\\u003c", 0);
    g_string_append_printf(
        out, "<script type=application/json id=replays>{%s,\"author\":\"%s\"}</script>\n",
        replays->str, author);
}

static void append_files(GString *out, const char *const *names) {
    for (; *names != NULL; names++) {
        g_autofree char *path = g_strconcat("web/", *names, NULL);
        g_autoptr(GBytes) file = asset_get(path);
        g_string_append(out, g_bytes_get_data(file, NULL));
    }
}

static char *sha256_in_base64(const GString *text) {
    guint8 digest[32];
    gsize size = sizeof digest;
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(sum, (const guchar *)text->str, (gssize)text->len);
    g_checksum_get_digest(sum, digest, &size);
    return g_base64_encode(digest, size);
}

char *html_page(const char *title, const char *body, const char *const *scripts) {
    g_autoptr(GString) script = g_string_new("\"use strict\";\n");
    if (scripts != NULL) {

        append_files(script, scripts);
    }

    /* Escaping is the first lock. With this policy, no script but ours runs even if that fails. */
    g_autofree char *hash = sha256_in_base64(script);
    GString *out = g_string_new(NULL);
    html_print(out,
               "<!doctype html>\n<html lang=en>\n<meta charset=utf-8>\n"
               "<meta http-equiv=Content-Security-Policy content=\"default-src 'none'; connect-src "
               "'self'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-%s'\">\n"
               "<meta name=viewport content='width=device-width, initial-scale=1'>\n"
               "<link rel=icon href='data:,'>\n<title>%s</title>\n<style>\n",
               hash, title);
    append_files(out, (const char *[]){"style.css", NULL});
    g_string_append_printf(
        out, "</style>\n<body><main>\n%s</main><script>%s</script>\n</body>\n</html>\n", body,
        script->str);
    return g_string_free(out, FALSE);
}

char *render_playground(const Course *course, const char *submission, const GPtrArray *scenarios,
                        const char *page_key, const char *named) {
    g_autoptr(GString) names = g_string_new(NULL);
    g_autoptr(GPtrArray) searches = course_searches(course);
    FOR_EACH (Exercise, search, searches) {
        html_print(names, "<option%s>%s</option>",
                   search == course_main_search(course) ? " selected" : "", search->name);
    }

    g_autoptr(GString) options = g_string_new(NULL);
    for (guint i = 0; i < scenarios->len; i++) {
        html_print(options, "<option value=%u>%s</option>", i,
                   ((const Scenario *)g_ptr_array_index(scenarios, i))->name);
    }

    g_autoptr(GString) tools = g_string_new(NULL);
    append_files(tools, (const char *[]){"play.html", NULL});
    g_string_replace(tools, "@SEARCHES@", names->str, 1);
    g_string_replace(tools, "@SCENARIOS@", options->str, 1);

    g_autoptr(GString) body = g_string_new(NULL);
    html_print(body,
               "<header data-key=%s data-named='%s'><div><h1>pathgrade play</h1><p "
               "class=quiet>Running the code in "
               "%s</p></div></header>\n",
               page_key, named, submission);
    g_string_append(body, tools->str);
    return html_page("pathgrade play", body->str,
                     (const char *[]){PLAYER_SCRIPTS, "drawing.js", "editor.js", "play.js", NULL});
}
