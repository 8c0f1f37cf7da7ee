/* The digest is taken from the loaded course, so a changed comment or hint regrades nobody. Shares
 * store it, so that of an unchanged course must stay the same in every release. */
#include "base/text.h"
#include "kinds/kind.h"
#include "kinds/maps.h"
#include "model/course.h"

#include <string.h>

static void add_bytes(GChecksum *sum, const void *bytes, size_t size) {
    guint64 length = size;
    g_checksum_update(sum, (const guchar *)&length, sizeof length);
    if (size > 0) {
        g_checksum_update(sum, bytes, (gssize)size);
    }
}

static void add_text(GChecksum *sum, const char *text) {
    add_bytes(sum, text, text != NULL ? strlen(text) : 0);
}

#define ADD_INTS(sum, ...) add_bytes(sum, (const int[]){__VA_ARGS__}, sizeof(int[]){__VA_ARGS__})

static void add_file(GChecksum *sum, GBytes *bytes) {
    add_bytes(sum, bytes != NULL ? g_bytes_get_data(bytes, NULL) : NULL,
              bytes != NULL ? g_bytes_get_size(bytes) : 0);
}

static void add_files(GChecksum *sum, GTree *files) {
    FOR_EACH_FILE (file, files) {
        add_text(sum, file.path);
        add_file(sum, file.bytes);
    }
}

static void add_scenario(GChecksum *sum, const Scenario *scenario, const GPtrArray *searches) {
    unsigned runs = 0;
    for (guint i = 0; i < searches->len; i++) {
        runs += scenario_runs(scenario, g_ptr_array_index(searches, i)) ? BIT(i % 31) : 0;
    }
    add_text(sum, scenario->name);
    ADD_INTS(sum, scenario->hidden, scenario->teaching, (int)runs);

    FOR_EACH (Exercise, search, searches) {
        const Budget *budget = scenario_budget(scenario, search);
        if (budget != NULL) {
            add_text(sum, search->name);
            ADD_INTS(sum, budget->nodes, budget->bytes);
        }

        const GArray *pinned = scenario_pinned(scenario, search);
        add_bytes(sum, pinned != NULL ? pinned->data : NULL,
                  pinned != NULL ? pinned->len * sizeof(int) : 0);
    }

    FOR_EACH (Problem, problem, scenario->earlier) {
        g_autofree char *yaml = problem_to_yaml(problem);
        add_text(sum, yaml);
    }

    const Graph *last = NULL;
    FOR_EACH (Problem, problem, scenario->problems) {
        ADD_INTS(sum, problem->start, problem->goal);
        /* The seed and the grader settle a family, and the queries of one map share it. */
        if (problem->graph != last && !scenario_is_generated(scenario)) {
            g_autofree char *yaml = problem_to_yaml(problem);
            add_text(sum, yaml);
        }
        last = problem->graph;
    }
}

static void add_words(GChecksum *sum, const char *key, char **words) {
    g_autofree char *joined = words != NULL ? g_strjoinv(" ", words) : NULL;

    if (joined != NULL) {
        add_text(sum, key);
        add_text(sum, joined);
    }
}

/* What an exercise could not have in format 2. One that has none of it adds nothing. */
static void add_build(GChecksum *sum, const Exercise *exercise) {
    add_words(sum, "files", exercise->files);
    add_words(sum, "cflags", exercise->cflags);
    add_words(sum, "forbid", exercise->forbidden);
    add_files(sum, exercise->given);
    add_files(sum, exercise->solution);
    add_files(sum, exercise->case_files);

    if (exercise->points[CRITERION_WARNINGS] > 0 || json_object_size(exercise->settings) > 0) {
        g_autofree char *settings = json_dumps(exercise->settings, JSON_SORT_KEYS);
        add_text(sum, settings);
        ADD_INTS(sum, exercise->points[CRITERION_WARNINGS]);
    }
}

