/* Generated cases: small random maps, the same for everyone who has the course's seed. */
#pragma once

#include "model/scenario.h"

/* Adds one scenario for each family, with `count` small problems or one large one. */
void families_generate(GPtrArray *scenarios, int seed, int count, bool with_negative_costs);
