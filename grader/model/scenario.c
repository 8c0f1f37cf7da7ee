#include "model/scenario.h"

#include "base/text.h"

Scenario *scenario_new(const char *name) {
    Scenario *scenario = g_new0(Scenario, 1);
    scenario->name = g_strdup(name);
    scenario->exercises = g_ptr_array_new();
    scenario->budgets = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    scenario->pinned =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_array_unref);
    scenario->problems = problems_new();
    scenario->earlier = problems_new();
    scenario->attachments = texts_new();
    return scenario;
}

void scenario_free(Scenario *scenario) {
    g_free(scenario->name);
    g_free(scenario->about);
    g_free(scenario->file);
    g_ptr_array_unref(scenario->problems);
    g_ptr_array_unref(scenario->earlier);
    g_ptr_array_unref(scenario->attachments);
    g_ptr_array_unref(scenario->exercises);
    g_hash_table_unref(scenario->pinned);
    g_hash_table_unref(scenario->budgets);
    g_free(scenario);
}

GPtrArray *scenarios_new(void) {
    return g_ptr_array_new_with_free_func((GDestroyNotify)scenario_free);
}

const Budget *scenario_budget(const Scenario *scenario, const Exercise *exercise) {
    return g_hash_table_lookup(scenario->budgets, exercise->name);
}

bool scenario_gives(const Scenario *scenario, const Exercise *exercise, const Problem *problem) {
    if (problem->graph->has_negative_cost && !exercise->rule.negative_costs) {
        return false;
    }
    return exercise->largest == 0 || problem->graph->node_count <= exercise->largest ||
           scenario_budget(scenario, exercise) != NULL;
}

Problem *problem_for_exercise(Problem *problem, const Exercise *exercise) {
    return exercise->has_goal ? problem_ref(problem)
                              : problem_on_graph(problem->graph, problem->start, NO_GOAL, NULL);
}

char *problem_as_scenario(const Problem *problem, const Problem *earlier,
                          const Exercise *exercise) {
    g_autofree char *yaml = problem_to_yaml(problem);
    GString *text = g_string_new(yaml);
    if (problem->goal == NO_GOAL) {
        g_string_append_printf(text, "exercises: [%s]\n", exercise->name);
    }

    if (earlier != NULL) {
        g_autofree char *before = problem_to_yaml(earlier);
        g_string_append(text, "format: 2\nafter:\n");
        text_append_indented(text, "  ", before);
    }
    return g_string_free(text, FALSE);
}

const GArray *scenario_pinned(const Scenario *scenario, const Exercise *search) {
    return g_hash_table_lookup(scenario->pinned, search->name);
}
