#include "mark/rubric.h"

#include "base/each.h"
#include "base/text.h"
#include "mark/bill.h"
#include "mark/failures.h"
#include "mark/prices.h"
#include "mark/shares.h"
#include "model/case.h"
#include "model/lessons.h"

#define ANSWER_CRITERIA (BIT(CRITERION_COMPLETENESS) | BIT(CRITERION_OPTIMALITY))

static unsigned criteria_failed_through(Cases cases, const GPtrArray *ids) {
    unsigned criteria = 0;
    FOR_EACH (Outcome, outcome, cases.result->evidence.outcomes) {
        criteria |= cases_hold(cases, outcome) ? criteria_of_causes(outcome, ids) : 0;
    }
    return criteria;
}

/* Causes that are charged together stand on the bill under the first one's id. */
static void charge_together(GPtrArray *bill, Cases cases, const GPtrArray *ids, int points) {
    if (ids->len > 0) {
        bill_add(bill, g_ptr_array_index(ids, 0), criteria_failed_through(cases, ids), points);
    }
}

static void charge(GPtrArray *bill, Cases cases, const char *id, int points) {
    g_autoptr(GPtrArray) alone = g_ptr_array_new();
    g_ptr_array_add(alone, (char *)id);
    charge_together(bill, cases, alone, points);
}

/* The course's own prices are for what the student is told, and so for no hidden cause. */
static GPtrArray *causes_with_own_price(const ExerciseResult *result) {
    g_autoptr(GPtrArray) told = causes_under((Cases){result, .with_hidden = false}, ~0U);
    GPtrArray *priced = g_ptr_array_new();
    FOR_EACH (char, id, told) {
        if (has_own_price(result, id)) {
            g_ptr_array_add(priced, id);
        }
    }
    return priced;
}

static GPtrArray *causes_at_usual_prices(Cases cases, unsigned criteria) {
    g_autoptr(GPtrArray) priced = causes_with_own_price(cases.result);
    GPtrArray *ids = causes_under(cases, criteria);
    FOR_EACH (char, id, priced) {
        g_ptr_array_remove(ids, id);
    }
    return ids;
}

/* A blemish is one only while every answer is right. */
static Severity severity_of_blemish(Cases cases, const char *id) {
    Severity severity = SEVERITY_BLEMISH;
    FOR_EACH (Outcome, outcome, cases.result->evidence.outcomes) {
        bool spoils_answer = (criteria_of_cause(outcome, id) & ANSWER_CRITERIA) != 0;
        if (spoils_answer && !outcome->is_hidden) {
            severity = MAX(severity, outcome->is_ordinary ? SEVERITY_HEART : SEVERITY_EDGE);
        }
    }
    return severity;
}

static bool has_price_by_name(const ExerciseResult *result, const char *id) {
    return texts_hold(result->evidence.exact_names, id) && lesson_severity(id) > SEVERITY_NONE;
}

static Severity severity_of_name(Cases cases, const char *id) {
    if (g_strcmp0(id, cases.result->evidence.other_algorithm) == 0) {
        return SEVERITY_ANOTHER;
    }

    Severity usual = lesson_severity(id);
    return usual == SEVERITY_BLEMISH ? severity_of_blemish(cases, id) : usual;
}

/* A mistake with an exact name has the price of its kind, and the other failures are charged
 * together by their cases.
 *
 * All of that costs no more than the same failures would without any name. Otherwise one more
 * mistake could spoil the names, and so raise the mark. Only another algorithm costs as one,
 * however seldom it shows. */
static void charge_mistakes(GPtrArray *bill, Cases cases) {
    const ExerciseResult *result = cases.result;
    g_autoptr(GPtrArray) causes = causes_at_usual_prices(cases, LOGIC_CRITERIA);
    g_autoptr(GPtrArray) unnamed = g_ptr_array_new();
    Severity gravest = severity_of_failures(cases, causes);

    FOR_EACH (char, id, causes) {
        if (!has_price_by_name(result, id)) {
            g_ptr_array_add(unnamed, id);
            continue;
        }

        Severity severity = severity_of_name(cases, id);
        charge(bill, cases, id, usual_points(result, severity));
        if (severity == SEVERITY_ANOTHER) {
            gravest = SEVERITY_ANOTHER;
        }
    }

    charge_together(bill, cases, unnamed,
                    usual_points(result, severity_of_failures(cases, unnamed)));
    bill_limit(bill, usual_points(result, gravest));
}

/* The points of a criterion that the cases passed have earned. A fault can cost no more. */
static int points_earned(Cases cases, Criterion criterion) {
    int points = cases.result->criteria[criterion].max_score;
    if (criterion != CRITERION_TESTS && cases.result->exercise->marking != MARK_BY_CASES) {
        return points;
    }

    /* A failure that has a price of its own is not paid for twice. */
    g_autoptr(GPtrArray) causes = causes_at_usual_prices(cases, LOGIC_CRITERIA);
    return points_in_share(points, share_passed(cases, causes));
}

/* Tests with weights, and a program's cases, each cost their share. */
static void charge_shares(GPtrArray *bill, Cases cases) {
    g_autoptr(GPtrArray) causes = causes_at_usual_prices(cases, LOGIC_CRITERIA);

    for (Criterion criterion = 0; criterion < CRITERION_COUNT && causes->len > 0; criterion++) {
        int unearned =
            cases.result->criteria[criterion].max_score - points_earned(cases, criterion);
        bill_add(bill, g_ptr_array_index(causes, 0), BIT(criterion), unearned);
    }
}

