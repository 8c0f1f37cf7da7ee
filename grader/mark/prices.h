/* The figures: what each kind of mistake costs, and what a course says in their place. */
#pragma once

#include "model/result.h"

Price severity_price(Severity severity);

/* The usual price of a kind of mistake, in this exercise's points. */
int usual_points(const ExerciseResult *result, Severity severity);

bool has_own_price(const ExerciseResult *result, const char *id);

/* The course's own price for a finding, in this exercise's points. It must have one. */
int own_points(const ExerciseResult *result, const char *id);
