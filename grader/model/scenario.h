/* What a share of the points rides on: one problem from a file, or a family of them. */
#ifndef MODEL_SCENARIO_H
#define MODEL_SCENARIO_H

#include "model/exercise.h"
#include "model/problem.h"

typedef struct {
    char *name;
    char *about;
    char *file;             /* NULL for a generated family */
    GPtrArray *attachments; /* the paths of the map and the queries that it reads */
    bool hidden;
    bool teaching;                /* A report replays it, even when it passes. */
    unsigned searches;            /* a BIT for each search that runs on it */
    GPtrArray *problems;          /* of Problem */
    GArray *pinned[SEARCH_COUNT]; /* the visits that `expect` demands, or NULL */
    int pinned_line;
} Scenario;

Scenario *scenario_new(const char *name);
void scenario_free(Scenario *scenario);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scenario, scenario_free)

GPtrArray *scenarios_new(void);

static inline bool scenario_is_generated(const Scenario *scenario) {
    return scenario->file == NULL;
}

#endif
