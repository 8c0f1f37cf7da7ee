#include "experiment/watch.h"

#include "base/fields.h"
#include "base/file.h"
#include "base/json.h"
#include "base/text.h"
#include "experiment/rewrite.h"
#include "experiment/trial.h"
#include "harness/watch_protocol.h"

#include <unistd.h>

enum { MOST_REPORT_BYTES = 16 << 20 };

static bool may_print(const Outline *outline, const Statement *statement) {
    g_autofree char *code =
        statement->kind == STATEMENT_PLAIN ? range_text(outline, statement->range) : NULL;
    g_auto(GStrv) call = code != NULL ? text_match("(print|put|write)\\w*\\s*\\(", code) : NULL;
    return call != NULL;
}

static GBytes *with_calls(const Outline *outline, const Exercise *exercise, int file) {
    Rewrite rewrite = rewrite_begin(outline);

    FOR_EACH (Statement, statement, outline->statements) {
        bool is_entry =
            g_strv_contains((const char *const *)exercise->functions, statement->function->text) ||
            (g_tree_nnodes(exercise->given) > 0 && !statement->function->is_static);
        int first = statement->range.first;
        int last = statement->range.end - 1;

        if (statement->parent == NULL && is_entry) {
            g_autofree char *call =
                g_strdup_printf("pathgrade_line(%d); pathgrade_return(); ",
                                file * LINES_IN_A_FILE + token_at(outline, last)->line);
            rewrite_wrap(&rewrite, (Range){last, last + 1}, call, "");
        } else if (statement->kind != STATEMENT_BLOCK && statement->kind != STATEMENT_LABEL) {
            bool returns = is_entry && token_in(outline, first, "return");
            g_autofree char *call = g_strdup_printf(
                "pathgrade_line(%d); %s", file * LINES_IN_A_FILE + token_at(outline, first)->line,
                returns ? "pathgrade_return(); " : "");
            rewrite_beside(&rewrite, statement, call,
                           may_print(outline, statement) ? " pathgrade_printed();" : "");
        }
    }
    return rewrite_finish(&rewrite);
}

static Trial *watched_build(Program *program) {
    if (program->watched != NULL) {
        return program->watched;
    }

    g_autoptr(GPtrArray) files = program_files(program);
    g_autoptr(GTree) edited = tree_new();
    for (guint i = 0; i < files->len; i++) {
        const char *file = g_ptr_array_index(files, i);
        g_autoptr(Outline) outline =
            program_outline(program, g_tree_lookup(program->workspace->submission->sources, file));
        if (outline != NULL) {
            tree_add(edited, file, with_calls(outline, program->exercise, (int)i));
        }
    }

    Recipe recipe = {
        .stem = "watched", .flags = "-w -g2", .edited = edited, .is_instrumented = true};
    return program->watched = trial_new(program, recipe, NULL);
}

static Case *run_watched(Program *program, const Case *run) {
    Trial *trial = run->is_hidden || trace_was_costly(run->trace) ? NULL : watched_build(program);
    if (trial == NULL || !trial_is_built(trial)) {
        return NULL;
    }

    trial->program.runner = program->runner;
    trial->program.is_watched = true;
    g_autoptr(Case) again = case_again(run);
    again->spoils_memory = run->spoils_memory;
    return program_run_alone(&trial->program, again) && again->trace->moments != NULL
               ? g_steal_pointer(&again)
               : NULL;
}

/* Each moment's lines follow it. The rest is passed over by its sizes. */
static void add_lines(GHashTable *lines, const char *at, const char *end, guint file) {
    for (Moment moment; end - at >= (ptrdiff_t)sizeof moment;) {
        memcpy(&moment, at, sizeof moment);
        at += sizeof moment;

        for (uint64_t line = 0; moment.line_count-- > 0 && end - at >= (ptrdiff_t)sizeof line;
             at += sizeof line) {
            memcpy(&line, at, sizeof line);
            if (line / LINES_IN_A_FILE == file) {
                g_hash_table_add(lines, GUINT_TO_POINTER(line % LINES_IN_A_FILE));
            }
        }

        at += MIN((size_t)CLAMP(moment.frame_count, 0, MOST_WATCHED_FRAMES) * sizeof(WatchedFrame),
                  (size_t)(end - at));
        for (Region region; moment.region_count-- > 0 && end - at >= (ptrdiff_t)sizeof region;) {
            memcpy(&region, at, sizeof region);
            at += MIN(sizeof region + padded_to_8(region.kept), (size_t)(end - at));
        }
    }
}

GHashTable *program_lines_run(Program *program, const Case *run, const char *file) {
    g_autoptr(Case) again = run_watched(program, run);
    g_autoptr(GPtrArray) files = program_files(program);
    guint index = 0;
    size_t size = 0;
    const char *bytes = again != NULL ? g_bytes_get_data(again->trace->moments, &size) : NULL;
    if (size == 0 || !g_ptr_array_find_with_equal_func(files, file, g_str_equal, &index)) {
        return NULL;
    }

    GHashTable *lines = g_hash_table_new(NULL, NULL);
    add_lines(lines, bytes, bytes + size, index);
    return lines;
}

