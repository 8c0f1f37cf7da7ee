/* What each cause costs under a rubric, unless the course has a price for it.
 *
 * A named mistake has the price of its kind. Any other is priced by the cases that it fails, and
 * never below a named mistake that it could be hiding: or mending one would lower the score. */
#include "grade/inquiry.h"
#include "model/lessons.h"

#include <math.h>

enum { ORDINARY_MOST_NODES = 200, ORDINARY_MOST_COST = 1000 };

static const char PLAIN_POOL[] = "plain";
static const char MEMORY_POOL[] = "memory";

/* No edge case: small, with a path that goes somewhere, and with costs that any type can hold. */
static bool is_ordinary(const Case *run) {
    const Problem *problem = run->problem;
    if (problem == NULL) {
        return true;
    }

    const Graph *graph = problem->graph;
    bool goes_somewhere =
        problem->goal == NO_GOAL || (problem->solvable && problem->start != problem->goal);
    if (!goes_somewhere || !problem->consistent || graph->node_count > ORDINARY_MOST_NODES) {
        return false;
    }

    for (int i = 0; i < graph->arc_count; i++) {
        double cost = graph->arcs[i].cost;
        if (cost < 1 || cost > ORDINARY_MOST_COST || cost != floor(cost)) {
            return false;
        }
    }
    return true;
}

static int weight_of(const Case *run) {
    return run->test != NULL ? run->test->weight : 1;
}

/* The weights of ordinary public cases. */
typedef struct {
    int failed;
    int total;
} Reach;

static bool is_not_run(const Group *group) {
    return lesson_severity(group->id) == SEVERITY_NONE;
}

/* Of the groups with this id, or of all the plain ones if it is NULL. */
static Reach reach_of(const Inquiry *inquiry, const GPtrArray *groups, const char *id,
                      Criterion below) {
    g_autoptr(GHashTable) failed = g_hash_table_new(NULL, NULL);
    Reach reach = {0};

    FOR_EACH (Group, group, groups) {
        if (group->criterion >= below ||
            !(id != NULL ? g_str_equal(group->id, id) : group->is_plain)) {
            continue;
        }
        FOR_EACH (Case, run, group->cases) {
            if (!case_is_hidden(run) && is_ordinary(run) && g_hash_table_add(failed, run)) {
                reach.failed += weight_of(run);
            }
        }
    }

    /* The rest of a family is left out once several of it have stopped. */
    FOR_EACH (Case, run, inquiry->public) {
        reach.total +=
            is_ordinary(run) && (run->trace != NULL || case_is_wrong(run)) ? weight_of(run) : 0;
    }
    return reach;
}

static Severity severity_of_reach(const Exercise *exercise, Reach reach) {
    if (reach.failed == 0) {
        return SEVERITY_EDGE;
    }
    if (exercise->kind != KIND_SUITE) {
        return is_share_of(reach.failed, reach.total, 70) ? SEVERITY_ANOTHER : SEVERITY_HEART;
    }

    if (reach.failed == reach.total) {
        return SEVERITY_ALL;
    }
    if (is_share_of(reach.failed, reach.total, 85)) {
        return SEVERITY_ANOTHER;
    }
    return is_share_of(reach.failed, reach.total, 30) ? SEVERITY_HEART : SEVERITY_EDGE;
}

/* Nothing is earned by code that never gets beyond the start's neighbours. */
static bool searches_nothing(const Inquiry *inquiry) {
    bool had_the_chance = false;
    FOR_EACH (Case, run, inquiry->public) {
        if (run->problem == NULL || run->trace == NULL) {
            continue;
        }

        bool is_far = run->problem->solvable && run->problem->fewest_edges > 1;
        if (run->trace->visits->len > 2 || (is_far && !isnan(case_path_cost(run))) ||
            (trace_timed_out(run->trace) && run->trace->visits->len == 0 &&
             run->trace->ending != END_STEP_LIMIT)) {
            return false;
        }
        had_the_chance |= is_far || run->problem->goal == NO_GOAL;
    }
    return had_the_chance && inquiry->alone == NULL && inquiry->program->grading->scenarios == NULL;
}

