/* Makes a failing case smaller, step by step, for as long as the student's code fails on it in
 * the same way. The budget counts runs, not time, so the result is the same on every machine. */
#include "grade/program.h"
#include "kinds/search/simplify.h"

enum {
    MOST_CASES = 4000,
    MOST_CHILDREN = 160,
    MOST_NODES = 200000,
    MOST_SEEDS = 6,
    CASES_IN_CHILD = 48,
    NODES_IN_CHILD = 10000 /* A child's plan holds a copy of each graph. */
};

typedef struct {
    Program *program;
    const Diagnosis *diagnosis;
    Criterion criterion;
    const char *symptom;
    const char *name;
    bool ran_away;
    bool needs_two_calls;
    Problem *first_call; /* Of those two, these are the ones that stay as they are, if any. */
    Problem *second_call;
    int cases_left;
    int children_left;
    long nodes_left;
    long spent_ms;
} Shrinker;

static bool is_blamed(const Shrinker *shrinker, const Case *run, Criterion criterion) {
    Blame blame = diagnosis_blame(shrinker->diagnosis, run, criterion);
    return g_strv_contains(blame.ids, shrinker->name) && blame.ids[1] == NULL;
}

static bool fails_alike(const Shrinker *shrinker, const Case *run) {
    /* A mistake that runs away only on a large case still shows in the order on a small one. */
    if (diagnosis_mistake(shrinker->diagnosis, shrinker->name) != NULL && shrinker->ran_away &&
        case_returned(run)) {
        return is_blamed(shrinker, run, CRITERION_ORDER);
    }

    bool path_is_real = run->verdict.symptoms[CRITERION_COMPLETENESS] == NULL;
    return g_strcmp0(run->verdict.symptoms[shrinker->criterion], shrinker->symptom) == 0 &&
           (shrinker->criterion != CRITERION_MEMORY || path_is_real) &&
           is_blamed(shrinker, run, shrinker->criterion);
}

static bool has_budget(const Shrinker *shrinker) {
    return shrinker->cases_left > 0 && shrinker->children_left > 0 && shrinker->nodes_left > 0;
}

/* Runs them in one child, and returns how many ran. */
static int run_cases(Shrinker *shrinker, Case **cases, int count) {
    int ran = program_run_once(shrinker->program, cases, count, &shrinker->spent_ms, NULL);
    shrinker->children_left = ran < 0 ? 0 : shrinker->children_left - 1;

    for (int i = 0; i < ran; i++) {
        shrinker->cases_left--;
        shrinker->nodes_left -= case_node_count(cases[i]);
        if (trace_timed_out(cases[i]->trace) || cases[i]->trace->ending == END_MEMORY_LIMIT) {
            shrinker->children_left = 0; /* Too slow to risk again. */
            return i;
        }
    }
    return ran;
}

/* The problem takes the place of each call that is not fixed. Returns its case, if the second call
 * is wrong after the first and right alone. */
static Case *try_two_calls(Shrinker *shrinker, Problem *problem) {
    g_autoptr(Case) first =
        case_for_problem(NULL, shrinker->first_call != NULL ? shrinker->first_call : problem);
    g_autoptr(Case) second =
        case_for_problem(NULL, shrinker->second_call != NULL ? shrinker->second_call : problem);
    if (run_cases(shrinker, (Case *[]){first, second}, 2) < 2 || !case_is_wrong(second)) {
        return NULL;
    }
    if (shrinker->second_call != NULL) {
        return g_steal_pointer(&first);
    }

    g_autoptr(Case) alone = case_for_problem(NULL, problem);
    return run_cases(shrinker, &alone, 1) == 1 && !case_is_wrong(alone) ? g_steal_pointer(&second)
                                                                        : NULL;
}

/* Runs some problems in one child. Returns the first that fails alike, and how many were tried. */
static Case *try_some(Shrinker *shrinker, Problem *const *problems, int count, int *tried) {
    if (shrinker->needs_two_calls) {
        *tried = 1;
        return try_two_calls(shrinker, problems[0]);
    }

    g_autoptr(GPtrArray) cases = cases_new();
    int fitting = CLAMP(NODES_IN_CHILD / problems[0]->graph->node_count, 1, CASES_IN_CHILD);
    for (int i = 0; i < MIN(count, fitting); i++) {
        g_ptr_array_add(cases, case_for_problem(NULL, problems[i]));
    }

    *tried = run_cases(shrinker, (Case **)cases->pdata, (int)cases->len);
    for (int i = 0; i < *tried; i++) {
        if (fails_alike(shrinker, g_ptr_array_index(cases, i))) {
            return case_ref(g_ptr_array_index(cases, i));
        }
    }
    return NULL;
}