/* What an exercise could not have in format 1. */
static void add_definition(GChecksum *sum, const Exercise *exercise) {
    const Rule *rule = &exercise->rule;
    const double numbers[] = {rule->g_weight, rule->h_weight, rule->slack};
    add_bytes(sum, numbers, sizeof numbers);
    ADD_INTS(sum, exercise->kind->number, (int)rule->ordering, rule->reopens, (int)rule->recursion,
             (int)rule->cost, exercise->largest, exercise->points[CRITERION_EFFICIENCY]);
    add_bytes(sum, &exercise->limits, sizeof exercise->limits);

    g_autofree char *uses = g_strjoinv(" ", exercise->uses);
    add_text(sum, uses);
    if (exercise->states_no_seeded_cases) {
        add_text(sum, "seeded_cases");
    }
    add_build(sum, exercise);
    add_file(sum, exercise->hidden_suite);
    add_file(sum, exercise->reference);
    FOR_EACH (Test, test, exercise->tests) {
        ADD_INTS(sum, test->weight);
    }
}

static gboolean add_lesson(void *id, void *value, void *sum) {
    const Lesson *lesson = value;
    add_text(sum, id);
    add_text(sum, lesson->headline);
    add_text(sum, lesson->help);
    add_text(sum, lesson->lesson);
    return FALSE;
}

static void add_question(GChecksum *sum, const Question *question, guint number) {
    g_autofree char *line = text_safe_line(question->text);
    const char *key = question->key != NULL ? question->key : "";
    add_text(sum, line);
    add_text(sum, question->reason);
    ADD_INTS(sum, key[0]);
    for (int i = 0; i < question->option_count; i++) {
        add_text(sum, question->options[i]);
    }

    /* What a question could not have in format 1. */
    g_autofree char *plain_id = g_strdup_printf("%u", number);
    if (question->type != ASK_CHOICE || question->points != 1 || question->is_void ||
        strlen(key) > 1 || !g_str_equal(question->id, plain_id)) {
        add_text(sum, question->id);
        add_text(sum, key);
        add_text(sum, question->search != NULL ? question->search->name : NULL);
        add_bytes(sum, &question->within, sizeof question->within);
        ADD_INTS(sum, (int)question->type, question->points, question->is_void, question->seed);
    }
}

static char *digest_without_prices(const Course *course, bool with_questions) {
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    add_text(sum, course->title);
    ADD_INTS(sum, course->seed, (int)course->scoring, course->quiz_points, course->reveal_answers);
    add_bytes(sum, &course->limits, sizeof course->limits);
    if (course->reveals_edits) {
        add_text(sum, "reveal_edits");
    }
    add_files(sum, course->headers);
    add_files(sum, course->test_headers);

    FOR_EACH (Exercise, exercise, course->exercises) {
        add_text(sum, exercise->name);
        add_bytes(sum, exercise->points, CRITERION_EFFICIENCY * sizeof(int));
        add_file(sum, exercise->suite);
    }

    if (!course->is_all_built_in) {
        add_files(sum, course->secret_headers);
        g_tree_foreach(course->lessons, add_lesson, sum);
        FOR_EACH (Exercise, exercise, course->known) {
            add_definition(sum, exercise);
        }
    }

    for (guint i = 0; with_questions && i < course->questions->len; i++) {
        add_question(sum, g_ptr_array_index(course->questions, i), i + 1);
    }
    if (!with_questions) {
        ADD_INTS(sum, course->questions->len > 0, course->has_key);
    }

    g_autoptr(GPtrArray) searches = exercises_on_graphs(course->known);
    FOR_EACH (Scenario, scenario, course->scenarios) {
        add_scenario(sum, scenario, searches);
    }
    return g_strdup(g_checksum_get_string(sum));
}

char *course_digest_of_code(const Course *course) {
    return digest_without_prices(course, false);
}

static gboolean add_price(void *id, void *price, void *sum) {
    g_autofree char *text = price_text(*(const Price *)price);
    add_text(sum, id);
    add_text(sum, text);
    return FALSE;
}

char *course_digest(const Course *course) {
    g_autofree char *rest = digest_without_prices(course, true);
    if (g_tree_nnodes(course->prices) == 0) {
        return g_steal_pointer(&rest);
    }

    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    add_text(sum, rest);
    g_tree_foreach(course->prices, add_price, sum);
    return g_strdup(g_checksum_get_string(sum));
}
