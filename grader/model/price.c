#include "model/price.h"

#include <glib.h>
#include <math.h>

const char *const SCORING_NAMES[] = {"proportional", "all-or-nothing", "rubric", NULL};
const char *const SEVERITY_NAMES[] = {"varies", "none",    "blemish", "edge",
                                      "heart",  "another", "all",     NULL};

Price severity_price(Severity severity) {
    static const int percentages[] = {
        [SEVERITY_EDGE] = 20, [SEVERITY_HEART] = 35, [SEVERITY_ANOTHER] = 65, [SEVERITY_ALL] = 100};
    if (severity == SEVERITY_BLEMISH) {
        return (Price){.amount = 1};
    }
    return (Price){.amount = percentages[severity], .is_percentage = true};
}

int price_points(Price price, int most) {
    if (price.amount == 0 || most == 0) {
        return 0;
    }

    double points = price.is_percentage ? price.amount * most / 100 : price.amount;
    return CLAMP((int)lround(points), 1, most);
}

char *price_text(Price price) {
    return g_strdup_printf("%.10g%s", price.amount, price.is_percentage ? "%" : "");
}
