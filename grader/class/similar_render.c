#include "class/similar_render.h"

#include "base/each.h"
#include "base/json.h"
#include "base/text.h"
#include "report/html_page.h"

#include <math.h>
#include <string.h>

enum { SIMILAR_FORMAT = 1, MOST_FILES_SHOWN = 3, MOST_LINES_SHOWN = 600 };

#define CAUTION "This is evidence to read, and no verdict. No score was changed."

typedef struct {
    const char *key; /* in the JSON */
    const char *heading;
    const GPtrArray *pairs;
} List;

enum { LIST_COUNT = 3 };

static List list_of(const Ranking *ranking, int index) {
    const List lists[LIST_COUNT] = {
        {"pairs", "Pairs in this class", ranking->pairs},
        {"earlier_pairs", "Like work from an earlier term", ranking->earlier_pairs},
        {"reference_pairs", "Like the course's reference", ranking->reference_pairs}};
    return lists[index];
}

static char *second_name(const Pair *pair) {
    if (pair->second == NULL) {
        return g_strdup("the reference");
    }
    return pair->second->earlier != NULL
               ? g_strdup_printf("%s, in %s", pair->second->shown_name, pair->second->earlier)
               : g_strdup(pair->second->shown_name);
}

static char *evidence_of(const Pair *pair) {
    g_autoptr(GPtrArray) parts = texts_new();
    FOR_EACH (Likeness, file, pair->files) {
        if (file->is_identical) {
            texts_add(parts, "%s identical", file->exercise->file);
        } else {
            texts_add(parts, "%s %.0f%%", file->exercise->file, 100 * file->score);
        }
    }

    guint runs = pair->same_wrong_visits->len;
    if (runs > 0) {
        texts_add(parts, "the same rare wrong visits in %u scenario%s", runs, text_plural(runs));
    }
    return text_joined(parts, ", ");
}

static char *describe_group(const Twins *group) {
    g_autoptr(GPtrArray) names = texts_new();
    FOR_EACH (Author, member, group->members) {
        texts_add(names, "%s", member->shown_name);
    }

    g_autofree char *list = text_joined(names, "; ");
    return g_strdup_printf("%u students have an identical %s: %s", names->len,
                           group->exercise->file, list);
}

char *ranking_as_text(const Ranking *ranking) {
    GString *out = g_string_new(NULL);
    g_string_append_printf(out, "%u submissions were compared. " CAUTION "\n",
                           ranking->authors->len);

    g_string_append(out, ranking->groups->len > 0 ? "\nGroups with the same file\n" : "");
    FOR_EACH (Twins, group, ranking->groups) {
        g_autofree char *line = describe_group(group);
        text_append_wrapped(out, "  - ", line);
    }

    for (int i = 0; i < LIST_COUNT; i++) {
        List list = list_of(ranking, i);
        if (list.pairs->len > 0 || i == 0) {
            g_string_append_printf(out, "\n%s%s\n", list.heading,
                                   list.pairs->len == 0 ? ": none is alike" : "");
        }

        FOR_EACH (Pair, pair, list.pairs) {
            g_autofree char *second = second_name(pair);
            g_autofree char *evidence = evidence_of(pair);
            g_autofree char *lead = g_strdup_printf("  %3.0f%%  ", 100 * pair->score);
            g_autofree char *line =
                g_strdup_printf("%s and %s: %s", pair->first->shown_name, second, evidence);
            text_append_wrapped(out, lead, line);
        }
    }
    return g_string_free(out, FALSE);
}

static json_t *pair_json(const Pair *pair) {
    json_t *files = json_array();
    FOR_EACH (Likeness, file, pair->files) {
        json_array_append_new(files, json_pack("{s:s, s:b, s:f}", "exercise", file->exercise->name,
                                               "identical", file->is_identical, "score",
                                               round(file->score * 1000) / 1000));
    }

    const Author *second = pair->second;
    return json_pack("{s:[s, s*], s:f, s:o, s:o, s:s*}", "students", pair->first->name,
                     second != NULL ? second->name : NULL, "score",
                     round(pair->score * 1000) / 1000, "files", files, "same_wrong_visits",
                     json_texts(pair->same_wrong_visits), "results",
                     second != NULL ? second->earlier : NULL);
}

char *ranking_as_json(const Ranking *ranking) {
    json_t *groups = json_array();
    FOR_EACH (Twins, group, ranking->groups) {
        json_t *students = json_array();
        FOR_EACH (Author, member, group->members) {
            json_array_append_new(students, json_string(member->name));
        }
        json_array_append_new(groups, json_pack("{s:o, s:s}", "students", students, "exercise",
                                                group->exercise->name));
    }

    json_t *whole = json_pack("{s:i, s:o}", "format", SIMILAR_FORMAT, "groups", groups);

    for (int i = 0; i < LIST_COUNT; i++) {
        json_t *pairs = json_array();
        FOR_EACH (Pair, pair, list_of(ranking, i).pairs) {
            json_array_append_new(pairs, pair_json(pair));
        }
        json_object_set_new(whole, list_of(ranking, i).key, pairs);
    }
    return json_document(whole, 10);
}