static Severity severity_of(const Inquiry *inquiry, const GPtrArray *groups, const Group *group) {
    const Exercise *exercise = inquiry->program->exercise;
    const Mistake *mistake = diagnosis_mistake(&inquiry->diagnosis, group->id);
    Severity usual = lesson_severity(group->id);

    if (searches_nothing(inquiry)) {
        return SEVERITY_ALL;
    }
    if (mistake != NULL && (mistake->effects & IS_RIVAL) != 0) {
        return SEVERITY_ANOTHER;
    }

    if (usual == SEVERITY_VARIES || (exercise->kind == KIND_SUITE && usual < SEVERITY_HEART)) {
        Reach reach =
            reach_of(inquiry, groups, group->is_plain ? NULL : group->id, CRITERION_MEMORY);
        return MAX(usual, severity_of_reach(exercise, reach));
    }

    /* It is a blemish only while every answer is right. */
    if (usual == SEVERITY_BLEMISH && group->criterion < CRITERION_ORDER) {
        bool is_common = reach_of(inquiry, groups, group->id, CRITERION_ORDER).failed > 0;
        return is_common ? SEVERITY_HEART : SEVERITY_EDGE;
    }
    return usual;
}

static int share_of(int points, int part, int whole) {
    return whole == 0 ? 0 : (points * part + whole - 1) / whole;
}

/* An instructor's own tests carry the weights that they were given. */
static int weighted_loss(const Program *program, bool with_hidden) {
    int failed = 0;
    int total = 0;
    FOR_EACH (Case, run, program->cases) {
        total += weight_of(run);
        failed += case_is_wrong(run) && (with_hidden || !case_is_hidden(run)) ? weight_of(run) : 0;
    }

    int points = program->result->criteria[CRITERION_TESTS].max_score;
    return failed == total ? exercise_result_max_score(program->result)
                           : share_of(points, failed, total);
}

static bool is_weighted(const Exercise *exercise) {
    return exercise->kind == KIND_SUITE && !exercise->is_preset;
}

static int count_scenarios(const GPtrArray *cases) {
    const char *name = NULL;
    int count = 0;
    FOR_EACH (Case, run, cases) {
        count += run->name != name && !case_is_hidden(run);
        name = run->name;
    }
    return count;
}

/* Growth and each scenario's budget have an equal share of the points for efficiency. */
static int efficiency_loss(const Program *program, int missed) {
    const Exercise *exercise = program->exercise;
    const GPtrArray *scenarios = program->grading->scenarios;
    int measures = exercise_measures_growth(exercise);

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

        bool spoils_answer = group->criterion == exercise_first_criterion(result->exercise) ||
                             !result->criteria[group->criterion].graded;
        points += spoils_answer ? exercise_result_max_score(result)
                                : result->criteria[group->criterion].max_score;
    }
    return points;
}

/* A wrong container often reads memory that it should not. Then the tests have been paid for. */
static bool is_effect_of_wrong_answers(const Group *group) {
    FOR_EACH (Case, run, group->cases) {
        if (run->test == NULL || !case_is_wrong(run)) {
            return false;
        }
    }
    return group->criterion == CRITERION_MEMORY;
}

Charge cause_charge(const Inquiry *inquiry, const GPtrArray *groups, const char *id) {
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
    if (first->criterion == CRITERION_TESTS && is_weighted(program->exercise)) {
        return (Charge){.points = weighted_loss(program, false), .pool = PLAIN_POOL};
    }

    int points = price_points(severity_price(severity_of(inquiry, groups, first)),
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

Charge hidden_charge(const Inquiry *inquiry, const GPtrArray *groups) {
    const Program *program = inquiry->program;
    const ExerciseResult *result = program->result;
    int edge = price_points(severity_price(SEVERITY_EDGE), exercise_result_max_score(result));
    int points = 0;

    FOR_EACH (Group, group, groups) {
        if (group->criterion == CRITERION_MEMORY && !result->criteria[CRITERION_MEMORY].graded) {
            continue;
        }

        if (group->criterion == CRITERION_TESTS && is_weighted(program->exercise)) {
            points = MAX(points, weighted_loss(program, true) - weighted_loss(program, false));
        } else if (!is_charged_in_public(groups, group)) {
            points = MAX(points, CLAMP(points_at_stake(result, groups, group->id), 1, edge));
        }
    }
    return (Charge){.points = points, .is_fixed = points == 0};
}
