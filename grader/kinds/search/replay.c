#include "kinds/search/replay.h"

void correction_clear(Correction *correction) {
    g_clear_pointer(&correction->legal, g_array_unref);
    g_clear_pointer(&correction->frontier, g_array_unref);
}

void replay_free(Replay *replay) {
    case_unref(replay->run);
    g_array_unref(replay->offer_counts);
    g_array_unref(replay->offers);
    correction_clear(&replay->correction);
    g_free(replay);
}

static void pair_free(void *data) {
    ReplayPair *pair = data;
    problem_unref(pair->problem);
    g_clear_pointer(&pair->own, replay_free);
    g_clear_pointer(&pair->reference, replay_free);
    g_free(pair);
}

GPtrArray *replay_pairs_new(void) {
    return g_ptr_array_new_with_free_func(pair_free);
}

ReplayPair *replay_pairs_add(GPtrArray *pairs, const Exercise *search, const Scenario *scenario,
                             Problem *problem) {
    ReplayPair *pair = g_new(ReplayPair, 1);
    *pair = (ReplayPair){.search = search, .problem = problem_ref(problem), .scenario = scenario};
    g_ptr_array_add(pairs, pair);
    return pair;
}
