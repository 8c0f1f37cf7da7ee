/* What a search's failures are like, whatever their cause: the evidence that needs no name. */
#include "base/each.h"
#include "kinds/search/cases.h"
#include "kinds/search/inquiry.h"
#include "kinds/search/order.h"

/* A change to an input, after which a right search does just what it did before. */
typedef struct {
    Edge takes_away;
    bool starts_at_zero;
    bool adds_spare_nodes; /* one for each arc, with no arcs of their own */
    double scale;          /* of costs and estimates; a power of 2 rounds nothing */
} InputChange;

static const InputChange CHANGES[] = {
    {EDGE_START_NOT_FIRST, .starts_at_zero = true, .scale = 1},
    {EDGE_MANY_ARCS, .adds_spare_nodes = true, .scale = 1},
    {EDGE_LARGE_COSTS, .scale = 1.0 / 16384},
};

/* The start and node 0 trade numbers, so this works both ways. */
static int renumbered(const Problem *problem, InputChange change, int node) {
    if (change.starts_at_zero && node == problem->start) {
        return 0;
    }
    return change.starts_at_zero && node == 0 ? problem->start : node;
}

static Problem *changed_problem(const Problem *old, InputChange change) {
    int old_count = old->graph->node_count;
    int count = old_count + (change.adds_spare_nodes ? old->graph->arc_count : 0);
    g_autoptr(GArray) links = links_new();
    g_autofree double *estimates = g_new0(double, (gsize)count);

    for (int node = 0; node < old_count; node++) {
        int from = renumbered(old, change, node);
        estimates[from] = old->goal != NO_GOAL ? problem_estimate(old, node) * change.scale : 0;
        FOR_EACH_ARC (arc, old->graph, node) {
            links_add(links, from, renumbered(old, change, arc->to), arc->cost * change.scale);
        }
    }

    g_autoptr(Graph) graph = graph_from_links(count, links, NULL);
    return problem_on_graph(graph, renumbered(old, change, old->start),
                            renumbered(old, change, old->goal), estimates);
}

bool passes_alone(Program *program, Problem *problem) {
    g_autoptr(Case) alone = case_for_problem(NULL, problem);
    return program_run_alone(program, alone) && !case_is_wrong(alone) &&
           alone->trace->access.kind == FAULT_NONE;
}

/* A fresh process is a change too, so the case must fail in one as it is. */
static bool change_mends(Program *program, const Case *run, InputChange change) {
    g_autoptr(Problem) changed = changed_problem(problem_of(run), change);
    return passes_alone(program, changed) && !passes_alone(program, problem_of(run));
}

/* Most mistakes are none of these edges, and the first case that is tried shows that. A case that
 * has the edge anyway needs no trial, and a slow one gets none. */
static bool change_mends_every_case(const Inquiry *inquiry, InputChange change) {
    FOR_EACH (Case, run, inquiry->public) {
        if (run->trace == NULL || !case_is_wrong(run) ||
            (problem_edges(problem_of(run)) & BIT(change.takes_away)) != 0) {
            continue;
        }
        if (trace_was_slow(run->trace) && run->size > SMALL_CASE_MOST_NODES) {
            return false;
        }
        if (!change_mends(inquiry->program, run, change)) {
            return false;
        }
    }
    return true;
}

static bool failures_share_an_edge(const Inquiry *inquiry) {
    unsigned shared = EVERY_EDGE;
    FOR_EACH (Case, run, inquiry->public) {
        if (run->trace != NULL && case_is_wrong(run)) {
            shared &= problem_edges(problem_of(run));
        }
    }
    return shared != 0;
}

unsigned edges_shown_by_change(const Inquiry *inquiry) {
    if (failures_share_an_edge(inquiry)) {
        return 0;
    }

    for (size_t i = 0; i < G_N_ELEMENTS(CHANGES); i++) {
        if (change_mends_every_case(inquiry, CHANGES[i])) {
            return BIT(CHANGES[i].takes_away);
        }
    }
    return 0;
}

