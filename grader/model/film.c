#include "model/film.h"

void correction_clear(Correction *correction) {
    g_clear_pointer(&correction->legal, g_array_unref);
    g_clear_pointer(&correction->frontier, g_array_unref);
}

void film_free(Film *film) {
    case_unref(film->run);
    g_array_unref(film->offer_counts);
    g_array_unref(film->offers);
    correction_clear(&film->correction);
    g_free(film);
}

static void showing_free(void *data) {
    Showing *showing = data;
    problem_unref(showing->problem);
    g_clear_pointer(&showing->own, film_free);
    g_clear_pointer(&showing->reference, film_free);
    g_free(showing);
}

GPtrArray *showings_new(void) {
    return g_ptr_array_new_with_free_func(showing_free);
}

Showing *showings_add(GPtrArray *showings, ExerciseId search, const Scenario *scenario,
                      Problem *problem) {
    Showing *showing = g_new(Showing, 1);
    *showing = (Showing){.search = search, .problem = problem_ref(problem), .scenario = scenario};
    g_ptr_array_add(showings, showing);
    return showing;
}
