#include "kinds/shrink.h"

enum { COST_OF_A_SLOW_RUN = 20 }; /* in children */

bool shrinker_has_budget(const Shrinker *shrinker) {
    return shrinker->cases_left > 0 && shrinker->children_left > 0 && shrinker->size_left > 0;
}

int shrinker_run(Shrinker *shrinker, Case **cases, int count) {
    int ran = program_run_once(shrinker->program, cases, count, &shrinker->spent_ms, NULL);
    shrinker->children_left = ran < 0 ? 0 : shrinker->children_left - 1;

    for (int i = 0; i < ran; i++) {
        shrinker->cases_left--;
        shrinker->size_left -= cases[i]->size;
        shrinker->children_left -= trace_was_slow(cases[i]->trace) ? COST_OF_A_SLOW_RUN : 0;
        if (trace_was_costly(cases[i]->trace) && cases[i]->trace->ending != END_STACK_LIMIT) {
            shrinker->children_left = 0;
            return i;
        }
    }
    return ran;
}

/* Tries as many as fit in one child, and says how many that was. */
static Case *try_some(Shrinker *shrinker, Case **cases, int count, int *tried) {
    int fitting =
        (int)CLAMP(shrinker->size_in_child / MAX(cases[0]->size, 1), 1, shrinker->cases_in_child);
    *tried = shrinker->runs_by_itself ? 1 : shrinker_run(shrinker, cases, MIN(count, fitting));

    for (int i = 0; i < *tried; i++) {
        if (shrinker->fails_alike(shrinker, cases[i])) {
            return case_ref(cases[i]);
        }
    }
    return NULL;
}

Case *shrinker_find(Shrinker *shrinker, const GPtrArray *cases) {
    Case *found = NULL;
    int count = (int)cases->len;
    for (int next = 0, tried = 0; found == NULL && next < count && shrinker_has_budget(shrinker);
         next += tried) {
        found = try_some(shrinker, (Case **)cases->pdata + next, count - next, &tried);
    }
    return found;
}

Case *shrinker_confirm(Shrinker *shrinker, const Case *run) {
    g_autoptr(Case) copy = run->type->copy(run);
    int tried = 0;
    return try_some(shrinker, &copy, 1, &tried);
}

/* A success at a later stage can free something at an earlier one, so they go round until none
 * helps. */
Case *shrink(Shrinker *shrinker, Case *seed) {
    const CaseType *type = seed->type;
    Case *best = case_ref(seed);

    for (int stage = 0, idle = 0; idle < type->stages && shrinker_has_budget(shrinker);) {
        g_autoptr(GPtrArray) simpler = type->simpler(best, stage);
        Case *smaller = shrinker_find(shrinker, simpler);
        if (smaller == NULL) {
            stage = (stage + 1) % type->stages;
            idle++;
            continue;
        }

        if (type->changes_form != NULL && type->changes_form(best, smaller)) {
            stage = 0;
        }
        idle = 0;
        case_unref(best);
        best = smaller;
    }
    return best;
}