/* Each node's first visit, up to the goal's: the choices that the search made. */
static GArray *choices_of(const Case *run) {
    const GArray *visits = run->trace->visits;
    g_autofree bool *is_chosen = g_new0(bool, (gsize)run->size);
    GArray *choices = ints_new();

    for (int step = 0; step < ints_count(visits); step++) {
        int node = ints_at(visits, step);
        if (!is_chosen[node]) {
            is_chosen[node] = true;
            ints_add(choices, node);
        }
        if (node == problem_of(run)->goal) {
            break;
        }
    }
    return choices;
}

/* To repeat a visit, or to go on past the goal, is no wrong choice. To hide the visits, or to
 * recurse against the rule, is one. */
static void observe_choices(const Exercise *search, const Case *run, Outcome *outcome) {
    OrderFault verdict = verdict_of(run)->order;
    g_autoptr(GArray) choices = choices_of(run);

    /* The goal's own visit may be left out, so it is taken to have come next. */
    OrderFault fault = order_check(&search->rule, problem_of(run), choices, true).fault;
    outcome->chose_wrongly |= fault == ORDER_KEY_TOO_HIGH || fault == ORDER_NOT_ON_FRONTIER ||
                              verdict == ORDER_RECURSES || verdict == ORDER_DOES_NOT_RECURSE ||
                              case_is_silent(run);
    outcome->stopped_short =
        !outcome->chose_wrongly && (outcome->stopped_short || fault != ORDER_LEGAL);
}

void search_observe(const Inquiry *inquiry, const Case *run, Outcome *outcome) {
    const Exercise *search = inquiry->program->exercise;
    const SearchEvidence *evidence = evidence_of(inquiry);
    const Case *alone = evidence->alone != NULL ? g_hash_table_lookup(evidence->alone, run) : NULL;
    outcome->edges = problem_edges(problem_of(run));
    if (!case_is_wrong(run)) {
        return;
    }

    /* What fails only after another call does not fail for any property of its own. */
    if (alone != NULL && !case_is_wrong(alone)) {
        outcome->edges = 0;
    }
    if (evidence->limit.example != NULL && run->size > evidence->limit.most) {
        outcome->edges |= BIT(EDGE_MANY_NODES);
    }
    outcome->edges |= run->is_hidden ? 0 : evidence->shown_edges;

    if (!outcome->is_ordinary || search->rule.ordering == ORDERING_ANY) {
        return;
    }
    observe_choices(search, run, outcome);

    /* A run alone shows the choices that state left by an earlier call has hidden. */
    if (alone != NULL && case_is_wrong(alone)) {
        observe_choices(search, alone, outcome);
    }
}

/* It goes from the start to a node that is not the goal, or finds a path that needs one. */
static bool gets_beyond_the_start(const Exercise *search, const Case *run) {
    const Problem *problem = problem_of(run);
    g_autoptr(GArray) choices = choices_of(run);
    if (choices->len > 2 || (problem->fewest_edges > 1 && !isnan(case_path_cost(run)))) {
        return true;
    }

    return choices->len == 2 && ints_at(choices, 1) != problem->goal &&
           order_check(&search->rule, problem, choices, false).step == 2;
}

bool search_does_real_work(const Inquiry *inquiry) {
    bool had_the_chance = false;
    FOR_EACH (Case, run, inquiry->public) {
        if (run->trace == NULL) {
            continue;
        }

        /* The clock ends a process from outside, and its visits are then lost. */
        bool is_unknown = trace_timed_out(run->trace) && run->trace->ending != END_STEP_LIMIT;
        if (is_unknown || gets_beyond_the_start(inquiry->program->exercise, run)) {
            return true;
        }

        const Problem *problem = problem_of(run);
        had_the_chance |=
            problem->goal == NO_GOAL || (problem->solvable && problem->fewest_edges > 1);
    }

    /* State may keep the code from working after its first call, and a few maps prove nothing. */
    return !had_the_chance || evidence_of(inquiry)->alone != NULL ||
           inquiry->program->grading->scenarios != NULL;
}
