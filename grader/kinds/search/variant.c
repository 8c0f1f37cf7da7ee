#include "kinds/search/variant.h"

#include <math.h>

/* Nobody writes a smaller number than this for infinity. */
enum { LEAST_INFINITY = 90 };

Unknowns variant_unknowns(Variant variant) {
    Range factor =
        (variant.slips & WEIGHS_MORE) != 0 ? (Range){1.02, INFINITY} : (Range){0.02, 0.98};
    return (Unknowns){.factor = factor, .limit = {LEAST_INFINITY, INFINITY}};
}

bool variant_has_unknowns(Variant variant) {
    return (variant.slips & (LIMITS_G | LIMITS_KEY | WEIGHS_MORE | WEIGHS_LESS)) != 0;
}

bool variant_merge(Variant *variant, Variant other) {
    if ((variant->key != 0 && other.key != 0) || (variant->route != 0 && other.route != 0) ||
        (variant->arcs != 0 && other.arcs != 0) || (variant->stop != 0 && other.stop != 0)) {
        return false;
    }

    variant->key |= other.key;
    variant->route |= other.route;
    variant->arcs |= other.arcs;
    variant->stop |= other.stop;
    variant->slips |= other.slips;

    /* A jump at every dead end is just what a search that does turn back looks like. */
    return (variant->slips & FORGETS_FRONTIER) == 0 || (variant->slips & OUTRUNS_FRONTIER) == 0;
}
