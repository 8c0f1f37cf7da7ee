#include "diagnose/diagnosis.h"

enum { EVIDENCE_MOST_NODES = 200, EVIDENCE_MOST_ARCS = 2000 };

static bool starts_at_goal(const Case *run) {
    return run->problem->start == run->problem->goal;
}

static bool only_start_is_goal_fails(const GPtrArray *cases) {
    int trivial_wrong = 0;
    int solvable = 0;
    int wrong_paths = 0;
    FOR_EACH (Case, run, cases) {
        if (run->trace == NULL || !run->problem->solvable) {
            continue;
        }

        bool wrong = run->verdict.symptoms[CRITERION_COMPLETENESS] != NULL;
        if (starts_at_goal(run) && !case_is_wrong(run)) {
            return false;
        }

        trivial_wrong += starts_at_goal(run) && wrong;
        solvable++;
        wrong_paths += wrong;
    }

    return trivial_wrong > 0 && !is_share_of(wrong_paths, solvable, 10);
}

Diagnosis diagnose(const Exercise *search, const GPtrArray *cases) {
    Diagnosis diagnosis = {.start_is_goal = only_start_is_goal_fails(cases)};
    g_autoptr(GPtrArray) evidence = g_ptr_array_new();
    FOR_EACH (Case, run, cases) {
        const Graph *graph = run->problem->graph;
        if (run->trace != NULL && !starts_at_goal(run) && !trace_timed_out(run->trace) &&
            graph->node_count <= EVIDENCE_MOST_NODES && graph->arc_count <= EVIDENCE_MOST_ARCS) {
            g_ptr_array_add(evidence, run);
        }
    }

    diagnosis.path = diagnose_path(evidence);
    if (search->rule.ordering == ORDERING_ANY) {
        return diagnosis;
    }

    diagnose_order(search, evidence, &diagnosis);

    bool order_is_legal = true;
    FOR_EACH (Case, run, evidence) {
        order_is_legal &= run->verdict.order == ORDER_LEGAL;
    }

    if (order_is_legal || (diagnosis.order != NULL && (diagnosis.effects & SPOILS_PATHS) == 0)) {
        diagnosis.parent = diagnose_parents(evidence);
    }
    return diagnosis;
}

static bool ran_away(const Trace *trace) {
    return trace->ending == END_ENDLESS || trace->ending == END_PARENT_CYCLE ||
           trace->ending == END_MEMORY_LIMIT || trace->ending == END_STACK_LIMIT ||
           trace->ending == END_CPU_LIMIT;
}

static const char *name_path_failure(const Diagnosis *diagnosis, const Case *run,
                                     const char *symptom) {
    bool spoiled = (diagnosis->effects & SPOILS_PATHS) != 0;
    bool order_is_legal = run->verdict.order == ORDER_LEGAL;
    if (run->problem->goal == NO_GOAL) {
        return order_is_legal ? NULL : diagnosis->order;
    }
    if (g_str_equal(symptom, "path-not-shortest") || g_str_equal(symptom, "path-too-dear")) {
        return spoiled ? diagnosis->order : diagnosis->parent;
    }
    if (run->trace->path_state != PATH_READ) {
        return NULL;
    }
    if (diagnosis->path != NULL && run->problem->solvable &&
        (run->trace->path->len > 0 || order_is_legal)) {
        return diagnosis->path;
    }

    bool invented = (diagnosis->effects & INVENTS_EDGES) != 0 && run->verdict.path_step >= 0;
    if (invented || (spoiled && !order_is_legal)) {
        return diagnosis->order;
    }
    return !run->problem->solvable && order_is_legal ? "no-path-not-reported" : NULL;
}

static const char *name_failure(const Diagnosis *diagnosis, const Case *run, Criterion criterion) {
    if (diagnosis->state_survives) {
        return "state-survives-between-calls";
    }
    if (diagnosis->start_is_goal && starts_at_goal(run) &&
        run->trace->path_state != PATH_NOT_FROM_MALLOC) {
        return "start-equals-goal";
    }
    if (!case_returned(run)) {
        return ran_away(run->trace) && (diagnosis->effects & RUNS_AWAY) != 0 ? diagnosis->order
                                                                             : NULL;
    }
    if (criterion == CRITERION_ORDER) {
        return run->verdict.order < ORDER_NOT_PINNED ? diagnosis->order : NULL;
    }
    return name_path_failure(diagnosis, run, run->verdict.symptoms[criterion]);
}

const char *diagnosis_name(const Diagnosis *diagnosis, const Case *run, Criterion criterion) {
    const char *symptom = run->verdict.symptoms[criterion];
    if (symptom == NULL || run->trace == NULL || run->problem == NULL ||
        criterion >= CRITERION_MEMORY) {
        return symptom;
    }
    const char *name = name_failure(diagnosis, run, criterion);
    return name != NULL ? name : symptom;
}
