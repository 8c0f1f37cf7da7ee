#include "class/overrides.h"

#include "base/moment.h"
#include "base/text.h"
#include "base/yaml_values.h"
#include "submission/handin.h"
#include "submission/names.h"
#include "submission/uploads.h"

#include <string.h>

enum { MOST_DAYS = 3650, OVERRIDES_FORMAT = 3 };

static void adjustment_free(void *data) {
    Adjustment *adjustment = data;
    g_free(adjustment->line);
    g_free(adjustment->reason);
    g_free(adjustment->comment);
    g_free(adjustment);
}

static void override_free(void *data) {
    Override *override = data;
    g_free(override->student);
    g_free(override->place);
    g_free(override->confirmation);
    g_ptr_array_unref(override->adjustments);
    g_ptr_array_unref(override->added);
    g_hash_table_unref(override->declared);
    g_free(override);
}

static bool read_extension(Override *override, const Yaml *node, GError **error) {
    const char *text = NULL;
    if (node == NULL || !yaml_text(node, "extension", &text, error)) {
        return node == NULL;
    }

    g_auto(GStrv) days = text_match("^(\\d{1,4}) *(?:d|days?)?$", text);
    override->extra_days = days != NULL ? (int)strtol(days[1], NULL, 10) : 0;
    override->never_late = text_same_name(text, "true") || text_same_name(text, "yes");
    return days != NULL || override->never_late || moment_parse(text, &override->due) ||
           yaml_fail(node, error,
                     "an extension is a date such as 2026-05-01 23:59, a number of days, or true; "
                     "not \"%.60s\"",
                     text);
}

static bool read_score(double *score, const Yaml *node, GError **error) {
    if (node != NULL && node->text[0] != '\0' && strchr("+-", node->text[0]) != NULL) {
        return yaml_fail(node, error,
                         "score replaces the whole score, and takes no sign. To add or take off "
                         "points, write \"adjust: %.20s\"",
                         node->text);
    }
    return yaml_amount(node, "score", score, error);
}

static bool read_words(const Yaml *map, const char *key, char **words, GError **error) {
    const char *text = "";
    bool read = yaml_prose(yaml_get(map, key), key, &text, error);
    *words = g_strstrip(text_safe_line(text));
    return read;
}

static bool read_adjustment(Override *override, const char *exercise, const Yaml *map,
                            GError **error) {
    Adjustment *adjustment = g_new0(Adjustment, 1);
    adjustment->exercise = exercise;
    adjustment->score = NAN;
    g_ptr_array_add(override->adjustments, adjustment);

    const Yaml *points = yaml_get(map, "adjust");
    if (points != NULL && !text_to_number(points->text, &adjustment->points)) {
        return yaml_fail(points, error,
                         "adjust is a number of points, as in +2 or -1.5; not \"%.40s\"",
                         points->text);
    }
    if (exercise != NULL && !read_score(&adjustment->score, yaml_get(map, "score"), error)) {
        return false;
    }
    if (points != NULL && !(isnan(override->score) && isnan(adjustment->score))) {
        return yaml_fail(points, error, "give \"score\" or \"adjust\", not both");
    }
    return read_words(map, "reason", &adjustment->reason, error) &&
           read_words(map, yaml_get(map, "text") != NULL ? "text" : "comment", &adjustment->comment,
                      error);
}

static bool read_exercises(Override *override, const Course *course, const Yaml *map,
                           GError **error) {
    static const char *const keys[] = {"score", "adjust", "comment", "reason", NULL};
    if (map != NULL && map->kind != YAML_MAP) {
        return yaml_fail(map, error, "write \"exercises: {NAME: {adjust: +2, comment: ...}}\"");
    }

    FOR_EACH_YAML (key, map) {
        const Exercise *exercise = exercises_find(course->exercises, key->text);
        bool is_quiz = text_same_name(key->text, QUIZ_NAME) && course->questions->len > 0;
        if (exercise == NULL && !is_quiz) {
            return yaml_fail(key, error, "\"%.40s\" is not graded in %s", key->text, course->title);
        }
        if (yaml_get(map, key->text) != key->value) {
            return yaml_fail(key, error, "\"%s\" is given twice", key->text);
        }
        if (!yaml_check_keys(key->value, "an exercise's override", keys, error) ||
            !read_adjustment(override, is_quiz ? QUIZ_NAME : exercise->name, key->value, error)) {
            return false;
        }
    }
    return true;
}

