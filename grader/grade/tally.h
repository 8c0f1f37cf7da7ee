/* From the verdicts on single cases to those on whole scenarios. */
#pragma once

#include "model/result.h"

/* The cases of one scenario stand together. This sets the result's status, and no score. Hidden
 * scenarios are listed by name only for staff. */
void tally_cases(ExerciseResult *result, const GPtrArray *cases, bool staff);
