/* A rule in words. */
#pragma once

#include "model/exercise.h"

/* Lines of text. Each begins with the part of a step in which it runs, "begin", "take", "offer" or
 * "end", and a colon. */
GPtrArray *rule_pseudocode(const Exercise *search);

/* How a key comes about, as in "g 3 + h 4 = 7". Not for depth-first order, whose key is a time. */
char *rule_key_text(const Rule *rule, double g, double h, int digits);