static bool read_line_comment(Override *override, const Yaml *map, GError **error) {
    static const char *const keys[] = {"file", "line", "text", "adjust", NULL};
    const char *file = NULL;
    int line = 0;

    if (!yaml_check_keys(map, "a comment", keys, error) || yaml_need(map, "file", error) == NULL ||
        yaml_need(map, "line", error) == NULL || yaml_need(map, "text", error) == NULL ||
        !yaml_text(yaml_get(map, "file"), "file", &file, error) ||
        !yaml_int(yaml_get(map, "line"), "line", 1, G_MAXINT, &line, error) ||
        !read_adjustment(override, NULL, map, error)) {
        return false;
    }

    Adjustment *added = g_ptr_array_index(override->adjustments, override->adjustments->len - 1);
    g_autofree char *place = g_strdup_printf("%s:%d", path_name(file), line);
    added->line = text_safe_line(place);
    return true;
}

static bool read_line_comments(Override *override, const Yaml *list, GError **error) {
    if (list != NULL && list->kind != YAML_LIST) {
        return yaml_fail(list, error, "write \"comments: [{file: bfs.c, line: 27, text: ...}]\"");
    }

    FOR_EACH_YAML (item, list) {
        if (!read_line_comment(override, item, error)) {
            return false;
        }
    }
    return true;
}

static bool read_declared(Override *override, const Course *course, const Yaml *map,
                          GError **error) {
    if (map != NULL && map->kind != YAML_MAP) {
        return yaml_fail(map, error, "write \"files: {queue_final.c: queue.c}\"");
    }

    FOR_EACH_YAML (key, map) {
        if (!name_is_exact(course, key->value->text)) {
            return yaml_fail(key, error,
                             "\"%.60s\" is no file that the course asks for. The student's name "
                             "for it comes first, as in \"queue_final.c: queue.c\"",
                             key->value->text);
        }
        g_hash_table_insert(override->declared, g_strdup(key->text), g_strdup(key->value->text));
    }
    return true;
}

/* It counts as uploaded after all else, so it wins over a file that it sends again. */
static bool read_added(Override *override, const Yaml *node, GError **error) {
    g_autofree char *home = g_path_get_dirname(node->file);
    g_autofree char *whole_home = g_canonicalize_filename(home, NULL);
    g_autofree char *path = g_canonicalize_filename(node->text, whole_home);
    g_autoptr(GPtrArray) found = uploads_new();

    if (node->text[0] == '\0' || !g_file_test(path, G_FILE_TEST_EXISTS)) {
        return yaml_fail(node, error,
                         "there is no file or folder \"%s\". A path begins at this file's folder",
                         node->text);
    }
    if (!g_file_test(path, G_FILE_TEST_IS_DIR)) {
        Upload *file = upload_new(path_name(path));
        file->stored = g_strdup(path);
        g_ptr_array_add(found, file);
    } else if (!uploads_from_folder(found, path, HANDIN_MOST_DEPTH, HANDIN_MOST_ENTRIES, error)) {
        return false;
    }

    FOR_EACH (Upload, upload, found) {
        g_autofree char *name = g_strconcat("added/", upload->path, NULL);
        Upload *added = upload_renamed(upload, name);
        added->rank = G_MAXINT64 / 4;
        g_ptr_array_add(override->added, added);
    }
    return true;
}

static bool read_all_added(Override *override, const Yaml *node, GError **error) {
    if (node != NULL && node->kind != YAML_LIST) {
        return read_added(override, node, error);
    }

    FOR_EACH_YAML (item, node) {
        if (!read_added(override, item, error)) {
            return false;
        }
    }
    return true;
}

static bool read_lateness(Override *override, const Yaml *map, GError **error) {
    const Yaml *submitted = yaml_get(map, "submitted");
    if (submitted != NULL && !moment_parse(submitted->text, &override->submitted)) {
        return yaml_fail(submitted, error,
                         "submitted is a date with the year first, such as 2026-05-01 14:30");
    }

    return yaml_int(yaml_get(map, "days_late"), "days_late", 0, MOST_DAYS, &override->days_late,
                    error) &&
           read_extension(override, yaml_get(map, "extension"), error) &&
           (override->days_late < 0 || yaml_get(map, "extension") == NULL ||
            yaml_fail(map, error,
                      "give \"days_late\" or \"extension\", not both: days_late is the count that "
                      "is penalised"));
}