/* Faults in memory are charged together, as an edge case, and never more than the memory points.
 *
 * A leak causes no failure, so it is charged on top. A bad access can cause any, so it adds only
 * what it is dearer by. A program has points for memory apart from those for its cases. */
static void charge_memory(GPtrArray *bill, Cases cases) {
    const ExerciseResult *result = cases.result;
    g_autoptr(GPtrArray) faults = causes_at_usual_prices(cases, BIT(CRITERION_MEMORY));
    int points = MIN(usual_points(result, SEVERITY_EDGE), points_earned(cases, CRITERION_MEMORY));
    const char *leak = fault_id(FAULT_LEAK);

    int for_access = points;
    if (result->exercise->marking != MARK_BY_CASES) {
        for_access = MAX(points - bill_total(bill), 0);
    }

    bool leaks = g_ptr_array_remove(faults, (char *)g_intern_string(leak));
    if (faults->len == 0) {
        for_access = 0;
    } else {
        bill_add(bill, g_ptr_array_index(faults, 0), BIT(CRITERION_MEMORY), for_access);
    }
    if (leaks) {
        bill_add(bill, leak, BIT(CRITERION_MEMORY), points - for_access);
    }
}

/* Growth and each budget have an equal share of the points for efficiency. */
static void charge_efficiency(GPtrArray *bill, Cases cases) {
    const ExerciseResult *result = cases.result;
    g_autoptr(GPtrArray) causes = causes_at_usual_prices(cases, BIT(CRITERION_EFFICIENCY));
    int points = points_earned(cases, CRITERION_EFFICIENCY);
    int measures = result->exercise->measures_growth;
    int missed = 0;

    FOR_EACH (Outcome, outcome, result->evidence.outcomes) {
        measures += outcome->has_budget ? outcome->count : 0;
        if (cases_hold(cases, outcome) && criteria_of_causes(outcome, causes) != 0) {
            missed += outcome->count;
        }
    }
    if (measures == 0) {
        return;
    }

    int within_budgets = points_in_share(points, 1 - (double)missed / measures);
    charge_together(bill, cases, causes, points - within_budgets);

    if (result->growth > MOST_GROWTH && result->criteria[CRITERION_EFFICIENCY].graded) {
        int left = points_in_share(points, 1 - (double)(missed + 1) / measures);
        int loss = has_own_price(result, GROWS_TOO_FAST) ? own_points(result, GROWS_TOO_FAST)
                                                         : within_budgets - left;
        bill_add(bill, GROWS_TOO_FAST, BIT(CRITERION_EFFICIENCY), loss);
    }
}

/* One warning costs all the points for compiling without any. */
static void charge_warnings(GPtrArray *bill, Cases cases) {
    const ExerciseResult *result = cases.result;
    if (result->warnings != NULL && result->criteria[CRITERION_WARNINGS].graded) {
        int loss = has_own_price(result, COMPILER_WARNINGS)
                       ? own_points(result, COMPILER_WARNINGS)
                       : points_earned(cases, CRITERION_WARNINGS);
        bill_add(bill, COMPILER_WARNINGS, BIT(CRITERION_WARNINGS), loss);
    }
}

/* A price that the course sets is charged in full, on top of the rest. */
static void charge_own_prices(GPtrArray *bill, Cases cases) {
    g_autoptr(GPtrArray) priced = causes_with_own_price(cases.result);
    FOR_EACH (char, id, priced) {
        charge(bill, cases, id, own_points(cases.result, id));
    }
}

static GPtrArray *bill_for(Cases cases) {
    const ExerciseResult *result = cases.result;
    GPtrArray *bill = bill_new();

    if (result->exercise->marking == MARK_BY_MISTAKES) {
        charge_mistakes(bill, cases);
        charge_memory(bill, cases);

        /* Real work keeps what another algorithm would. */
        bill_limit(bill, usual_points(result, SEVERITY_ANOTHER));
    } else {
        charge_shares(bill, cases);
        charge_memory(bill, cases);
    }

    charge_efficiency(bill, cases);
    charge_warnings(bill, cases);
    charge_own_prices(bill, cases);
    return bill;
}

/* Hidden cases cost what they add to the bill. They are charged last and as one, so that the other
 * findings' points say nothing of them. */
static void charge_hidden_cases(GPtrArray *bill, const ExerciseResult *result) {
    const char *id = result->exercise->hidden_failure;
    g_autoptr(GPtrArray) whole = bill_for((Cases){result, .with_hidden = true});
    int added = bill_total(whole) - bill_total(bill);

    if (added > 0 && has_own_price(result, id)) {
        bill_add(bill, id, 0, own_points(result, id));
        return;
    }

    Scores without = bill_leaves(bill, result);
    Scores with = bill_leaves(whole, result);
    for (Criterion criterion = 0; criterion < CRITERION_COUNT && added > 0; criterion++) {
        int loss = CLAMP(without.of[criterion] - with.of[criterion], 0, added);
        bill_add(bill, id, BIT(criterion), loss);
        added -= loss;
    }
}

void mark_by_rubric(ExerciseResult *result) {
    const char *no_work = result->evidence.no_work;
    g_autoptr(GPtrArray) bill = NULL;

    /* Code that did no real work earns nothing. */
    if (no_work != NULL) {
        bill = bill_new();
        bill_add(bill, no_work, ~0U, exercise_result_max_score(result));
    } else {
        bill = bill_for((Cases){result, .with_hidden = false});
        charge_hidden_cases(bill, result);
    }
    bill_pay(bill, result);
}
