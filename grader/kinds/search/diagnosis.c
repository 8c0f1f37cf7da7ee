#include "kinds/search/diagnosis.h"
#include "base/each.h"
#include "kinds/search/case.h"
#include "model/lessons.h"

enum { EVIDENCE_MOST_NODES = 200, EVIDENCE_MOST_ARCS = 2000 };

static bool starts_at_goal(const Case *run) {
    return problem_of(run)->start == problem_of(run)->goal;
}

/* Another mistake may spoil many paths, but then it spoils the shortest real ones too. */
static bool mishandles_start_as_goal(const GPtrArray *cases, const char *path_mistake) {
    bool spares_one_node = g_strcmp0(path_mistake, "path-reversed") == 0;
    int trivial_wrong = 0;
    int single_edges = 0;
    int wrong_paths = 0;

    FOR_EACH (Case, run, cases) {
        if (run->trace == NULL || !problem_of(run)->solvable) {
            continue;
        }

        bool wrong = run->symptoms[CRITERION_COMPLETENESS] != NULL;
        if (starts_at_goal(run) && !wrong) {
            return false;
        }
        trivial_wrong += starts_at_goal(run);
        single_edges += problem_of(run)->fewest_edges == 1;
        wrong_paths += problem_of(run)->fewest_edges == 1 && wrong && !spares_one_node &&
                       run->trace->path_state != PATH_NOT_FROM_MALLOC;
    }
    return trivial_wrong > 0 && (wrong_paths == 0 || !is_share_of(wrong_paths, single_edges, 60));
}

static bool is_small(const Case *run) {
    const Graph *graph = problem_of(run)->graph;
    return graph->node_count <= EVIDENCE_MOST_NODES && graph->arc_count <= EVIDENCE_MOST_ARCS;
}

/* Code that has written over its own arrays may do anything. So a case that crashed is left
 * out, and so are those with an invalid access, unless that is most of them. */
static GPtrArray *choose_evidence(const GPtrArray *cases) {
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    g_autoptr(GPtrArray) sound = g_ptr_array_new();

    FOR_EACH (Case, run, cases) {
        if (run->trace == NULL || starts_at_goal(run) || trace_timed_out(run->trace) ||
            !is_small(run)) {
            continue;
        }

        FaultKind fault = run->trace->access.kind;
        if (run->trace->ending == END_CRASH || run->trace->ending == END_BAD_ARGUMENT) {
            continue;
        }

        g_ptr_array_add(all, run);
        if (fault == FAULT_NONE || fault == FAULT_UNINITIALISED) {
            g_ptr_array_add(sound, run);
        }
    }
    return g_ptr_array_ref(is_share_of(sound->len, all->len, 50) ? sound : all);
}

static bool any_has(const Combination *order, unsigned effect) {
    for (int i = 0; i < order->count; i++) {
        if ((order->mistakes[i]->effects & effect) != 0) {
            return true;
        }
    }
    return false;
}

/* Another algorithm, or a mistake in the choice of routes, leaves the parents wrong too. */
static bool explains_parents(const Combination *order) {
    for (int i = 0; i < order->count; i++) {
        RouteRule route = order->mistakes[i]->variant.route;
        unsigned wrong_costs = order->mistakes[i]->variant.slips & (UNIT_COSTS | FORGETS_ROUTE);
        if (route == ROUTE_FIRST || route == ROUTE_LAST || wrong_costs != 0 ||
            (order->mistakes[i]->effects & IS_RIVAL) != 0) {
            return true;
        }
    }
    return false;
}

/* A mistake that is not understood may be what spoils the parents. */
static bool is_unexplained(const Diagnosis *diagnosis, const GPtrArray *evidence) {
    FOR_EACH (Case, run, evidence) {
        if (diagnosis->order.count == 0 && order_is_wrong(diagnosis->search, run)) {
            return true;
        }
    }
    return diagnosis->order.is_partial;
}

Diagnosis diagnose(const Exercise *search, const GPtrArray *cases) {
    Diagnosis diagnosis = {.search = search};
    g_autoptr(GPtrArray) evidence = choose_evidence(cases);

    diagnosis.path = diagnose_path(evidence);
    diagnosis.start_is_goal = mishandles_start_as_goal(cases, diagnosis.path);
    if (search->rule.ordering == ORDERING_ANY) {
        return diagnosis;
    }
    diagnosis.order = combination_find(search, evidence);
    if (explains_parents(&diagnosis.order) || is_unexplained(&diagnosis, evidence)) {
        return diagnosis;
    }

    /* Where the visits can spoil a path, only runs whose visits were right speak of the parents. */
    bool may_be_spoiled = diagnosis.order.count == 0 || any_has(&diagnosis.order, SPOILS_PATHS);
    g_autoptr(GPtrArray) witnesses = g_ptr_array_new();
    FOR_EACH (Case, run, evidence) {
        if (!may_be_spoiled || verdict_of(run)->order == ORDER_LEGAL) {
            g_ptr_array_add(witnesses, run);
        }
    }
    diagnosis.parent = diagnose_parents(witnesses);
    return diagnosis;
}

const Mistake *diagnosis_mistake(const Diagnosis *diagnosis, const char *id) {
    for (int i = 0; i < diagnosis->order.count; i++) {
        if (g_str_equal(diagnosis->order.mistakes[i]->id, id)) {
            return diagnosis->order.mistakes[i];
        }
    }
    return NULL;
}

const char *diagnosis_other_algorithm(const Diagnosis *diagnosis) {
    const Combination *order = &diagnosis->order;
    for (int i = 0; i < order->count && !order->is_elected; i++) {
        if ((order->mistakes[i]->effects & IS_RIVAL) != 0) {
            return order->mistakes[i]->id;
        }
    }
    return NULL;
}