static Case *first_failing(Shrinker *shrinker, const GPtrArray *problems) {
    Case *found = NULL;
    for (int next = 0, tried = 0;
         found == NULL && next < (int)problems->len && has_budget(shrinker); next += tried) {
        found = try_some(shrinker, (Problem *const *)problems->pdata + next,
                         (int)problems->len - next, &tried);
    }
    return found;
}

/* A success at a later stage can free a node, so the stages go round until none helps. */
static Case *shrink_from(Shrinker *shrinker, Case *seed) {
    Case *best = case_ref(seed);
    for (int stage = 0, idle = 0; idle < SIMPLIFY_STAGE_COUNT && has_budget(shrinker);) {
        g_autoptr(GPtrArray) simpler = simplify(best->problem, (SimplifyStage)stage);
        Case *smaller = first_failing(shrinker, simpler);
        if (smaller == NULL) {
            stage = (stage + 1) % SIMPLIFY_STAGE_COUNT;
            idle++;
        } else {
            bool became_graph = best->problem->graph->cells != smaller->problem->graph->cells &&
                                smaller->problem->graph->cells == NULL;
            stage = became_graph ? SIMPLIFY_NODES : stage;
            idle = 0;
            case_unref(best);
            best = smaller;
        }
    }

    return best;
}

/* What a student will do with it: run it in a process of its own. */
static Case *run_alone(Shrinker *shrinker, Problem *problem) {
    int tried = 0;
    return try_some(shrinker, &problem, 1, &tried);
}

Case *program_shrink(Program *program, const Diagnosis *diagnosis, const GPtrArray *seeds,
                     Criterion criterion, const char *id) {
    Shrinker shrinker = {.program = program,
                         .diagnosis = diagnosis,
                         .criterion = criterion,
                         .name = id,
                         .cases_left = MOST_CASES,
                         .children_left = MOST_CHILDREN,
                         .nodes_left = MOST_NODES};
    Case *best = NULL;
    int started = 0;

    FOR_EACH (Case, seed, seeds) {
        if (!has_budget(&shrinker) || started == MOST_SEEDS ||
            (best != NULL && case_node_count(best) <= SMALL_ENOUGH_NODES)) {
            break;
        }

        shrinker.symptom = seed->verdict.symptoms[criterion];
        shrinker.ran_away = !case_returned(seed);

        g_autoptr(Case) repeated = run_alone(&shrinker, seed->problem);
        if (repeated == NULL) {
            continue;
        }
        started++;

        g_autoptr(Case) shrunk = shrink_from(&shrinker, repeated);
        g_autoptr(Case) confirmed = run_alone(&shrinker, shrunk->problem);
        Case *found = confirmed != NULL ? confirmed : repeated;
        if (best == NULL || problem_compare_size(found->problem, best->problem) < 0) {
            g_clear_pointer(&best, case_unref);
            best = case_ref(found);
        }
    }

    return best;
}

/* The seed itself is tried as the first call, and then each case that ran just before it. */
static Case *find_two_calls(Shrinker *shrinker, Case *seed) {
    enum { MOST_LOOKED_BACK = 12 };
    const GPtrArray *all = shrinker->program->cases;
    guint index = 0;
    g_ptr_array_find((GPtrArray *)all, seed, &index);

    shrinker->first_call = NULL;
    Case *found = run_alone(shrinker, seed->problem);
    for (guint back = 1; found == NULL && back <= MIN(index, MOST_LOOKED_BACK); back++) {
        shrinker->first_call = ((const Case *)g_ptr_array_index(all, index - back))->problem;
        found = run_alone(shrinker, seed->problem);
    }
    return found;
}

Case *program_shrink_calls(Program *program, const GPtrArray *seeds) {
    Shrinker shrinker = {.program = program,
                         .needs_two_calls = true,
                         .cases_left = MOST_CASES,
                         .children_left = 4 * MOST_CHILDREN,
                         .nodes_left = MOST_NODES};
    g_autoptr(Case) found = NULL;
    for (guint i = 0; found == NULL && i < MIN(seeds->len, 2 * MOST_SEEDS); i++) {
        found = find_two_calls(&shrinker, g_ptr_array_index(seeds, i));
    }
    if (found == NULL) {
        return NULL;
    }

    /* A scenario that stands alone is run twice, so the same call twice needs no more saying. */
    g_autoptr(Case) second = shrink_from(&shrinker, found);
    if (shrinker.first_call == NULL) {
        return g_steal_pointer(&second);
    }

    g_autoptr(Case) whole = case_for_problem(NULL, shrinker.first_call);
    shrinker.first_call = NULL;
    shrinker.second_call = second->problem;
    g_autoptr(Case) first = shrink_from(&shrinker, whole);

    shrinker = (Shrinker){.program = program, .first_call = first->problem};
    Case *example = try_two_calls(&shrinker, second->problem);
    if (example != NULL) {
        example->earlier = problem_ref(first->problem);
    }
    return example;
}
