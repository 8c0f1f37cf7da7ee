#include "kinds/maps.h"

#include "base/each.h"
#include "kinds/kind.h"

const Maps *maps_of(const Exercise *exercise) {
    return exercise->kind->maps;
}

bool scenario_runs(const Scenario *scenario, const Exercise *exercise) {
    return maps_of(exercise) != NULL && maps_of(exercise)->runs(exercise, scenario);
}

bool scenarios_run(const GPtrArray *scenarios, const Exercise *exercise) {
    FOR_EACH (Scenario, scenario, scenarios) {
        if (scenario_runs(scenario, exercise)) {
            return true;
        }
    }
    return false;
}

bool scenarios_check(const Course *course, const GPtrArray *scenarios, GPtrArray *checklist,
                     GError **error) {
    g_autoptr(GPtrArray) searches = exercises_on_graphs(course->known);
    FOR_EACH (Scenario, scenario, scenarios) {
        FOR_EACH (Exercise, search, searches) {
            if (!maps_of(search)->check_scenario(search, scenario, checklist, error)) {
                return false;
            }
        }
    }
    return true;
}

GPtrArray *exercises_on_graphs(const GPtrArray *exercises) {
    GPtrArray *chosen = g_ptr_array_new();
    FOR_EACH (Exercise, exercise, exercises) {
        if (maps_of(exercise) != NULL) {
            g_ptr_array_add(chosen, exercise);
        }
    }
    return chosen;
}

GPtrArray *course_searches(const Course *course) {
    return exercises_on_graphs(course_offered(course));
}

const Exercise *course_main_search(const Course *course) {
    g_autoptr(GPtrArray) searches = course_searches(course);
    const Exercise *chosen = NULL;
    FOR_EACH (Exercise, search, searches) {
        if (chosen == NULL || rule_uses_estimates(&search->rule) ||
            !rule_uses_estimates(&chosen->rule)) {
            chosen = search;
        }
    }
    return chosen;
}
