#include "mark/failures.h"

#include "base/each.h"

/* Each of these asks for an answer of its own, and so for code of its own. */
#define SPECIAL_EDGES (BIT(EDGE_NO_PATH) | BIT(EDGE_START_IS_GOAL) | BIT(EDGE_EMPTIED))

/* A hidden case may be any sort of case, so being hidden counts as one more plain property. */
#define BEING_HIDDEN BIT(EDGE_COUNT)

/* The algorithm nearest to another, Dijkstra's to BFS, chooses otherwise on one case in five. */
enum { ONE_IN_SO_MANY_SHOWS_ANOTHER = 6 };

typedef struct {
    int ordinary;
    int ordinary_failed;
    int ordinary_chosen_wrongly;
    int ordinary_stopped_short;
    unsigned criteria_failed;
    unsigned edges_of_every_failure;
    unsigned edges_of_some_failure;
    unsigned edges_of_some_pass;
} Tally;

/* An exercise that has no points for order loses nothing to a wrong order. */
static bool is_at_stake(const ExerciseResult *result, Criterion criterion) {
    CriterionResult points = result->criteria[criterion];
    if (criterion >= CRITERION_MEMORY) {
        return points.max_score > 0;
    }

    /* Without an answer there is nothing. And where the order may be any, recursion is judged. */
    return points.max_score > 0 || criterion == result->exercise->first_criterion || !points.graded;
}

GPtrArray *causes_under(Cases cases, unsigned criteria) {
    GPtrArray *ids = g_ptr_array_new();

    for (Criterion criterion = 0; criterion < CRITERION_COUNT; criterion++) {
        if ((criteria & BIT(criterion)) == 0 || !is_at_stake(cases.result, criterion)) {
            continue;
        }
        FOR_EACH (Outcome, outcome, cases.result->evidence.outcomes) {
            for (int i = 0; cases_hold(cases, outcome) && outcome->causes[criterion][i]; i++) {
                array_add_once(ids, (char *)outcome->causes[criterion][i]);
            }
        }
    }
    return ids;
}

unsigned criteria_of_cause(const Outcome *outcome, const char *id) {
    unsigned criteria = 0;
    for (Criterion criterion = 0; criterion < CRITERION_COUNT; criterion++) {
        if (g_strv_contains(outcome->causes[criterion], id)) {
            criteria |= BIT(criterion);
        }
    }
    return criteria;
}

unsigned criteria_of_causes(const Outcome *outcome, const GPtrArray *ids) {
    unsigned criteria = 0;
    FOR_EACH (char, id, ids) {
        criteria |= criteria_of_cause(outcome, id);
    }
    return criteria;
}

/* Visits do not count against these causes if they are put down to others. */
static bool answers_for_visits(const Outcome *outcome, unsigned own_criteria) {
    return outcome->causes[CRITERION_ORDER][0] == NULL ||
           (own_criteria & BIT(CRITERION_ORDER)) != 0;
}

static void tally_add(Tally *tally, const Outcome *outcome, const GPtrArray *ids) {
    unsigned own_criteria = criteria_of_causes(outcome, ids) & LOGIC_CRITERIA;
    int ordinary = outcome->is_ordinary && !outcome->is_hidden ? outcome->count : 0;

    tally->ordinary += ordinary;
    if (own_criteria == 0) {
        tally->edges_of_some_pass |= outcome->is_hidden ? 0 : outcome->edges;
        return;
    }

    tally->ordinary_failed += ordinary;
    if (answers_for_visits(outcome, own_criteria)) {
        tally->ordinary_chosen_wrongly += outcome->chose_wrongly ? ordinary : 0;
        tally->ordinary_stopped_short += outcome->stopped_short ? ordinary : 0;
    }
    tally->criteria_failed |= outcome->failed & LOGIC_CRITERIA;
    tally->edges_of_every_failure &= outcome->edges | (outcome->is_hidden ? BEING_HIDDEN : 0);

    /* A test that mixes every edge is a failure of none in particular. */
    tally->edges_of_some_failure |= outcome->edges != EVERY_EDGE ? outcome->edges : 0;
}

static Tally tally_of(Cases cases, const GPtrArray *ids) {
    Tally tally = {.edges_of_every_failure = ~0U};
    FOR_EACH (Outcome, outcome, cases.result->evidence.outcomes) {
        bool is_a_mixed_pass = outcome->edges == EVERY_EDGE && outcome->failed == 0;
        if (cases_hold(cases, outcome) && !is_a_mixed_pass) {
            tally_add(&tally, outcome, ids);
        }
    }
    return tally;
}

static bool fails_only_where_one_property_holds(const Tally *tally) {
    return tally->edges_of_every_failure != 0;
}

static bool often_chooses_wrongly(const Tally *tally) {
    return tally->ordinary_chosen_wrongly * ONE_IN_SO_MANY_SHOWS_ANOTHER > tally->ordinary;
}

/* That also holds of code which hung before any ordinary case was run. */
static bool seldom_searches_to_the_end(const Tally *tally) {
    return 2 * (tally->ordinary_chosen_wrongly + tally->ordinary_stopped_short) >= tally->ordinary;
}

static bool a_criterion_held_everywhere(const Tally *tally, const Exercise *exercise) {
    return (exercise->criteria & LOGIC_CRITERIA & ~tally->criteria_failed) != 0;
}

static bool fails_most_ordinary_cases(const Tally *tally) {
    return 2 * tally->ordinary_failed > tally->ordinary;
}

static bool fails_every_special_case_of_one_kind(const Tally *tally) {
    return (tally->edges_of_some_failure & ~tally->edges_of_some_pass & SPECIAL_EDGES) != 0;
}

Severity severity_of_failures(Cases cases, const GPtrArray *ids) {
    Tally tally = tally_of(cases, ids);

    if (tally.criteria_failed == 0) {
        return SEVERITY_NONE;
    }
    if (fails_only_where_one_property_holds(&tally)) {
        return SEVERITY_EDGE;
    }

    /* Code that stops short may be hiding another algorithm. And any search finds paths, so right
     * answers do not show that this is the one that was asked for. */
    bool may_be_another = often_chooses_wrongly(&tally) || seldom_searches_to_the_end(&tally);
    if (may_be_another && is_at_stake(cases.result, CRITERION_ORDER)) {
        return SEVERITY_ANOTHER;
    }
    if (a_criterion_held_everywhere(&tally, cases.result->exercise)) {
        return SEVERITY_HEART;
    }
    if (fails_most_ordinary_cases(&tally) || fails_every_special_case_of_one_kind(&tally)) {
        return SEVERITY_BROKEN;
    }
    return SEVERITY_HEART;
}
