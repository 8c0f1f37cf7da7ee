/* The grader's own check of a building block, beside its suite. The cases are drawn from the
 * course's seed, and the answers are judged outside the student's process, so they can be neither
 * looked up nor forged. */
#pragma once

#include "model/case.h"
#include "model/evidence.h"
#include "model/result.h"

typedef struct {
    /* Adds `count` cases to each of its families of small ones. */
    void (*add_cases)(const Exercise *block, GRand *random, int count, GPtrArray *cases);

    /* Says what a case asked, and what was wrong with the answer if there was one. */
    void (*describe)(const Exercise *block, const Case *run, Example *example);

    /* Sets the edges of a case that was run, and whether the code chose wrongly in it. */
    void (*observe)(const Exercise *block, const Case *run, Outcome *outcome);

    /* Whether a case, right or wrong, shows real work; or NULL. */
    bool (*shows_work)(const Case *run);

    /* Whether the mistake with this id has a model, and the case went as that says; or NULL. */
    bool (*fits)(const char *id, const Case *run);
} BlockCheck;

extern const BlockCheck CONTAINER_CHECK;
extern const BlockCheck PATH_CHECK;
extern const BlockCheck HEURISTICS_CHECK;

/* Takes the case. */
static inline void family_add(GPtrArray *cases, const char *family, Case *run) {
    run->name = family;
    run->is_generated = true;
    run->spares_memcheck = true;
    g_ptr_array_add(cases, run);
}
