#include "course/course_text.h"

static void append_quoted(GString *out, const char *lead, const char *text) {
    g_autoptr(GString) quoted = g_string_new(text);
    g_string_replace(quoted, "'", "''", 0);
    g_string_append_printf(out, "%s'%s'\n", lead, quoted->str);
}

static void append_exercise(GString *out, const Exercise *exercise) {
    const char *separator = "";
    g_string_append_printf(out, "  - name: %s\n    points: {", exercise->name);
    for (Criterion criterion = 0; criterion < CRITERION_COUNT; criterion++) {
        if (exercise_has_criterion(exercise, criterion)) {
            g_string_append_printf(out, "%s%s: %d", separator, CRITERION_NAMES[criterion],
                                   exercise->points[criterion]);
            separator = ", ";
        }
    }

    g_string_append(out, exercise->hints->len > 0 ? "}\n    hints:\n" : "}\n");
    FOR_EACH (char, hint, exercise->hints) {
        append_quoted(out, "      - ", hint);
    }
}

char *course_yaml_for_students(const Course *course) {
    const Limits *limits = &course->limits;
    int hidden = MAX(course->withheld_scenarios, 0);
    FOR_EACH (Scenario, scenario, course->scenarios) {
        hidden += scenario->hidden;
    }

    GString *out = g_string_new(
        "# For practice. Your instructor grades with the course's own copy.\nformat: 1\n");
    append_quoted(out, "title: ", course->title);

    /* A seed derived from the official one could be searched backwards. */
    g_string_append_printf(out,
                           "withheld_scenarios: %d\nseed: %d\ngenerated_cases: %d\nscoring: %s\n",
                           hidden, course->seed == 1 ? 2 : 1, course->generated_cases,
                           course->all_or_nothing ? "all-or-nothing" : "proportional");
    g_string_append_printf(
        out,
        "limits:\n  cpu_ms: %d\n  cpu_ms_per_1000_nodes: %d\n  wall_ms: %d\n  exercise_ms: %d\n  "
        "memory_mb: %d\n"
        "  stack_mb: %d\n  output_bytes: %d\n  compile_cpu_ms: %d\n  compile_memory_mb: %d\n",
        limits->cpu_ms, limits->cpu_ms_per_1000_nodes, limits->wall_ms, limits->exercise_ms,
        limits->memory_mb, limits->stack_mb, limits->output_bytes, limits->compile_cpu_ms,
        limits->compile_memory_mb);
    g_string_append_printf(out, "quiz: {points: %d}\nexercises:%s\n", course->quiz_points,
                           course->exercises->len > 0 ? "" : " []");

    FOR_EACH (Exercise, exercise, course->exercises) {
        append_exercise(out, exercise);
    }
    return g_string_free(out, FALSE);
}

char *quiz_yaml_for_students(const Course *course) {
    GString *out = g_string_new("# Answer in answers.yaml, or run: pathgrade quiz\nquestions:\n");
    int number = 0;
    FOR_EACH (Question, question, course->questions) {
        g_string_append_printf(out, "  # %d\n", ++number);
        append_quoted(out, "  - question: ", question->text);
        g_string_append(out, "    options:\n");
        for (int i = 0; i < question->option_count; i++) {
            g_autofree char *lead = g_strdup_printf("      %c: ", 'A' + i);
            append_quoted(out, lead, question->options[i]);
        }
    }

    return g_string_free(out, FALSE);
}
