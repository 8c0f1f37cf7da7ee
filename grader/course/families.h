/* Generated cases: small random maps, the same for everyone who has the course's seed. */
#ifndef COURSE_FAMILIES_H
#define COURSE_FAMILIES_H

#include "model/scenario.h"

/* Adds one scenario for each family, with `count` small problems or one large one. */
void families_generate(GPtrArray *scenarios, int seed, int count);

#endif