static void add_source(GString *out, const char *title, GBytes *source, GHashTable *shared) {
    g_autofree char *text =
        text_safe(g_bytes_get_data(source, NULL), (gssize)g_bytes_get_size(source));
    g_auto(GStrv) lines = g_strsplit(g_strchomp(text), "\n", MOST_LINES_SHOWN + 1);

    html_print(out, "<div class=pane><h4>%s</h4><pre class=source tabindex=0>", title);
    for (int i = 0; lines[i] != NULL; i++) {
        const char *line = i < MOST_LINES_SHOWN ? lines[i] : "(The rest is not shown.)";
        html_print(out,
                   g_hash_table_contains(shared, GINT_TO_POINTER(i + 1)) ? "<mark>%s</mark>"
                                                                         : "<span>%s</span>",
                   line);
    }
    html_print(out, "</pre></div>");
}

static void add_side_by_side(GString *out, const Ranking *ranking, const Pair *pair,
                             const Exercise *exercise) {
    g_autoptr(GBytes) left = author_source(pair->first, exercise);
    g_autoptr(GBytes) right = pair->second != NULL ? author_source(pair->second, exercise)
                                                   : course_source(exercise, "reference");
    if (left == NULL || right == NULL) {
        return;
    }

    g_autoptr(GHashTable) left_lines = ranking_shared_lines(ranking, exercise, left, right);
    g_autoptr(GHashTable) right_lines = ranking_shared_lines(ranking, exercise, right, left);
    g_autofree char *second = second_name(pair);
    html_print(out, "<h3>%s.c</h3><div class=panes>", exercise->name);
    add_source(out, pair->first->shown_name, left, left_lines);
    add_source(out, second, right, right_lines);
    html_print(out, "</div>");
}

/* The files that are most alike, and then those that go wrong alike. */
static GPtrArray *exercises_to_show(const Ranking *ranking, const Pair *pair) {
    GPtrArray *exercises = g_ptr_array_new();
    FOR_EACH (Likeness, file, pair->files) {
        g_ptr_array_add(exercises, (Exercise *)file->exercise);
    }

    FOR_EACH (char, run, pair->same_wrong_visits) {
        g_autofree char *name = g_strndup(run, strcspn(run, ":"));
        Exercise *exercise = exercises_find(ranking->course->exercises, name);
        if (exercise != NULL) {
            array_add_once(exercises, exercise);
        }
    }
    g_ptr_array_set_size(exercises, (int)MIN(exercises->len, MOST_FILES_SHOWN));
    return exercises;
}

static void add_group(GString *out, const Twins *group) {
    g_autofree char *words = describe_group(group);
    g_autoptr(GBytes) source = author_source(g_ptr_array_index(group->members, 0), group->exercise);
    g_autoptr(GHashTable) unmarked = g_hash_table_new(NULL, NULL);

    html_print(out, "<details class=card><summary>%s</summary>", words);
    if (source != NULL) {
        add_source(out, group->exercise->file, source, unmarked);
    }
    html_print(out, "</details>\n");
}

static void add_report_link(GString *out, const Author *author) {
    if (author != NULL && author->earlier == NULL) {
        g_autofree char *folder = g_uri_escape_string(author->key, NULL, FALSE);
        html_print(out, "<p><a href='%s/report.html'>The report of <bdi>%s</bdi></a></p>", folder,
                   author->shown_name);
    }
}

static void add_pair(GString *out, const Ranking *ranking, const Pair *pair, bool is_open) {
    g_autofree char *second = second_name(pair);
    g_autofree char *evidence = evidence_of(pair);
    html_print(out,
               "<details class=finding %s><summary><b>%.0f%%</b> <bdi>%s</bdi> and <bdi>%s</bdi> "
               "<span class=quiet>%s</span></summary>",
               is_open ? "open" : "", 100 * pair->score, pair->first->shown_name, second, evidence);

    if (pair->same_wrong_visits->len > 0) {
        g_autofree char *runs = text_joined(pair->same_wrong_visits, "; ");
        html_print(out,
                   "<p class=help>Both make the same wrong visits, as few others do, in %s.</p>",
                   runs);
    }

    add_report_link(out, pair->first);
    add_report_link(out, pair->second);

    g_autoptr(GPtrArray) exercises = exercises_to_show(ranking, pair);
    FOR_EACH (Exercise, exercise, exercises) {
        add_side_by_side(out, ranking, pair, exercise);
    }
    html_print(out, "</details>\n");
}

char *ranking_as_page(const Ranking *ranking) {
    g_autoptr(GString) body = g_string_new(NULL);
    html_print(body,
               "<header><div><h1>Similar work</h1><p class=quiet>%s. " CAUTION
               " A percentage is the share of a file that the other has too, with each passage "
               "weighed by how rare it is. Marked statements are in both files, whatever the "
               "names and the layout, and in few others. <a href=summary.html>The "
               "class</a></p></div></header>\n",
               ranking->course->title);

    FOR_EACH (Twins, group, ranking->groups) {
        add_group(body, group);
    }

    for (int i = 0; i < LIST_COUNT; i++) {
        List list = list_of(ranking, i);
        if (list.pairs->len == 0 && i > 0) {
            continue;
        }

        html_print(body, "<section class=card><h2>%s</h2><p>%s</p>", list.heading,
                   list.pairs->len == 0 ? "None is alike." : "");
        FOR_EACH (Pair, pair, list.pairs) {
            add_pair(body, ranking, pair, i == 0 && pair == g_ptr_array_index(list.pairs, 0));
        }
        html_print(body, "</section>\n");
    }
    return html_page("Similar work", body->str, NULL);
}