static bool read_override(Override *override, const Course *course, const Yaml *map,
                          GError **error) {
    static const char *const keys[] = {"score",    "reason",    "extension", "days_late", "adjust",
                                       "comment",  "exercises", "submitted", "add",       "files",
                                       "comments", "confirm",   NULL};
    if (!yaml_check_keys(map, "an override", keys, error) ||
        !read_score(&override->score, yaml_get(map, "score"), error) ||
        !read_adjustment(override, NULL, map, error)) {
        return false;
    }

    const Adjustment *whole = g_ptr_array_index(override->adjustments, 0);
    if (!isnan(override->score) && whole->reason[0] == '\0') {
        return yaml_fail(map, error, "a score needs its \"reason\"");
    }
    return read_lateness(override, map, error) &&
           read_words(map, "confirm", &override->confirmation, error) &&
           read_line_comments(override, yaml_get(map, "comments"), error) &&
           read_exercises(override, course, yaml_get(map, "exercises"), error) &&
           read_declared(override, course, yaml_get(map, "files"), error) &&
           read_all_added(override, yaml_get(map, "add"), error);
}

static Override *add_override(GPtrArray *overrides, const Yaml *key) {
    Override *override = g_new(Override, 1);
    *override =
        (Override){.student = g_strdup(key->text),
                   .place = g_strdup_printf("%s:%d", key->file, key->line),
                   .score = NAN,
                   .days_late = -1,
                   .adjustments = g_ptr_array_new_with_free_func(adjustment_free),
                   .added = uploads_new(),
                   .declared = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    g_ptr_array_add(overrides, override);
    return override;
}

GPtrArray *overrides_load(const char *path, const Course *course, GError **error) {
    g_autoptr(YamlFile) file = yaml_load(path, error);
    g_autoptr(GPtrArray) overrides = g_ptr_array_new_with_free_func(override_free);
    if (file == NULL) {
        return NULL;
    }
    if (file->root->kind != YAML_MAP && !yaml_is_blank(file->root)) {
        return yaml_fail(file->root, error,
                         "write each override as \"STUDENT: {score: 90, reason: ...}\"");
    }

    FOR_EACH_YAML (key, file->root) {
        int format = 1;
        bool is_format = text_same_name(key->text, "format") && key->value->kind == YAML_TEXT;
        bool read = is_format
                        ? yaml_int(key->value, "the format that this pathgrade reads", 1,
                                   OVERRIDES_FORMAT, &format, error)
                        : read_override(add_override(overrides, key), course, key->value, error);
        if (!read) {
            return NULL;
        }
    }
    return g_steal_pointer(&overrides);
}

bool overrides_add_students(const GPtrArray *overrides, const GPtrArray *rows, Class *class,
                            bool for_work, bool for_scores) {
    g_autoptr(GHashTable) by_name = rows_by_name(rows);
    guint before = class->students->len;

    FOR_EACH (Override, override, overrides) {
        g_autofree char *name = identity_folded(override->student);
        bool needs_row =
            override->added->len > 0 ? for_work : for_scores && !isnan(override->score);
        if (needs_row && !g_hash_table_contains(by_name, name)) {
            Student *student = class_student(class, override->student, "");
            student->is_added = true;
            student_handin(student, 0);
        }
    }
    return class->students->len > before;
}

bool overrides_apply(const GPtrArray *overrides, const GPtrArray *rows, GPtrArray *remarks,
                     GError **error) {
    g_autoptr(GHashTable) by_name = rows_by_name(rows);

    FOR_EACH (Override, override, overrides) {
        g_autoptr(GError) cause = NULL;
        Row *row = row_named(by_name, override->student, override->place, &cause);
        if (cause != NULL) {
            return fail_input(error, "%s", cause->message);
        }

        if (row == NULL) {
            texts_add(remarks,
                      "%s: nobody in this download is \"%s\", so that override was not used",
                      override->place, override->student);
        } else if (row->override != NULL) {
            return fail_input(error, "%s: %s has an override already", override->place,
                              row->student->label);
        } else {
            row->override = override;
        }
    }
    return true;
}

char *override_intake(const Override *override) {
    if (override == NULL) {
        return g_strdup("");
    }

    g_autoptr(GPtrArray) parts = texts_new();
    FOR_EACH (Upload, upload, override->added) {
        texts_add(parts, "%s", upload->path);
    }
    g_autoptr(GList) names = g_hash_table_get_keys(override->declared);
    for (const GList *name = names; name != NULL; name = name->next) {
        texts_add(parts, "%s=%s", (char *)name->data,
                  (char *)g_hash_table_lookup(override->declared, name->data));
    }

    g_ptr_array_sort(parts, text_compare_at);
    return text_joined(parts, " ");
}
