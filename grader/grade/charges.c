/* What each cause costs under a rubric, unless the course has a price for it.
 *
 * A named mistake has the price of its kind. Any other is priced by the cases that it fails, and
 * never below a named mistake that it could be hiding: or mending one would lower the score. */
#include "base/each.h"
#include "grade/steps.h"
#include "kinds/inquiry.h"
#include "kinds/kind.h"
#include "model/lessons.h"

#include <math.h>

static const char PLAIN_POOL[] = "plain";
static const char MEMORY_POOL[] = "memory";

static bool is_not_run(const Group *group) {
    return lesson_severity(group->id) == SEVERITY_NONE;
}

static int share_of(int points, int part, int whole) {
    return whole == 0 ? 0 : (points * part + whole - 1) / whole;
}

/* An instructor's own tests carry the weights that they were given. */
static int weighted_loss(const Program *program, bool with_hidden) {
    int failed = 0;
    int total = 0;
    FOR_EACH (Case, run, program->cases) {
        total += run->weight;
        failed += case_is_wrong(run) && (with_hidden || !run->is_hidden) ? run->weight : 0;
    }

    int points = program->result->criteria[CRITERION_TESTS].max_score;
    return failed == total ? exercise_result_max_score(program->result)
                           : share_of(points, failed, total);
}

static int count_scenarios(const GPtrArray *cases) {
    const char *name = NULL;
    int count = 0;
    FOR_EACH (Case, run, cases) {
        count += run->name != name && !run->is_hidden;
        name = run->name;
    }
    return count;
}

/* Growth and each scenario's budget have an equal share of the points for efficiency. */
static int efficiency_loss(const Program *program, int missed) {
    const Exercise *exercise = program->exercise;
    const GPtrArray *scenarios = program->grading->scenarios;
    int measures = exercise->measures_growth;

    FOR_EACH (Scenario, scenario, scenarios != NULL ? scenarios : exercise->course->scenarios) {
        measures += scenario_budget(scenario, exercise) != NULL;
    }
    return share_of(program->result->criteria[CRITERION_EFFICIENCY].max_score, missed, measures);
}

/* The points of the criteria that the cause fails. An exercise with none for order loses nothing
 * to a wrong order. */
static int points_at_stake(const ExerciseResult *result, const GPtrArray *groups, const char *id) {
    int points = 0;
    FOR_EACH (Group, group, groups) {
        if (!g_str_equal(group->id, id)) {
            continue;
        }

        bool spoils_answer = group->criterion == result->exercise->first_criterion ||
                             !result->criteria[group->criterion].graded;
        points += spoils_answer ? exercise_result_max_score(result)
                                : result->criteria[group->criterion].max_score;
    }
    return points;
}

/* A wrong container often reads memory that it should not. Then the tests have been paid for. */
static bool is_effect_of_wrong_answers(const Group *group) {
    FOR_EACH (Case, run, group->cases) {
        if (run->symptoms[CRITERION_TESTS] == NULL) {
            return false;
        }
    }
    return group->criterion == CRITERION_MEMORY;
}

Charge cause_charge(const Inquiry *inquiry, const char *id) {
    const GPtrArray *groups = inquiry->groups;
    const Program *program = inquiry->program;
    const Group *first = NULL;
    bool is_public = false;
    FOR_EACH (Group, group, groups) {
        if (g_str_equal(group->id, id)) {
            first = first != NULL ? first : group;
            is_public |= count_scenarios(group->cases) > 0;
        }
    }

    if (first == NULL) {
        return (Charge){.points = efficiency_loss(program, 1)};
    }
    bool is_only_shown =
        first->criterion == CRITERION_MEMORY && !program->result->criteria[CRITERION_MEMORY].graded;
    if (!is_public || is_only_shown || is_not_run(first) || is_effect_of_wrong_answers(first)) {
        return (Charge){.is_fixed = true};
    }
    if (first->criterion == CRITERION_EFFICIENCY) {
        return (Charge){.points = efficiency_loss(program, count_scenarios(first->cases))};
    }
    if (first->criterion == CRITERION_TESTS && exercise_has_weights(program->exercise)) {
        return (Charge){.points = weighted_loss(program, false), .pool = PLAIN_POOL};
    }

    if (lesson_severity(id) == SEVERITY_ALL) {
        return (Charge){.points = exercise_result_max_score(program->result)};
    }

    int points = price_points(severity_price(program->exercise->kind->severity(inquiry, first)),
                              exercise_result_max_score(program->result));
    int at_stake = points_at_stake(program->result, groups, id);
    if (first->criterion == CRITERION_MEMORY) {
        return (Charge){.points = MIN(points, at_stake), .pool = MEMORY_POOL};
    }
    return (Charge){.points = at_stake > 0 ? points : 0,
                    .pool = first->is_plain ? PLAIN_POOL : NULL};
}

static bool is_charged_in_public(const GPtrArray *groups, const Group *hidden) {
    FOR_EACH (Group, group, groups) {
        bool is_same = g_str_equal(group->id, hidden->id) || (group->is_plain && hidden->is_plain);
        if (is_same && count_scenarios(group->cases) > 0) {
            return true;
        }
    }
    return false;
}

Charge hidden_charge(const Inquiry *inquiry) {
    const GPtrArray *groups = inquiry->groups;
    const Program *program = inquiry->program;
    const ExerciseResult *result = program->result;
    int edge = price_points(severity_price(SEVERITY_EDGE), exercise_result_max_score(result));
    int points = 0;

    FOR_EACH (Group, group, groups) {
        if (group->is_effect ||
            (group->criterion == CRITERION_MEMORY && !result->criteria[CRITERION_MEMORY].graded)) {
            continue;
        }

        if (group->criterion == CRITERION_TESTS && exercise_has_weights(program->exercise)) {
            points = MAX(points, weighted_loss(program, true) - weighted_loss(program, false));
        } else if (!is_charged_in_public(groups, group)) {
            points = MAX(points, CLAMP(points_at_stake(result, groups, group->id), 1, edge));
        }
    }
    /* Where only the hidden cases could not be read, they alone show code that is fitted. */
    points =
        points > 0 && inquiry->ignored_input != NULL ? exercise_result_max_score(result) : points;
    return (Charge){.points = points, .is_fixed = points == 0};
}
