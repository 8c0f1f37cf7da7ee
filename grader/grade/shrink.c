/* Makes a failing case smaller, step by step, for as long as the student's code fails on it in
 * the same way. The budget counts runs, not time, so the result is the same on every machine. */
#include "diagnose/simplify.h"
#include "grade/program.h"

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
    int cases_left;
    int children_left;
    long nodes_left;
    long spent_ms;
} Shrinker;

static bool fails_alike(const Shrinker *shrinker, const Case *run) {
    if (shrinker->diagnosis->state_survives && shrinker->criterion != CRITERION_MEMORY) {
        return case_is_wrong(
            run); /* How it goes wrong depends on the call before, which has changed. */
    }

    /* A mistake that runs away only on a large case still shows in the order on a small one. */
    if (g_strcmp0(shrinker->name, shrinker->diagnosis->order) == 0 && shrinker->ran_away &&
        case_returned(run)) {
        return g_strcmp0(diagnosis_name(shrinker->diagnosis, run, CRITERION_ORDER),
                         shrinker->name) == 0;
    }

    bool path_is_real = run->verdict.symptoms[CRITERION_COMPLETENESS] == NULL;
    return g_strcmp0(run->verdict.symptoms[shrinker->criterion], shrinker->symptom) == 0 &&
           (shrinker->criterion != CRITERION_MEMORY || path_is_real) &&
           g_str_equal(diagnosis_name(shrinker->diagnosis, run, shrinker->criterion),
                       shrinker->name);
}

static bool has_budget(const Shrinker *shrinker) {
    return shrinker->cases_left > 0 && shrinker->children_left > 0 && shrinker->nodes_left > 0;
}

/* Runs some problems in one child. Returns the first that fails alike, and how many were tried.
 * State that survives needs a call before the one that fails, and no other. */
static Case *try_some(Shrinker *shrinker, Problem *const *problems, int count, int *tried) {
    int copies = shrinker->diagnosis->state_survives ? 2 : 1;
    g_autoptr(GPtrArray) cases = cases_new();
    int fitting = CLAMP(NODES_IN_CHILD / problems[0]->graph->node_count, 1, CASES_IN_CHILD);
    for (int i = 0; i < (copies == 2 ? 2 : MIN(count, fitting)); i++) {
        g_ptr_array_add(cases, case_for_problem(NULL, problems[i / copies]));
    }

    int ran = program_run_once(shrinker->program, (Case *const *)cases->pdata, (int)cases->len,
                               &shrinker->spent_ms, NULL);
    *tried = copies == 2 ? 1 : ran;
    shrinker->children_left = ran < 0 ? 0 : shrinker->children_left - 1;
    for (int i = 0; i < ran; i++) {
        Case *run = g_ptr_array_index(cases, i);
        shrinker->cases_left--;
        shrinker->nodes_left -= case_node_count(run);
        if (trace_timed_out(run->trace) || run->trace->ending == END_MEMORY_LIMIT) {
            shrinker->children_left = 0; /* Too slow to risk again. */
        } else if (i % copies == copies - 1 && fails_alike(shrinker, run)) {
            return case_ref(run);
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
                     Criterion criterion) {
    Shrinker shrinker = {.program = program,
                         .diagnosis = diagnosis,
                         .criterion = criterion,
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
        shrinker.name = diagnosis_name(diagnosis, seed, criterion);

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
