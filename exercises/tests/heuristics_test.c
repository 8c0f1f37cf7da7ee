#include "heuristics.h"

#include "check.h"

#include <math.h>
#include <stdbool.h>

/* The offsets that every heuristic is tried on. */
enum { OFFSET_COUNT = 8 };
static const int DX[OFFSET_COUNT] = {3, 4, 1, 0, 6, 0, 12, 1000};
static const int DY[OFFSET_COUNT] = {4, 3, 1, 0, 0, 2, 5, 999};

/* Loose enough for a square root of 2 that is typed as 1.41421. */
static bool close_to(double value, double wanted) {
    return fabs(value - wanted) <= 1e-5 * wanted;
}

static void check_heuristic(const char *name, double (*heuristic)(int, int), const double *wanted) {
    bool all_cut = true;
    bool all_squared = true;
    for (int i = 0; i < OFFSET_COUNT; i++) {
        double value = heuristic(DX[i], DY[i]);
        all_cut = all_cut && value == floor(wanted[i]);
        all_squared = all_squared && close_to(value, wanted[i] * wanted[i]);
    }
    for (int i = 0; i < OFFSET_COUNT; i++) {
        double value = heuristic(DX[i], DY[i]);
        bool right = close_to(value, wanted[i]);
        char fact[200];
        (void)snprintf(fact, sizeof fact, "%s(%d, %d) is %.9g instead of %.9g", name, DX[i], DY[i],
                       value, wanted[i]);
        rule_out("heuristic-truncated", !right && all_cut, "%s", fact);
        rule_out("heuristic-squared", !right && all_squared, "%s", fact);
        expect(right, "%s", fact);
    }

    /* The goal may lie in any direction. */
    for (int i = 0; i < OFFSET_COUNT; i++) {
        for (int quarter = 1; quarter < 4; quarter++) {
            int dx = quarter == 2 ? DX[i] : -DX[i];
            int dy = quarter == 1 ? DY[i] : -DY[i];
            double value = heuristic(dx, dy);
            rule_out("heuristic-ignores-sign", !close_to(value, wanted[i]),
                     "%s(%d, %d) is %.9g instead of %.9g", name, dx, dy, value, wanted[i]);
        }
    }
}

TEST(manhattan) {
    const double wanted[] = {7, 7, 2, 0, 6, 2, 17, 1999};
    check_heuristic("heuristic_manhattan", heuristic_manhattan, wanted);
}

TEST(euclidean) {
    const double wanted[] = {5, 5, 1.41421356, 0, 6, 2, 13, 1413.50663};
    check_heuristic("heuristic_euclidean", heuristic_euclidean, wanted);
}

TEST(chebyshev) {
    const double wanted[] = {4, 4, 1, 0, 6, 2, 12, 1000};
    check_heuristic("heuristic_chebyshev", heuristic_chebyshev, wanted);
}

TEST(octile) {
    const double wanted[] = {5.24264069, 5.24264069, 1.41421356, 0, 6, 2, 14.0710678, 1413.79935};
    check_heuristic("heuristic_octile", heuristic_octile, wanted);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(manhattan),
        cmocka_unit_test(euclidean),
        cmocka_unit_test(chebyshev),
        cmocka_unit_test(octile),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
