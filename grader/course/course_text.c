#include "course/course_text.h"
#include "course/rule_entry.h"

static void append_quoted(GString *out, const char *lead, const char *text) {
    g_autoptr(GString) quoted = g_string_new(text);
    g_string_replace(quoted, "'", "''", 0);
    g_string_append_printf(out, "%s'%s'\n", lead, quoted->str);
}

/* Only those that differ from `usual`, unless that is NULL. */
static void append_limits(GString *out, const char *indent, const Limits *limits,
                          const Limits *usual) {
    if (usual != NULL && memcmp(limits, usual, sizeof *limits) == 0) {
        return;
    }

    g_string_append_printf(out, "%slimits:\n", indent);
    for (int i = 0; i < LIMIT_COUNT; i++) {
        if (usual == NULL || *limit_at(limits, i) != *limit_at(usual, i)) {
            g_string_append_printf(out, "%s  %s: %d\n", indent, LIMIT_KEYS[i].name,
                                   *limit_at(limits, i));
        }
    }
}

/* What format 1 cannot say. Of hidden tests there is only the count. */
static void append_definition(GString *out, const Exercise *exercise) {
    g_autofree char *rule = exercise_rule_as_yaml(exercise, "    ");
    g_autofree char *uses = g_strjoinv(", ", exercise->uses);
    g_string_append_printf(out, "    kind: %s\n%s", KIND_NAMES[exercise->kind], rule);
    if (exercise->states_uses) {
        g_string_append_printf(out, "    uses: [%s]\n", uses);
    }
    append_limits(out, "    ", &exercise->limits, &exercise->course->limits);

    int hidden = exercise->withheld_tests;
    const char *heading = "    weights:\n";
    FOR_EACH (Test, test, exercise->tests) {
        hidden += test->hidden;
        if (!test->hidden && test->weight != 1) {
            g_string_append_printf(out, "%s      %s: %d\n", heading, test->name, test->weight);
            heading = "";
        }
    }
    if (hidden > 0) {
        g_string_append_printf(out, "    withheld_tests: %d\n", hidden);
    }
}

static void append_exercise(GString *out, const Exercise *exercise) {
    g_string_append_printf(out, "  - name: %s\n", exercise->name);
    if (exercise->course->format > 1) {
        append_definition(out, exercise);
    }

    const char *lead = "    points: {";
    for (Criterion criterion = 0; criterion < CRITERION_COUNT; criterion++) {
        if (exercise_has_criterion(exercise, criterion) &&
            (criterion != CRITERION_EFFICIENCY || exercise->points[criterion] > 0)) {
            g_string_append_printf(out, "%s%s: %d", lead, CRITERION_NAMES[criterion],
                                   exercise->points[criterion]);
            lead = ", ";
        }
    }

    g_string_append(out, exercise->hints->len > 0 ? "}\n    hints:\n" : "}\n");
    FOR_EACH (char, hint, exercise->hints) {
        append_quoted(out, "      - ", hint);
    }
}

static gboolean append_price(void *id, void *price, void *out) {
    g_autofree char *text = price_text(*(const Price *)price);
    g_string_append_printf(out, "  %s: %s\n", (const char *)id, text);
    return FALSE;
}

/* Only the rule, under the name that scenarios know. */
static void append_unreleased(GString *out, const Course *course) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();

    FOR_EACH (Exercise, exercise, course->known) {
        if (exercise->is_preset || !exercise_runs_on_graphs(exercise) ||
            exercises_find(course->exercises, exercise->name) != NULL) {
            continue;
        }

        g_autofree char *rule = exercise_rule_as_yaml(exercise, "    ");
        g_string_append_printf(out, "  - name: %s\n    kind: %s\n%s    points: {completeness: 1}\n",
                               exercise->name, KIND_NAMES[exercise->kind], rule);
        g_ptr_array_add(names, (char *)exercise->name);
    }

    g_autofree char *list = text_joined(names, ", ");
    if (names->len > 0) {
        g_string_append_printf(out, "unreleased: [%s]\n", list);
    }
}