/* The debugging data comes from the student's code, so it is read in a confined process. */
static json_t *inspect(const Program *program, const Case *again) {
    const Workspace *workspace = program->workspace;
    const Build *build = &program->watched->program.build;
    g_autofree char *name = g_strconcat(build->stem, ".moments", NULL);
    g_autofree char *moments = g_build_filename(workspace->sources, name, NULL);
    g_autofree char *report = g_strconcat(build->library, ".json", NULL);
    g_autofree char *size = g_strdup_printf("%d", again->type->names != NULL ? again->size : 0);

    const char *const arguments[] = {
        workspace->tools->inspector, build->library, moments, report, size, NULL};
    g_auto(ChildResult) result = {0};
    bool is_read = file_put(workspace->sources, name, again->trace->moments, 0644, NULL) &&
                   workspace_run_tool(&program->watched->workspace, workspace->sources, arguments,
                                      &result, NULL) &&
                   result.succeeded;
    g_autoptr(GBytes) text =
        is_read ? file_read(report, MOST_REPORT_BYTES, LINKS_REFUSED, NULL) : NULL;

    unlink(moments);
    unlink(report);
    return text != NULL ? json_loads(g_bytes_get_data(text, NULL), 0, NULL) : NULL;
}

static json_t *place_json(const GPtrArray *files, json_int_t line) {
    json_int_t file = line / LINES_IN_A_FILE;
    return line > 0 && file < files->len
               ? json_pack("[o, I]", json_safe_text(g_ptr_array_index(files, file)),
                           line % LINES_IN_A_FILE)
               : NULL;
}

static json_t *variables_json(const json_t *found, const Case *run) {
    g_autofree char *names = run->type->names != NULL ? run->type->names(run) : NULL;
    json_t *variables = json_array();

    FOR_EACH_JSON (item, found) {
        const char *name = json_text_at(item, "name");
        const char *value = json_text_at(item, "value");
        if (name == NULL || value == NULL) {
            continue;
        }

        g_autofree char *safe_name = text_safe_line(name);
        g_autofree char *safe_value = text_safe_line(value);
        json_t *variable = json_pack("{s:s, s:s}", "name", safe_name, "value", safe_value);
        if (names != NULL && json_is_true(json_object_get(item, "by_node"))) {
            json_object_set_new(variable, "nodes", json_safe_text(names));
        }
        json_array_append_new(variables, variable);
    }
    return variables;
}

/* Nothing of the inspector's report is passed on unchecked. */
static json_t *moment_json(const json_t *found, const GPtrArray *files, const Case *run) {
    static const char *const kinds[] = {"visit", "return", "print", "stop", "end"};
    json_int_t kind = CLAMP(json_integer_value(json_object_get(found, "kind")), 0, MOMENT_END);
    json_t *lines = json_array();

    FOR_EACH_JSON (line, json_object_get(found, "lines")) {
        json_array_append_new(lines, place_json(files, json_integer_value(line)));
    }

    json_auto_t *place = place_json(files, json_integer_value(json_object_get(found, "line")));
    return json_pack("{s:s, s:I, s:O*, s:O*, s:o, s:o}", "kind", kinds[kind], "step",
                     json_integer_value(json_object_get(found, "step")), "file",
                     json_array_get(place, 0), "line", json_array_get(place, 1), "lines", lines,
                     "variables", variables_json(json_object_get(found, "variables"), run));
}

json_t *program_watch(Program *program, const Case *run) {
    bool is_wanted = !program->grading->no_explain && run->size <= MEMCHECK_MOST_NODES;
    g_autoptr(Case) again = is_wanted ? run_watched(program, run) : NULL;
    bool is_alike = again != NULL && again->trace->ending == run->trace->ending &&
                    case_is_wrong(again) == case_is_wrong(run);
    json_auto_t *found = is_alike ? inspect(program, again) : NULL;
    if (found == NULL) {
        return NULL;
    }

    g_autoptr(GPtrArray) files = program_files(program);
    json_t *moments = json_array();
    FOR_EACH_JSON (item, found) {
        json_array_append_new(moments, moment_json(item, files, run));
    }
    return moments;
}

json_t *moments_find_wrong(json_t *moments, const Case *run) {
    json_t *last = NULL;
    json_t *at_step = NULL;

    for (size_t i = 0; i < json_array_size(moments); i++) {
        json_t *moment = json_array_get(moments, i);
        const char *kind = json_text_at(moment, "kind");
        json_int_t step = json_integer_value(json_object_get(moment, "step"));

        /* What the course's own driver prints has none of the student's variables. */
        bool is_print = g_str_equal(kind, "print");
        if (g_str_equal(kind, "end") ||
            (is_print && json_array_size(json_object_get(moment, "variables")) == 0)) {
            continue;
        }
        if (is_print && run->wrong_step > 0 && step >= run->wrong_step) {
            return moment;
        }

        bool is_the_visit = g_str_equal(kind, "visit") && step == run->wrong_step;
        bool is_the_call =
            g_str_equal(kind, "return") && run->most_visits == 0 && step <= run->wrong_step;
        at_step = is_the_visit || is_the_call ? moment : at_step;
        last = moment;
    }

    /* In a long run, the last moment that was kept is not the last that there was. */
    json_t *found = run->wrong_step > 0 ? at_step : last;
    bool is_cut = json_array_size(moments) > MOST_MOMENTS && found == last &&
                  g_strcmp0(json_text_at(last, "kind"), "stop") != 0;
    return is_cut ? NULL : found;
}
