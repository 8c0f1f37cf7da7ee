#include "grade/score.h"

/* How one scenario or test went, as a BIT for each criterion. */
typedef struct {
    ScenarioResult summary;
    int weight;
    unsigned counted;
    unsigned failed;
} Unit;

void score_begin(ExerciseResult *result, bool memory_is_graded) {
    for (int criterion = 0; criterion < CRITERION_COUNT; criterion++) {
        bool graded =
            exercise_has_criterion(result->exercise, (Criterion)criterion) &&
            (criterion != CRITERION_MEMORY || memory_is_graded) &&
            (criterion != CRITERION_EFFICIENCY || result->exercise->points[criterion] > 0);
        result->criteria[criterion] = (CriterionResult){
            .graded = graded, .max_score = graded ? result->exercise->points[criterion] : 0};
    }
}

bool score_measures_growth(const Exercise *exercise) {
    if (exercise->kind == KIND_SUITE) {
        return exercise->container != CONTAINER_NONE;
    }
    return exercise->rule.ordering != ORDERING_ANY && exercise->largest == 0;
}

bool score_counts_memory(const Exercise *exercise, const Case *run) {
    return run->trace != NULL &&
           (run->verdict.symptoms[exercise_first_criterion(exercise)] == NULL ||
            run->trace->access.kind != FAULT_NONE || run->trace->ending == END_ARRAY_OVERRUN ||
            run->trace->ending == END_INVALID_FREE);
}

/* Nothing is earned by doing nothing: NO_PATH is right only from code that can return a path. */
static bool never_returns_a_path(const GPtrArray *cases) {
    bool any_solvable = false;
    FOR_EACH (Case, run, cases) {
        if (run->problem != NULL && run->problem->solvable) {
            any_solvable = true;
            if (case_returned(run) && (run->trace->path->len > 0 || run->trace->path_state != 0)) {
                return false;
            }
        }
    }
    return any_solvable;
}

/* FNV-1a, over the case's number and then its visits. */
static void hash_visits(guint32 *hash, const GArray *visits, int number) {
    for (int step = -1; step < ints_count(visits); step++) {
        *hash = (*hash ^ (guint32)(step < 0 ? ~number : ints_at(visits, step))) * 16777619U;
    }
}

static void add_case(Unit *unit, const Exercise *exercise, const Case *run, bool idle) {
    bool memory_counts = !idle && score_counts_memory(exercise, run);
    unit->counted |= memory_counts ? ~0U : ~BIT(CRITERION_MEMORY);
    unit->failed |= idle ? BIT(CRITERION_COMPLETENESS) | BIT(CRITERION_OPTIMALITY) : 0;
    for (int criterion = 0; criterion < CRITERION_COUNT; criterion++) {
        if (run->verdict.symptoms[criterion] != NULL &&
            (criterion != CRITERION_MEMORY || memory_counts)) {
            unit->failed |= BIT(criterion);
        }
    }

    /* A wrong answer meets no budget. Under "order: any", only recursion can fail the order. */
    bool is_wrong = idle || case_is_wrong(run);
    unit->failed |= is_wrong ? BIT(CRITERION_EFFICIENCY) : 0;
    if (is_wrong && !exercise_has_criterion(exercise, CRITERION_ORDER) &&
        run->verdict.symptoms[CRITERION_ORDER] != NULL) {
        unit->failed |= BIT(CRITERION_COMPLETENESS);
    }
    if (run->scenario == NULL || scenario_budget(run->scenario, exercise) == NULL) {
        unit->counted &= ~BIT(CRITERION_EFFICIENCY);
    }

    if (case_is_wrong(run) && case_returned(run) && run->problem != NULL) {
        hash_visits(&unit->summary.wrong_visits, run->trace->visits, unit->summary.case_count);
    }
    unit->summary.case_count++;
    unit->summary.visits += case_returned(run) ? run->trace->visits->len : 0;
}

