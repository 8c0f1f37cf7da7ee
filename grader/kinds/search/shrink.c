/* What "fails in the same way" means for a search. */
#include "kinds/shrink.h"
#include "base/each.h"
#include "kinds/search/case.h"
#include "kinds/search/cases.h"
#include "kinds/search/inquiry.h"
#include "kinds/search/simplify.h"

enum {
    MOST_CASES = 4000,
    MOST_CHILDREN = 160,
    MOST_NODES = 200000,
    MOST_SEEDS = 6,
    CASES_IN_CHILD = 48,
    NODES_IN_CHILD = 10000
};

typedef struct {
    const Diagnosis *diagnosis;
    Criterion criterion;
    const char *id;
    const Case *seed;
} Wanted;

/* Where one call spoils a later one: those that stay as they are, if any. */
typedef struct {
    Problem *first;
    Problem *second;
} TwoCalls;

static Shrinker shrinker_for(Program *program, bool (*fails_alike)(Shrinker *, Case *),
                             void *data) {
    return (Shrinker){.program = program,
                      .fails_alike = fails_alike,
                      .data = data,
                      .cases_in_child = CASES_IN_CHILD,
                      .size_in_child = NODES_IN_CHILD,
                      .cases_left = MOST_CASES,
                      .children_left = MOST_CHILDREN,
                      .size_left = MOST_NODES};
}

static bool is_blamed(const Wanted *wanted, const Case *run, Criterion criterion) {
    Blame blame = diagnosis_blame(wanted->diagnosis, run, criterion);
    const Combination *order = &wanted->diagnosis->order;

    /* Among several mistakes, the dearest is blamed for a case that needs none by itself. */
    for (int i = 0; order->count > 1 && i < order->count; i++) {
        if (g_str_equal(order->mistakes[i]->id, wanted->id) &&
            !combination_needs(order, i, wanted->diagnosis->search, run)) {
            return false;
        }
    }
    return g_strv_contains(blame.ids, wanted->id) && blame.ids[1] == NULL;
}

static bool has_same_cause(Shrinker *shrinker, Case *run) {
    const Wanted *wanted = shrinker->data;
    Criterion criterion = wanted->criterion;

    /* A mistake that runs away only on a large case still shows in the order on a small one. */
    if (diagnosis_mistake(wanted->diagnosis, wanted->id) != NULL && !case_returned(wanted->seed) &&
        case_returned(run)) {
        return is_blamed(wanted, run, CRITERION_ORDER);
    }

    bool path_is_real = run->symptoms[CRITERION_COMPLETENESS] == NULL;
    return g_strcmp0(run->symptoms[criterion], wanted->seed->symptoms[criterion]) == 0 &&
           (criterion != CRITERION_MEMORY || path_is_real) && is_blamed(wanted, run, criterion);
}

Case *search_shrink(Program *program, const Diagnosis *diagnosis, const GPtrArray *seeds,
                    Criterion criterion, const char *id) {
    Wanted wanted = {diagnosis, criterion, id, NULL};
    Shrinker shrinker = shrinker_for(program, has_same_cause, &wanted);
    Case *best = NULL;
    int started = 0;

    FOR_EACH (Case, seed, seeds) {
        if (!shrinker_has_budget(&shrinker) || started == MOST_SEEDS ||
            (best != NULL && best->size <= SMALL_ENOUGH_NODES)) {
            break;
        }

        /* A student will run the example in a process of its own. */
        wanted.seed = seed;
        g_autoptr(Case) repeated = shrinker_confirm(&shrinker, seed);
        if (repeated == NULL) {
            continue;
        }

        started++;
        g_autoptr(Case) shrunk = shrink(&shrinker, repeated);
        g_autoptr(Case) confirmed = shrinker_confirm(&shrinker, shrunk);
        Case *found = confirmed != NULL ? confirmed : repeated;
        if (best == NULL || problem_compare_size(problem_of(found), problem_of(best)) < 0) {
            g_clear_pointer(&best, case_unref);
            best = case_ref(found);
        }
    }
    return best;
}

/* The case takes the place of each call that is not fixed. The second call must be wrong after the
 * first, and right alone. */
static bool is_spoiled(Shrinker *shrinker, Case *run) {
    const TwoCalls *fixed = shrinker->data;
    Problem *problem = problem_of(run);
    g_autoptr(Case) first = case_for_problem(NULL, fixed->first != NULL ? fixed->first : problem);
    g_autoptr(Case) second =
        fixed->second != NULL ? case_for_problem(NULL, fixed->second) : case_ref(run);
    if (shrinker_run(shrinker, (Case *[]){first, second}, 2) < 2 || !case_is_wrong(second)) {
        return false;
    }

    g_autoptr(Case) alone = case_for_problem(NULL, problem);
    return fixed->second != NULL ||
           (shrinker_run(shrinker, &alone, 1) == 1 && !case_is_wrong(alone));
}

/* The seed itself is tried as the first call, and then each case that ran just before it. */
static Case *find_two_calls(Shrinker *shrinker, Case *seed) {
    enum { MOST_LOOKED_BACK = 12 };
    TwoCalls *fixed = shrinker->data;
    const GPtrArray *all = shrinker->program->cases;
    guint index = 0;
    g_ptr_array_find((GPtrArray *)all, seed, &index);

    fixed->first = NULL;
    Case *found = shrinker_confirm(shrinker, seed);
    for (guint back = 1; found == NULL && back <= MIN(index, MOST_LOOKED_BACK); back++) {
        fixed->first = problem_of(g_ptr_array_index(all, index - back));
        found = shrinker_confirm(shrinker, seed);
    }
    return found;
}

Case *search_shrink_calls(Program *program, const GPtrArray *seeds) {
    TwoCalls fixed = {0};
    Shrinker shrinker = shrinker_for(program, is_spoiled, &fixed);
    shrinker.runs_by_itself = true;
    shrinker.children_left = 4 * MOST_CHILDREN;

    g_autoptr(Case) found = NULL;
    for (guint i = 0; found == NULL && i < MIN(seeds->len, 2 * MOST_SEEDS); i++) {
        found = find_two_calls(&shrinker, g_ptr_array_index(seeds, i));
    }
    if (found == NULL) {
        return NULL;
    }

    /* A scenario that stands alone is run twice, so the same call twice needs no more saying. */
    g_autoptr(Case) second = shrink(&shrinker, found);
    if (fixed.first == NULL) {
        return g_steal_pointer(&second);
    }

    g_autoptr(Case) whole = case_for_problem(NULL, fixed.first);
    fixed = (TwoCalls){.second = problem_of(second)};
    g_autoptr(Case) first = shrink(&shrinker, whole);

    fixed = (TwoCalls){.first = problem_of(first)};
    Case *example = shrinker_confirm(&shrinker, second);
    if (example != NULL) {
        search_case(example)->earlier = problem_ref(problem_of(first));
    }
    return example;
}
