#include "base/each.h"
#include "grade/score.h"

typedef struct {
    const Cause *cause;
    int price;
} Item;

static bool is_hidden(const Cause *cause) {
    return cause->first->criterion == CRITERION_COUNT;
}

static int price_of(const ExerciseResult *result, const Cause *cause) {
    Charge charge = cause->first->charge;
    const Price *own = g_tree_lookup(result->exercise->course->prices, cause->id);
    return own == NULL || charge.is_fixed ? charge.points
                                          : price_points(*own, exercise_result_max_score(result));
}

/* Hidden cases are charged last, so the other findings' points say nothing of them. */
static int compare_items(const void *left, const void *right) {
    const Item *a = left;
    const Item *b = right;
    return is_hidden(a->cause) != is_hidden(b->cause) ? is_hidden(a->cause) - is_hidden(b->cause)
                                                      : b->price - a->price;
}

/* Takes a point from each of these criteria in turn. Returns what they could not give. */
static int take_from(ExerciseResult *result, unsigned criteria, int points) {
    for (int before = points + 1; points > 0 && points < before;) {
        before = points;
        for (int criterion = 0; criterion < CRITERION_COUNT && points > 0; criterion++) {
            if ((criteria & BIT(criterion)) != 0 && result->criteria[criterion].score > 0) {
                result->criteria[criterion].score--;
                points--;
            }
        }
    }
    return points;
}

/* From the criteria that it fails, then from the rest, and from memory last. */
static int charge(ExerciseResult *result, const Cause *cause, int price) {
    int owed = take_from(result, cause->criteria, price);
    owed = take_from(result, ~BIT(CRITERION_MEMORY), owed);
    return price - take_from(result, ~0U, owed);
}

static int compare_findings(const void *left, const void *right, void *losses) {
    const Finding *a = *(Finding *const *)left;
    const Finding *b = *(Finding *const *)right;
    return GPOINTER_TO_INT(g_hash_table_lookup(losses, b->id)) -
           GPOINTER_TO_INT(g_hash_table_lookup(losses, a->id));
}

static int compare_ordinals(const void *left, const void *right) {
    return (*(Finding *const *)left)->ordinal - (*(Finding *const *)right)->ordinal;
}

static void undo_marking(ExerciseResult *result) {
    for (int criterion = 0; criterion < CRITERION_COUNT; criterion++) {
        result->criteria[criterion].score = result->criteria[criterion].max_score;
    }

    FOR_EACH (Finding, finding, result->findings) {
        finding->points_lost = 0;
    }
    g_ptr_array_sort(result->findings, compare_ordinals);
}

/* Of one pool, only the dearest is charged.
 *
 * Mistakes in the logic hide each other, and several without a name cost as another algorithm at
 * most. If named ones could cost more together, mending one of them could lower the score. */
static void spare_overlaps(const ExerciseResult *result, GArray *items) {
    int left = price_points(severity_price(SEVERITY_ANOTHER), exercise_result_max_score(result));
    g_autoptr(GHashTable) pools = g_hash_table_new(g_str_hash, g_str_equal);
    bool is_dearest = true;

    for (guint i = 0; i < items->len; i++) {
        Item *item = &g_array_index(items, Item, i);
        const Finding *first = item->cause->first;

        if (first->charge.pool != NULL && !g_hash_table_add(pools, (char *)first->charge.pool)) {
            item->price = 0;
        } else if (first->criterion < CRITERION_MEMORY &&
                   g_tree_lookup(result->exercise->course->prices, first->id) == NULL) {
            item->price = is_dearest ? item->price : CLAMP(left, 0, item->price);
            left -= item->price;
            is_dearest = false;
        }
    }
}

void score_by_rubric(ExerciseResult *result) {
    undo_marking(result);

    g_autoptr(GPtrArray) causes = exercise_causes(result);
    g_autoptr(GArray) items = g_array_new(FALSE, FALSE, sizeof(Item));
    FOR_EACH (Cause, cause, causes) {
        Item item = {cause, price_of(result, cause)};
        g_array_append_val(items, item);
    }
    g_array_sort(items, compare_items);

    spare_overlaps(result, items);

    g_autoptr(GHashTable) losses = g_hash_table_new(NULL, NULL);
    result->hidden.points_lost = 0;
    for (guint i = 0; i < items->len; i++) {
        Item item = g_array_index(items, Item, i);
        Finding *first = (Finding *)item.cause->first;
        first->points_lost = charge(result, item.cause, item.price);

        g_hash_table_insert(losses, (char *)first->id, GINT_TO_POINTER(first->points_lost));
        result->hidden.points_lost += is_hidden(item.cause) ? first->points_lost : 0;
    }
    g_ptr_array_sort_with_data(result->findings, compare_findings, losses);
}
