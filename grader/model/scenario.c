#include "model/scenario.h"

Scenario *scenario_new(const char *name) {
    Scenario *scenario = g_new0(Scenario, 1);
    scenario->name = g_strdup(name);
    scenario->searches = ALL_SEARCHES;
    scenario->problems = problems_new();
    scenario->attachments = g_ptr_array_new_with_free_func(g_free);
    return scenario;
}

void scenario_free(Scenario *scenario) {
    g_free(scenario->name);
    g_free(scenario->about);
    g_free(scenario->file);
    g_ptr_array_unref(scenario->problems);
    g_ptr_array_unref(scenario->attachments);
    for (int search = 0; search < SEARCH_COUNT; search++) {
        g_clear_pointer(&scenario->pinned[search], g_array_unref);
    }
    g_free(scenario);
}

GPtrArray *scenarios_new(void) {
    return g_ptr_array_new_with_free_func((GDestroyNotify)scenario_free);
}
