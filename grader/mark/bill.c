#include "mark/bill.h"

#include "base/each.h"
#include "base/text.h"

GPtrArray *bill_new(void) {
    return g_ptr_array_new_with_free_func(g_free);
}

void bill_add(GPtrArray *bill, const char *id, unsigned criteria, int points) {
    Charge charge = {id, criteria, points};
    if (points > 0) {
        g_ptr_array_add(bill, g_memdup2(&charge, sizeof charge));
    }
}

int bill_total(const GPtrArray *bill) {
    int total = 0;
    FOR_EACH (Charge, charge, bill) {
        total += charge->points;
    }
    return total;
}

static int dearest_first(const void *left, const void *right) {
    return (*(Charge *const *)right)->points - (*(Charge *const *)left)->points;
}

void bill_limit(GPtrArray *bill, int most) {
    g_ptr_array_sort(bill, dearest_first);
    FOR_EACH (Charge, charge, bill) {
        charge->points = MIN(charge->points, most);
        most -= charge->points;
    }
}

/* Takes a point from each of these criteria in turn. Returns what they could not give. */
static int take_from(Scores *scores, unsigned criteria, int points) {
    for (int before = points + 1; points > 0 && points < before;) {
        before = points;
        for (int criterion = 0; criterion < CRITERION_COUNT && points > 0; criterion++) {
            if ((criteria & BIT(criterion)) != 0 && scores->of[criterion] > 0) {
                scores->of[criterion]--;
                points--;
            }
        }
    }
    return points;
}

/* From the criteria that it fails, then from the rest, and from memory last. Returns how many
 * points there were to take. */
static int take_charge(Scores *scores, const Charge *charge) {
    int owed = take_from(scores, charge->criteria, charge->points);
    owed = take_from(scores, ~BIT(CRITERION_MEMORY), owed);
    owed = take_from(scores, ~0U, owed);
    return charge->points - owed;
}

static Scores full_marks(const ExerciseResult *result) {
    Scores scores;
    for (int criterion = 0; criterion < CRITERION_COUNT; criterion++) {
        scores.of[criterion] = result->criteria[criterion].max_score;
    }
    return scores;
}

Scores bill_leaves(const GPtrArray *bill, const ExerciseResult *result) {
    Scores scores = full_marks(result);
    FOR_EACH (Charge, charge, bill) {
        take_charge(&scores, charge);
    }
    return scores;
}

/* A report may tell several symptoms as one, or by a better name. A charge for one of those then
 * stands beside the first finding that has no price of its own. */
static Finding *finding_to_show(const ExerciseResult *result, const Charge *charge) {
    FOR_EACH (Finding, finding, result->findings) {
        if (g_str_equal(finding->id, charge->id)) {
            return finding;
        }
    }
    FOR_EACH (Finding, finding, result->findings) {
        if (finding->criterion < CRITERION_MEMORY &&
            !texts_hold(result->evidence.exact_names, finding->id)) {
            return finding;
        }
    }
    return result->findings->len > 0 ? g_ptr_array_index(result->findings, 0) : NULL;
}

static int loss_of_cause(const ExerciseResult *result, const char *id) {
    int loss = 0;
    FOR_EACH (Finding, finding, result->findings) {
        loss += finding->id == id ? finding->points_lost : 0;
    }
    return loss;
}

static int in_order_of_discovery(const void *left, const void *right) {
    return (*(Finding *const *)left)->ordinal - (*(Finding *const *)right)->ordinal;
}

static int by_loss_of_cause(const void *left, const void *right, void *losses) {
    return GPOINTER_TO_INT(g_hash_table_lookup(losses, (*(Finding *const *)right)->id)) -
           GPOINTER_TO_INT(g_hash_table_lookup(losses, (*(Finding *const *)left)->id));
}

static void put_dearest_finding_first(ExerciseResult *result) {
    g_autoptr(GHashTable) losses = g_hash_table_new(NULL, NULL);
    FOR_EACH (Finding, finding, result->findings) {
        g_hash_table_insert(losses, (char *)finding->id,
                            GINT_TO_POINTER(loss_of_cause(result, finding->id)));
    }
    g_ptr_array_sort_with_data(result->findings, by_loss_of_cause, losses);
}

static void forget_losses(ExerciseResult *result) {
    FOR_EACH (Finding, finding, result->findings) {
        finding->points_lost = 0;
    }
    result->hidden.points_lost = 0;
    g_ptr_array_sort(result->findings, in_order_of_discovery);
}

void bill_pay(const GPtrArray *bill, ExerciseResult *result) {
    Scores scores = full_marks(result);
    forget_losses(result);

    FOR_EACH (Charge, charge, bill) {
        int taken = take_charge(&scores, charge);
        Finding *finding = finding_to_show(result, charge);
        if (finding != NULL) {
            finding->points_lost += taken;
        }
        if (g_str_equal(charge->id, result->exercise->hidden_failure)) {
            result->hidden.points_lost += taken;
        }
    }

    for (int criterion = 0; criterion < CRITERION_COUNT; criterion++) {
        result->criteria[criterion].score = scores.of[criterion];
    }
    put_dearest_finding_first(result);
}