static void append_assignments(GString *out, const GPtrArray *released) {
    g_string_append(out, released->len > 0 ? "assignments:\n" : "");

    FOR_EACH (Assignment, assignment, released) {
        g_autofree char *parts = text_joined(assignment->parts, ", ");
        append_quoted(out, "  - name: ", assignment->name);
        g_string_append_printf(out, "    exercises: [%s]\n", parts);
        if (assignment->due_text != NULL) {
            append_quoted(out, "    due: ", assignment->due_text);
        }
    }
}

char *course_yaml_for_students(const Course *course, const GPtrArray *released) {

    int hidden = MAX(course->withheld_scenarios, 0);
    FOR_EACH (Scenario, scenario, course->scenarios) {
        hidden += scenario->hidden;
    }

    GString *out = g_string_new("# For practice. Your instructor grades with the course's own "
                                "copy, and a later handout\n# replaces this one.\n");
    g_string_append_printf(out, "format: %d\n", course->format);
    append_quoted(out, "title: ", course->title);

    /* A seed derived from the official one could be searched backwards. */
    g_string_append_printf(
        out, "withheld_scenarios: %d\nseed: %d\ngenerated_cases: %d\nscoring: %s\n", hidden,
        course->seed == 1 ? 2 : 1, course->generated_cases, SCORING_NAMES[course->scoring]);
    g_string_append(out, g_tree_nnodes(course->prices) > 0 ? "rubric:\n" : "");
    g_tree_foreach(course->prices, append_price, out);
    append_limits(out, "", &course->limits, NULL);
    append_assignments(out, released);
    g_string_append_printf(out, "quiz: {points: %d}\nexercises:", course->quiz_points);

    g_autoptr(GString) entries = g_string_new(NULL);
    FOR_EACH (Exercise, exercise, course->exercises) {
        append_exercise(entries, exercise);
    }
    append_unreleased(entries, course);
    g_string_append_printf(out, "%s\n%s", entries->len > 0 ? "" : " []", entries->str);
    return g_string_free(out, FALSE);
}

static void append_question(GString *out, const Question *question, bool states_points) {
    append_quoted(out, "  - id: ", question->id);
    if (question->type != ASK_CHOICE) {
        g_string_append_printf(out, "    type: %s\n", QUESTION_TYPE_NAMES[question->type]);
    }
    if (states_points) {
        g_string_append_printf(out, "    points: %d\n", question->points);
    }
    g_string_append(out, question->is_void ? "    void: true\n" : "");

    g_string_append(out, "    question: |-\n");
    text_append_indented(out, "      ", question->text);
    if (question->type == ASK_TRACE) {
        g_string_append_printf(out, "    search: %s  # To see your graph, run: pathgrade quiz\n",
                               question->search->name);
    }
    if (question->within > 0) {
        g_autofree char *within = text_exact_number(question->within);
        g_string_append_printf(out, "    within: %s\n", within);
    }

    g_string_append(out, question->option_count > 0 ? "    options:\n" : "");
    for (int i = 0; i < question->option_count; i++) {
        g_autofree char *lead = g_strdup_printf("      %c: ", 'A' + i);
        append_quoted(out, lead, question->options[i]);
    }
}

char *quiz_yaml_for_students(const Course *course) {
    bool states_points = false;
    int seed = 0;
    FOR_EACH (Question, question, course->questions) {
        states_points |= question->points != 1;
        seed = MAX(seed, question->seed);
    }

    GString *out = g_string_new("# Answer in answers.yaml, or run: pathgrade quiz\n");
    g_string_append_printf(out, "format: 2\nseed: %d\nquestions:\n", seed);
    FOR_EACH (Question, question, course->questions) {
        append_question(out, question, states_points);
    }
    return g_string_free(out, FALSE);
}

static gboolean append_lesson(void *id, void *value, void *out) {
    const Lesson *lesson = value;
    g_string_append_printf(out, "%s:\n", (const char *)id);
    append_quoted(out, "  headline: ", lesson->headline);
    append_quoted(out, "  help: ", lesson->help);
    append_quoted(out, "  lesson: ", lesson->lesson);
    return FALSE;
}

char *lessons_yaml_for_students(const Course *course) {
    GString *out = g_string_new(NULL);
    g_tree_foreach(course->lessons, append_lesson, out);
    return g_string_free(out, FALSE);
}
