/* `scoring: rubric`: an exercise starts with all its points, and each cause takes some off. */
#pragma once

#include "model/result.h"

void mark_by_rubric(ExerciseResult *result);
