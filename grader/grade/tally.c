/* Nothing is earned by doing nothing: NO_PATH is right only from code that can return a path. */
#include "grade/tally.h"

#include "base/each.h"
#include "kinds/kind.h"
#include "model/case.h"

/* FNV-1a, over the case's number and then its visits. */
static void hash_visits(guint32 *hash, const GArray *visits, int number) {
    for (int step = -1; step < ints_count(visits); step++) {
        *hash = (*hash ^ (guint32)(step < 0 ? ~number : ints_at(visits, step))) * 16777619U;
    }
}

static void add_case(ScenarioResult *unit, const Exercise *exercise, const Case *run, bool idle) {
    bool memory_counts = !idle && case_counts_for_memory(exercise, run);
    unit->counted |= memory_counts ? ~0U : ~BIT(CRITERION_MEMORY);
    unit->failed |= idle ? BIT(CRITERION_COMPLETENESS) | BIT(CRITERION_OPTIMALITY) : 0;
    for (int criterion = 0; criterion < CRITERION_COUNT; criterion++) {
        if (run->symptoms[criterion] != NULL && (criterion != CRITERION_MEMORY || memory_counts)) {
            unit->failed |= BIT(criterion);
        }
    }

    /* A wrong answer meets no budget. Under "order: any", only recursion can fail the order. */
    bool is_wrong = idle || case_is_wrong(run);
    unit->failed |= is_wrong ? BIT(CRITERION_EFFICIENCY) : 0;
    if (is_wrong && !exercise_has_criterion(exercise, CRITERION_ORDER) &&
        run->symptoms[CRITERION_ORDER] != NULL) {
        unit->failed |= BIT(CRITERION_COMPLETENESS);
    }
    if (!run->has_budget) {
        unit->counted &= ~BIT(CRITERION_EFFICIENCY);
    }

    if (case_is_wrong(run) && case_returned(run)) {
        hash_visits(&unit->wrong_visits, run->trace->visits, unit->case_count);
    }
    unit->failed_cases += case_is_wrong(run) || run->trace == NULL;
    unit->case_count++;
    unit->visits += case_returned(run) ? run->trace->visits->len : 0;
}

static GArray *gather_scenarios(const ExerciseResult *result, const GPtrArray *cases) {
    GArray *scenarios = g_array_new(FALSE, FALSE, sizeof(ScenarioResult));
    const Kind *kind = result->exercise->kind;
    bool idle = kind->does_nothing != NULL && kind->does_nothing(cases);

    /* A program's cases keep their own verdicts, though it then earns nothing by them. */
    bool weighs_each_case = result->exercise->marking == MARK_BY_CASES;
    bool ignores_input = !weighs_each_case && kind->ignores_input(cases) != NULL;
    const char *name = NULL;
    bool was_hidden = false;

    FOR_EACH (Case, run, cases) {
        if (run->name != name || run->is_hidden != was_hidden) {
            was_hidden = run->is_hidden;
            name = run->name;
            ScenarioResult next = {.name = g_intern_string(name),
                                   .hidden = run->is_hidden,
                                   .generated = run->is_generated};
            g_array_append_val(scenarios, next);
        }

        ScenarioResult *scenario = &g_array_index(scenarios, ScenarioResult, scenarios->len - 1);
        scenario->weight = run->weight + (weighs_each_case ? scenario->weight : 0);
        add_case(scenario, result->exercise, run, idle || ignores_input);
        scenario->failed |= ignores_input ? BIT(CRITERION_ORDER) | BIT(CRITERION_TESTS) : 0;

        /* Without valgrind, what the harness finds is shown. A hidden case would only cost. */
        bool memory_counts = result->criteria[CRITERION_MEMORY].graded || !scenario->hidden;
        unsigned ungraded = memory_counts ? 0 : BIT(CRITERION_MEMORY);
        scenario->passed = (scenario->failed & ~ungraded) == 0;
    }
    return scenarios;
}

void tally_cases(ExerciseResult *result, const GPtrArray *cases, bool staff) {
    g_autoptr(GArray) scenarios = gather_scenarios(result, cases);
    HiddenResult *hidden = &result->hidden;
    bool passed = result->growth <= MOST_GROWTH || !result->criteria[CRITERION_EFFICIENCY].graded;
    passed &= result->warnings == NULL || !result->criteria[CRITERION_WARNINGS].graded;
    double weight = 0;
    double hidden_weight = 0;

    for (guint i = 0; i < scenarios->len; i++) {
        ScenarioResult scenario = g_array_index(scenarios, ScenarioResult, i);
        passed &= scenario.passed;
        weight += scenario.weight;
        if (scenario.hidden) {
            hidden_weight += scenario.weight;
            hidden->count++;
            hidden->passed += scenario.passed;
        }
        g_array_append_val(scenario.hidden && !staff ? result->withheld : result->scenarios,
                           scenario);
    }

    result->status = passed ? STATUS_PASSED : STATUS_FAILED;
    hidden->points = weight > 0 ? exercise_result_max_score(result) * hidden_weight / weight : 0;
}
