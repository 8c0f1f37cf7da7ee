#include "mark/prices.h"

#include <math.h>

Price severity_price(Severity severity) {
    static const Price prices[] = {
        [SEVERITY_BLEMISH] = {.amount = 1},
        [SEVERITY_EDGE] = {.amount = 20, .is_percentage = true},
        [SEVERITY_HEART] = {.amount = 35, .is_percentage = true},
        [SEVERITY_BROKEN] = {.amount = 50, .is_percentage = true},
        [SEVERITY_ANOTHER] = {.amount = 65, .is_percentage = true},
        [SEVERITY_ALL] = {.amount = 100, .is_percentage = true},
        [SEVERITY_NONE] = {.amount = 0, .is_percentage = true},
    };
    return prices[severity];
}

/* A share is rounded to the nearest point. What costs anything costs at least one. */
static int points_of(const ExerciseResult *result, Price price) {
    int most = exercise_result_max_score(result);
    if (price.amount == 0 || most == 0) {
        return 0;
    }

    double points = price.is_percentage ? price.amount * most / 100 : price.amount;
    return CLAMP((int)lround(points), 1, most);
}

int usual_points(const ExerciseResult *result, Severity severity) {
    return points_of(result, severity_price(severity));
}

static const Price *own_price(const ExerciseResult *result, const char *id) {
    return g_tree_lookup(result->exercise->course->prices, id);
}

bool has_own_price(const ExerciseResult *result, const char *id) {
    return own_price(result, id) != NULL;
}

int own_points(const ExerciseResult *result, const char *id) {
    return points_of(result, *own_price(result, id));
}
