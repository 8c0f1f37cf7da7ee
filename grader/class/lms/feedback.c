#include "class/lms/feedback.h"

#include "base/each.h"
#include "base/file.h"
#include "base/json.h"
#include "base/text.h"
#include "base/tree.h"
#include "submission/names.h"

#include <math.h>

/* A student's folder of results. */
typedef struct {
    const Row *row;
    char *folder;
    json_t *report;
    GTree *files; /* those that were graded */
} Work;

static void append_comment(GString *out, const char *marker, const char *text) {
    g_autoptr(GString) wrapped = g_string_new(NULL);
    text_append_wrapped(wrapped, "", text);

    /* A backslash at the end would make the next line of code a comment too. */
    g_string_replace(wrapped, "\\\n", "\\.\n", 0);
    text_append_indented(out, marker, wrapped->str);
}

static const char *text_at(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text != NULL ? text : "";
}

/* A finding with no line in this file belongs to line 0 of its exercise's file. */
static void append_findings(GString *out, const Work *work, const char *file, json_int_t line) {
    json_t *exercises = json_object_get(work->report, "exercises");

    for (size_t i = 0; i < json_array_size(exercises); i++) {
        json_t *exercise = json_array_get(exercises, i);
        json_t *findings = json_object_get(exercise, "findings");
        g_autoptr(GHashTable) told = g_hash_table_new(g_str_hash, g_str_equal);

        for (size_t j = 0; j < json_array_size(findings); j++) {
            json_t *finding = json_array_get(findings, j);
            bool is_here = g_str_equal(text_at(finding, "file"), file);
            bool is_new = g_hash_table_add(told, (char *)text_at(finding, "id"));
            json_int_t own_line =
                is_here ? json_integer_value(json_object_get(finding, "line")) : 0;
            if (!is_new || own_line != line ||
                !(is_here || g_str_equal(text_at(exercise, "file"), file))) {
                continue;
            }

            json_int_t lost = json_integer_value(json_object_get(finding, "points_lost"));
            g_autofree char *loss = lost > 0 ? g_strdup_printf("-%d ", (int)lost) : g_strdup("");
            g_autofree char *text =
                g_strdup_printf("%s%s%s. %s", line > 0 ? "^^^ " : "", loss,
                                text_at(finding, "message"), text_at(finding, "help"));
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

    for (json_int_t line = 1; at < end; line++) {
        const char *line_end = memchr(at, '\n', (size_t)(end - at));
        line_end = line_end != NULL ? line_end : end;
        g_string_append_c(g_string_append_len(out, at, line_end - at), '\n');
        append_findings(out, work, file, line);
        at = MIN(line_end + 1, end);
    }
    return g_string_free_to_bytes(out);
}

static bool add_report(GTree *tree, const char *path, const Work *work, const char *name,
                       GError **error) {
    g_autofree char *from = g_build_filename(work->folder, name, NULL);
    return tree_add_copy(tree, path, from, error);
}

static bool add_archive(GTree *tree, const char *entry, const Work *work, GError **error) {
    g_autoptr(GTree) inside = tree_new();
    FOR_EACH_FILE (file, work->files) {
        tree_add(inside, file.path, annotated(work, file.path, file.bytes));
    }

    GBytes *packed = add_report(inside, "report.html", work, "report.html", error)
                         ? tree_pack(inside, entry, error)
                         : NULL;
    if (packed != NULL) {
        tree_add(tree, entry, packed);
    }
    return packed != NULL;
}

/* Canvas shows a returned file under the name of the one that was handed in, so it must be of the
 * same kind: the student's own source, or an archive of it. */
static bool add_for_canvas(GTree *tree, Work *work, GError **error) {
    g_autofree char *report_path = g_build_filename(work->folder, "report.json", NULL);
    g_autofree char *files_path = g_build_filename(work->folder, "files", NULL);
    json_auto_t *report = work->report = json_load_file(report_path, 0, NULL);
    g_autoptr(GTree) files = work->files = tree_new();
    if (!tree_add_copy(files, "", files_path, error)) {
        return false;
    }

    GHashTable *origins = work->row->handin->origins;
    g_autoptr(GList) entries = g_list_sort(g_hash_table_get_keys(origins), (GCompareFunc)strcmp);
    int before = g_tree_nnodes(tree);
    for (const GList *entry = entries; entry != NULL; entry = entry->next) {
        const char *name = g_hash_table_lookup(origins, entry->data);
        GBytes *source = name_has_extension(name, "h") ? NULL : g_tree_lookup(files, name);
        if (source != NULL) {
            tree_add(tree, entry->data, annotated(work, name, source));
        } else if (name_is_archive(name) && !add_archive(tree, entry->data, work, error)) {
            return false;
        }
    }
    return g_tree_nnodes(tree) > before || entries == NULL ||
           add_report(tree, entries->data, work, "report.txt", error);
}

static bool add_to_folder(GTree *tree, const Work *work, GError **error) {
    g_autoptr(GList) folders = g_hash_table_get_keys(work->row->handin->origins);
    g_autofree char *path = g_build_filename(folders->data, "report.html", NULL);
    return add_report(tree, path, work, "report.html", error);
}

GTree *feedback_files(Layout layout, const GPtrArray *rows, const char *results, GPtrArray *remarks,
                      GError **error) {
    g_autoptr(GTree) tree = tree_new();
    if (layout != LAYOUT_CANVAS && layout != LAYOUT_MOODLE && layout != LAYOUT_BRIGHTSPACE) {
        return g_steal_pointer(&tree);
    }

    FOR_EACH (Row, row, rows) {
        g_autofree char *folder = g_build_filename(results, row->student->key, NULL);
        Work work = {.row = row, .folder = folder};
        if (row->mark == NULL || isnan(row->score)) {
            continue;
        }

        if (g_hash_table_size(row->handin->origins) == 0) {
            texts_add(remarks, "feedback.zip cannot reach %s. Send them %s/report.html",
                      row->student->label, row->student->key);
            continue;
        }

        bool added = layout == LAYOUT_CANVAS ? add_for_canvas(tree, &work, error)
                                             : add_to_folder(tree, &work, error);
        if (!added) {
            return NULL;
        }
    }
    return g_steal_pointer(&tree);
}