static GArray *gather_units(const ExerciseResult *result, const GPtrArray *cases) {
    GArray *units = g_array_new(FALSE, FALSE, sizeof(Unit));
    bool idle = never_returns_a_path(cases);
    const char *name = NULL;
    FOR_EACH (Case, run, cases) {
        if (run->name != name) {
            name = run->name;
            bool generated = run->scenario != NULL && scenario_is_generated(run->scenario);
            Unit unit = {
                .summary = {.name = name, .hidden = case_is_hidden(run), .generated = generated},
                .weight = run->test != NULL ? run->test->weight : 1};
            g_array_append_val(units, unit);
        }

        Unit *unit = &g_array_index(units, Unit, units->len - 1);
        add_case(unit, result->exercise, run, idle);

        /* Without valgrind, what the harness finds is shown. A hidden case would only cost. */
        bool memory_counts = result->criteria[CRITERION_MEMORY].graded || !unit->summary.hidden;
        unsigned ungraded = memory_counts ? 0 : BIT(CRITERION_MEMORY);
        unit->summary.passed = (unit->failed & ~ungraded) == 0;
    }

    return units;
}

static int earned(const GArray *units, Criterion criterion, int points, bool all_or_nothing,
                  bool forgive_hidden) {
    long counted = 0;
    long passed = 0;
    for (guint i = 0; i < units->len; i++) {
        const Unit *unit = &g_array_index(units, Unit, i);
        bool forgiven = forgive_hidden && unit->summary.hidden;
        if ((unit->counted & BIT(criterion)) != 0) {
            int weight = criterion == CRITERION_TESTS ? unit->weight : 1;
            counted += weight;
            passed += forgiven || (unit->failed & BIT(criterion)) == 0 ? weight : 0;
        }
    }

    /* A handout may lack every scenario that has a budget. */
    if (counted == 0 && criterion == CRITERION_EFFICIENCY) {
        return earned(units, CRITERION_COMPLETENESS, points, all_or_nothing, forgive_hidden);
    }
    return counted == 0 || (all_or_nothing && passed < counted) ? 0
                                                                : (int)(points * passed / counted);
}

void score_cases(ExerciseResult *result, const GPtrArray *cases, bool staff) {
    bool all_or_nothing = result->exercise->course->scoring == SCORING_ALL_OR_NOTHING;
    g_autoptr(GArray) units = gather_units(result, cases);
    guint listed = units->len;

    /* Growth counts as one more scenario, for efficiency alone. */
    bool grows_fast = result->growth > MOST_GROWTH;
    if (score_measures_growth(result->exercise)) {
        Unit growth = {.counted = BIT(CRITERION_EFFICIENCY),
                       .failed = grows_fast || result->growth == 0 ? BIT(CRITERION_EFFICIENCY) : 0};
        g_array_append_val(units, growth);
    }
    HiddenResult *hidden = &result->hidden;
    for (Criterion criterion = 0; criterion < CRITERION_COUNT; criterion++) {
        CriterionResult *points = &result->criteria[criterion];
        points->score = earned(units, criterion, points->max_score, all_or_nothing, false);
        hidden->points_lost +=
            earned(units, criterion, points->max_score, all_or_nothing, true) - points->score;
    }

    bool is_marked_down = grows_fast && result->criteria[CRITERION_EFFICIENCY].graded;
    result->status = is_marked_down ? STATUS_FAILED : STATUS_PASSED;
    int weight = 0;
    int hidden_weight = 0;
    for (guint i = 0; i < listed; i++) {
        ScenarioResult summary = g_array_index(units, Unit, i).summary;
        result->status = summary.passed ? result->status : STATUS_FAILED;
        weight += g_array_index(units, Unit, i).weight;
        hidden_weight += summary.hidden ? g_array_index(units, Unit, i).weight : 0;
        hidden->count += summary.hidden;
        hidden->passed += summary.hidden && summary.passed;
        g_array_append_val(!summary.hidden || staff ? result->scenarios : result->withheld,
                           summary);
    }
    hidden->points = (double)exercise_result_max_score(result) * hidden_weight / MAX(weight, 1);
}
