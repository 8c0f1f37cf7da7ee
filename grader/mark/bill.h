/* A bill: what is charged for each cause. Paying it sets the scores and the findings' losses. */
#pragma once

#include "model/result.h"

typedef struct {
    const char *id;    /* of the finding that it is for */
    unsigned criteria; /* a BIT for each from which its points are taken first */
    int points;
} Charge;

/* Of Charge. */
GPtrArray *bill_new(void);

/* A charge of nothing is left off. */
void bill_add(GPtrArray *bill, const char *id, unsigned criteria, int points);
int bill_total(const GPtrArray *bill);

/* Lowers the charges, the cheapest first, until they come to no more than `most`. */
void bill_limit(GPtrArray *bill, int most);

typedef struct {
    int of[CRITERION_COUNT];
} Scores;

/* What is left of full marks after the charges, in their order. No score goes below 0. */
Scores bill_leaves(const GPtrArray *bill, const ExerciseResult *result);

/* Gives the result those scores, and each finding its loss. */
void bill_pay(const GPtrArray *bill, ExerciseResult *result);
