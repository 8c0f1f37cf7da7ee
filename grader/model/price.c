#include "model/price.h"

#include <glib.h>

const char *const SCORING_NAMES[] = {"proportional", "all-or-nothing", "rubric", NULL};
const char *const SEVERITY_NAMES[] = {"varies", "none",    "blemish", "edge", "heart",
                                      "broken", "another", "all",     NULL};

char *price_text(Price price) {
    return g_strdup_printf("%.10g%s", price.amount, price.is_percentage ? "%" : "");
}