bool diagnosis_clears_visits(const Diagnosis *diagnosis, const Case *run) {
    const Combination *order = &diagnosis->order;
    bool is_harmless = order->count > 0 && !order->is_partial && !any_has(order, SPOILS_PATHS);
    return verdict_of(run)->order == ORDER_LEGAL || is_harmless;
}

static bool ran_away(const Trace *trace) {
    return trace->ending == END_ENDLESS || trace->ending == END_PARENT_CYCLE ||
           trace->ending == END_MEMORY_LIMIT || trace->ending == END_STACK_LIMIT ||
           trace->ending == END_CPU_LIMIT;
}

/* Of the mistakes in the visits that can have this effect, those that the case needs; or else the
 * dearest. An effect of 0 asks for none in particular. */
static Blame blame_order(const Diagnosis *diagnosis, const Case *run, unsigned effect) {
    const Combination *order = &diagnosis->order;
    Blame blame = {0};
    const char *dearest = NULL;
    int count = 0;

    if (is_small(run) && !combination_explains(order, diagnosis->search, run)) {
        return blame;
    }

    for (int i = 0; i < order->count; i++) {
        if ((order->mistakes[i]->effects & effect) != effect) {
            continue;
        }

        const char *id = order->mistakes[i]->id;
        dearest = dearest != NULL && lesson_severity(dearest) >= lesson_severity(id) ? dearest : id;
        if (order->count > 1 && is_small(run) &&
            combination_needs(order, i, diagnosis->search, run)) {
            blame.ids[count++] = id;
        }
    }
    return count > 0 ? blame : blame_on(dearest);
}

/* One mistake can undo another, so that the visits are legal only by luck. */
static bool mistakes_cancel(const Diagnosis *diagnosis, const Case *run) {
    const Combination *order = &diagnosis->order;
    if (order->count < 2 || !is_small(run)) {
        return false;
    }

    for (int i = 0; i < order->count; i++) {
        if (combination_needs(order, i, diagnosis->search, run)) {
            return true;
        }
    }
    return false;
}

static Blame blame_path(const Diagnosis *diagnosis, const Case *run, const char *symptom) {
    bool spoiled = any_has(&diagnosis->order, SPOILS_PATHS);
    bool order_is_legal = verdict_of(run)->order == ORDER_LEGAL;

    if (problem_of(run)->goal == NO_GOAL) {
        return order_is_legal ? blame_on(NULL) : blame_order(diagnosis, run, 0);
    }
    if (g_str_equal(symptom, "path-not-shortest") || g_str_equal(symptom, "path-too-dear")) {
        bool by_order = spoiled && (!order_is_legal || diagnosis->parent == NULL);
        return by_order ? blame_order(diagnosis, run, SPOILS_PATHS) : blame_on(diagnosis->parent);
    }
    if (run->trace->path_state != PATH_READ) {
        return blame_on(NULL);
    }
    if (diagnosis->path != NULL && problem_of(run)->solvable &&
        (run->trace->answer->len > 0 || order_is_legal)) {
        return blame_on(diagnosis->path);
    }

    if (any_has(&diagnosis->order, INVENTS_EDGES) && verdict_of(run)->path_step >= 0) {
        return blame_order(diagnosis, run, INVENTS_EDGES);
    }
    if (spoiled && (!order_is_legal || mistakes_cancel(diagnosis, run))) {
        return blame_order(diagnosis, run, SPOILS_PATHS);
    }

    bool order_is_known = order_is_legal || diagnosis->order.count > 0;
    return blame_on(!problem_of(run)->solvable && order_is_known ? "no-path-not-reported" : NULL);
}

static Blame blame_mistakes(const Diagnosis *diagnosis, const Case *run, Criterion criterion) {
    if (diagnosis->start_is_goal && starts_at_goal(run) &&
        run->trace->path_state != PATH_NOT_FROM_MALLOC) {
        return blame_on("start-equals-goal");
    }

    /* A case that stopped may have shown a mistake in its visits first. */
    if (!case_returned(run) && criterion == CRITERION_ORDER) {
        bool shows =
            diagnosis->order.count > 0 && is_small(run) && order_is_wrong(diagnosis->search, run);
        return shows ? blame_order(diagnosis, run, 0) : blame_on(NULL);
    }
    /* With no path, the goal has no parent to follow. */
    if (run->trace->ending == END_PARENT_CYCLE && !problem_of(run)->solvable &&
        problem_of(run)->goal != NO_GOAL && !order_is_wrong(diagnosis->search, run)) {
        return blame_on("no-path-not-reported");
    }
    if (!case_returned(run)) {
        return ran_away(run->trace) ? blame_order(diagnosis, run, RUNS_AWAY) : blame_on(NULL);
    }

    if (criterion == CRITERION_ORDER) {
        return verdict_of(run)->order < ORDER_NOT_PINNED ? blame_order(diagnosis, run, 0)
                                                         : blame_on(NULL);
    }
    return blame_path(diagnosis, run, run->symptoms[criterion]);
}

Blame diagnosis_blame(const Diagnosis *diagnosis, const Case *run, Criterion criterion) {
    const char *symptom = run->symptoms[criterion];
    Blame blame = {0};
    if (symptom != NULL && run->trace != NULL && criterion < CRITERION_MEMORY) {
        blame = blame_mistakes(diagnosis, run, criterion);
    }
    return blame.ids[0] != NULL ? blame : (Blame){.ids = {symptom}, .is_plain = true};
}
