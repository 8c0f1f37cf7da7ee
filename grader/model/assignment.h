/* A term: its assignments, what is marked by hand, and what lateness costs. */
#pragma once

#include "model/price.h"

#include <glib.h>
#include <math.h>

typedef struct {
    const char *name; /* interned */
    int points;
} HandItem;

typedef struct {
    const char *name;   /* interned */
    GPtrArray *parts;   /* the interned names of its exercises, and QUIZ_NAME */
    gint64 due;         /* 0 if there is none */
    char *due_text;     /* as the course spells it, or NULL */
    GPtrArray *by_hand; /* of HandItem */
    bool due_has_zone;
} Assignment;

typedef struct {
    Price penalty; /* for each day or hour begun; a share is of the assignment's maximum */
    Price floor;   /* The penalty takes no score below this. */
    bool by_the_hour;
    int slack_minutes;
    int grace_days; /* for the whole term */
} LatePolicy;
