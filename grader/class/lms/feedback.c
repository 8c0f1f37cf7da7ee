#include "class/lms/feedback.h"

#include "base/each.h"
#include "base/text.h"
#include "base/tree.h"
#include "model/lessons.h"
#include "report/formats.h"
#include "report/notes.h"
#include "submission/names.h"

#include <math.h>
#include <string.h>

typedef struct {
    const Row *row;
    const Result *result; /* whole */
    GTree *files;         /* those that were graded */
} Work;

static void append_comment(GString *out, const char *marker, const char *text) {
    g_autoptr(GString) wrapped = g_string_new(NULL);
    text_append_wrapped(wrapped, "", text);

    /* A backslash at the end would make the next line of code a comment too. */
    g_string_replace(wrapped, "\\\n", "\\.\n", 0);
    text_append_indented(out, marker, wrapped->str);
}

/* A finding with no line in this file belongs to line 0 of its exercise's file. */
static bool belongs_at(const Finding *finding, const ExerciseResult *graded, const char *file,
                       int line) {
    Place place = finding_remark_place(finding);
    if (g_strcmp0(place.file, file) == 0) {
        return place.line == line;
    }
    return line == 0 && g_strcmp0(graded->file, file) == 0;
}

static void append_findings(GString *out, const Work *work, const char *file, int line) {
    g_autofree char *place = g_strdup_printf("%s:%d: ", file, line);
    FOR_EACH (char, comment, work->row->recorded.comments) {
        if (g_ascii_strncasecmp(comment, place, strlen(place)) == 0) {
            append_comment(out, "// marker: ^^^ ", comment);
        }
    }

    FOR_EACH (ExerciseResult, graded, work->result->exercises) {
        g_autoptr(GPtrArray) causes = exercise_causes(graded);
        FOR_EACH (Cause, cause, causes) {
            if (!belongs_at(cause->first, graded, file, line)) {
                continue;
            }

            g_autofree char *loss = loss_as_text(cause->points_lost);
            g_autofree char *message = finding_remark(cause->first, graded->exercise);
            g_autofree char *text =
                g_strdup_printf("%s%s%s%s. %s", line > 0 ? "^^^ " : "", line > 0 ? place : "", loss,
                                message, lesson_for(work->result->course, cause->id)->help);
            append_comment(out, "// pathgrade: ", text);
        }
    }
}

static GBytes *annotated(const Work *work, const char *file, GBytes *source) {
    GString *out = g_string_new(NULL);
    size_t size = 0;
    const char *at = g_bytes_get_data(source, &size);
    const char *end = size > 0 ? at + size : at;
    at += size >= 3 && memcmp(at, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;

    FOR_EACH (char, line, work->row->feedback) {
        append_comment(out, name_is_source(file) ? "// pathgrade: " : "# pathgrade: ", line);
    }
    append_findings(out, work, file, 0);

    for (int line = 1; at < end; line++) {
        const char *line_end = memchr(at, '\n', (size_t)(end - at));
        line_end = line_end != NULL ? line_end : end;
        g_string_append_c(g_string_append_len(out, at, line_end - at), '\n');
        append_findings(out, work, file, line);
        at = MIN(line_end + 1, end);
    }
    return g_string_free_to_bytes(out);
}

static bool add_archive(GTree *tree, const char *entry, const Work *work, GError **error) {
    g_autoptr(GTree) inside = tree_new();
    FOR_EACH_FILE (file, work->files) {
        tree_add(inside, file.path, annotated(work, file.path, file.bytes));
    }

    tree_add_text(inside, "report.html", render_html(work->result, false));

    GBytes *packed = tree_pack(inside, entry, error);
    if (packed != NULL) {
        tree_add(tree, entry, packed);
    }
    return packed != NULL;
}

/* Canvas shows a returned file under the name of the one that was handed in, so it must be of the
 * same kind: the student's own source, or an archive of it. */
static bool add_for_canvas(GTree *tree, const Work *work, GError **error) {

    GHashTable *origins = work->row->handin->origins;
    g_autoptr(GList) entries = g_list_sort(g_hash_table_get_keys(origins), (GCompareFunc)strcmp);
    int before = g_tree_nnodes(tree);
    for (const GList *entry = entries; entry != NULL; entry = entry->next) {
        const char *name = g_hash_table_lookup(origins, entry->data);
        GBytes *source = name_has_extension(name, "h") ? NULL : g_tree_lookup(work->files, name);
        if (source != NULL) {
            tree_add(tree, entry->data, annotated(work, name, source));
        } else if (name_is_archive(name) && !add_archive(tree, entry->data, work, error)) {
            return false;
        }
    }
    if (g_tree_nnodes(tree) == before && entries != NULL) {
        tree_add_text(tree, entries->data, render_text(work->result, false));
    }
    return true;
}

static bool add_student(GTree *tree, Layout layout, const Row *row, const Store *store,
                        GError **error) {
    const char *key = row->student->key;
    g_autoptr(Result) result = store_need_result(store, key, error);
    if (result == NULL) {
        return false;
    }

    if (layout == LAYOUT_CANVAS) {
        g_autoptr(GTree) files = store_load_files(store, key, error);
        return files != NULL && add_for_canvas(tree, &(Work){row, result, files}, error);
    }

    g_autoptr(GList) folders = g_hash_table_get_keys(row->handin->origins);
    g_autofree char *path = g_build_filename(folders->data, "report.html", NULL);
    tree_add_text(tree, path, render_html(result, false));
    return true;
}

GTree *feedback_files(Layout layout, const GPtrArray *rows, const Store *store, GPtrArray *remarks,
                      GError **error) {
    g_autoptr(GTree) tree = tree_new();
    if (layout != LAYOUT_CANVAS && layout != LAYOUT_MOODLE && layout != LAYOUT_BRIGHTSPACE) {
        return g_steal_pointer(&tree);
    }

    FOR_EACH (Row, row, rows) {

        if (row->result == NULL || !row_is_final(row)) {
            continue;
        }

        if (g_hash_table_size(row->handin->origins) == 0) {
            texts_add(remarks, "feedback.zip cannot reach %s. Send them %s/report.html",
                      row->student->label, row->student->key);
            continue;
        }

        if (!add_student(tree, layout, row, store, error)) {
            return NULL;
        }
    }
    return g_steal_pointer(&tree);
}
