#include "kinds/search/maps.h"

#include "base/each.h"
#include "base/text.h"
#include "kinds/search/compare.h"
#include "kinds/search/order.h"
#include "kinds/search/pinned.h"
#include "kinds/search/replay_json.h"
#include "kinds/search/replays.h"
#include "kinds/search/rivals.h"

static bool may_take_estimates(const Exercise *exercise) {
    return exercise->has_goal &&
           (rule_uses_estimates(&exercise->rule) || exercise->rule.ordering == ORDERING_ANY);
}

static bool runs(const Exercise *exercise, const Scenario *scenario) {
    if (scenario->needs_estimates && !may_take_estimates(exercise)) {
        return false;
    }
    if (scenario->exercises->len > 0 && !texts_hold(scenario->exercises, exercise->name)) {
        return false;
    }

    FOR_EACH (Problem, problem, scenario->problems) {
        if (scenario_gives(scenario, exercise, problem)) {
            return true;
        }
    }
    return false;
}

static char *show(Viewing viewing, int steps, GError **error) {
    const GPtrArray *problems = viewing.scenario->problems;
    Problem *problem = g_ptr_array_index(problems, problems->len / 2);
    const char *who = viewing.submission != NULL ? viewing.submission->folder : "the reference";

    g_autoptr(Solver) solver = solver_new(viewing.grading, viewing.submission, error);
    g_autoptr(Replay) replay =
        solver != NULL ? solver_replay(solver, viewing.exercise, viewing.scenario, problem, error)
                       : NULL;
    return replay != NULL ? render_replay(replay, who, steps, viewing.colour) : NULL;
}

static char *compare(Viewing viewing, bool as_json, GError **error) {
    Comparison comparison = {0};
    char *text = NULL;

    if (compare_searches(viewing.grading, viewing.submission, viewing.scenario, &comparison,
                         error)) {
        text = as_json ? render_comparison_json(&comparison)
                       : render_comparison(&comparison, viewing.colour);
    }
    g_clear_pointer(&comparison.rows, g_ptr_array_unref);
    return text;
}

static GPtrArray *record_reference(Viewing viewing, GError **error) {
    Problem *problem = g_ptr_array_index(viewing.scenario->problems, 0);
    g_autoptr(Solver) solver = solver_new(viewing.grading, NULL, error);
    g_autoptr(Replay) replay =
        solver != NULL ? solver_replay(solver, viewing.exercise, NULL, problem, error) : NULL;
    if (replay == NULL) {
        return NULL;
    }

    ReplayPair pair = {.search = viewing.exercise,
                       .problem = problem,
                       .scenario = viewing.scenario,
                       .reference = replay};
    GPtrArray *recordings = recordings_new();
    recordings_add_pair(recordings, &pair);
    return recordings;
}

static bool allows_visits(const Exercise *search, const Problem *problem, const GArray *visits) {
    return order_check(&search->rule, problem, visits, problem->solvable).fault == ORDER_LEGAL;
}

static GArray *legal_visits(const Exercise *search, const Problem *problem) {
    g_autoptr(GArray) none = ints_new();
    Correction correction = order_correct(&search->rule, problem, none, 0);
    g_array_unref(correction.frontier);
    return correction.legal;
}

const Maps SEARCH_MAPS = {
    .runs = runs,
    .check_scenario = check_pinned_order,
    .check_is_distinct = check_is_distinct,
    .show = show,
    .compare = compare,
    .record_reference = record_reference,
    .board_json = board_json,
    .exercise_json = search_json,
    .allows_visits = allows_visits,
    .legal_visits = legal_visits,
};
