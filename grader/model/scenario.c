#include "model/scenario.h"

Scenario *scenario_new(const char *name) {
    Scenario *scenario = g_new0(Scenario, 1);
    scenario->name = g_strdup(name);
    scenario->exercises = g_ptr_array_new();
    scenario->pinned =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_array_unref);
    scenario->problems = problems_new();
    scenario->attachments = texts_new();
    return scenario;
}

void scenario_free(Scenario *scenario) {
    g_free(scenario->name);
    g_free(scenario->about);
    g_free(scenario->file);
    g_ptr_array_unref(scenario->problems);
    g_ptr_array_unref(scenario->attachments);
    g_ptr_array_unref(scenario->exercises);
    g_hash_table_unref(scenario->pinned);
    g_free(scenario);
}

GPtrArray *scenarios_new(void) {
    return g_ptr_array_new_with_free_func((GDestroyNotify)scenario_free);
}

bool scenario_runs(const Scenario *scenario, const Exercise *exercise) {
    if (!exercise_runs_on_graphs(exercise) ||
        (scenario->needs_estimates && !rule_uses_estimates(&exercise->rule))) {
        return false;
    }
    return scenario->exercises->len == 0 || texts_hold(scenario->exercises, exercise->name);
}

bool scenarios_run(const GPtrArray *scenarios, const Exercise *exercise) {
    FOR_EACH (Scenario, scenario, scenarios) {
        if (scenario_runs(scenario, exercise)) {
            return true;
        }
    }
    return false;
}

const GArray *scenario_pinned(const Scenario *scenario, const Exercise *search) {
    return g_hash_table_lookup(scenario->pinned, search->name);
}
