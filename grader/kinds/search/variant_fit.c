/* Whether a model of a mistake could have made the visits in a trace. */
#include "kinds/search/case.h"
#include "kinds/search/variant_model.h"

/* A search that never ends is judged by its first visits. */
enum { MOST_VISITS_REPLAYED = 600 };

/* The most visits that are tried in working out a search from its pushes. */
enum { MOST_TRIES = 300 };

/* The number that the code compares with its infinity. */
static double limited_value(const VariantModel *model, const ModelNode *state) {
    return slips(model, LIMITS_KEY) ? state->key.low : state->g.low;
}

/* Whether a waiting node may be one that the code's infinity shut out. */
static bool is_shut_out(const VariantModel *model, const ModelNode *state) {
    if (!slips(model, LIMITS_G | LIMITS_KEY) ||
        limited_value(model, state) <= model->unknowns->limit.low) {
        return false;
    }

    Range *limit = &model->unknowns->limit;
    limit->high = fmin(limit->high, limited_value(model, state));
    return true;
}

/* Narrows the factor to those under which `first` may come before `other`, if there are any. */
static bool some_factor_allows(const VariantModel *model, const ModelNode *first,
                               const ModelNode *other) {
    double rounding = slips(model, CLOSE_KEYS_TIE) ? 1e-5 : 1e-11;
    double room = other->key.high - first->key.low + rounding * (first->key.low + first->h) +
                  slips(model, NEAR_KEYS_TIE);
    double ahead = first->h - other->h;
    Range factor = model->unknowns->factor;

    if (ahead > 0) {
        factor.high = fmin(factor.high, room / ahead);
    } else if (ahead < 0) {
        factor.low = fmax(factor.low, room / ahead);
    }
    if (factor.low > factor.high || (ahead == 0 && room < 0)) {
        return false;
    }

    model->unknowns->factor = factor;
    return true;
}

static bool may_precede(const VariantModel *model, const ModelNode *first, const ModelNode *other) {
    if (slips(model, WEIGHS_MORE | WEIGHS_LESS)) {
        return some_factor_allows(model, first, other);
    }

    double excess = first->key.low - other->key.high;
    return !clearly_less(other->key.high, first->key.low) ||
           (slips(model, NEAR_KEYS_TIE) && excess < 1) ||
           (slips(model, CLOSE_KEYS_TIE) && excess < 1e-6 * fabs(first->key.low));
}

static bool may_repeat(const VariantModel *model, const ModelNode *state) {
    bool is_rounded =
        slips(model, CLOSE_KEYS_TIE) && state->g.low != floor(fmin(state->g.low, 1e7));
    bool is_only_reported = slips(model, REPEATS_OFFERED) && slips(model, REPEATS_IDLY);
    return state->may_repeat || is_rounded || is_only_reported ||
           (slips(model, REPEATS_STALE | REPEATS_CHEAPER | REPEATS_OFFERED) &&
            state->entries > 0) ||
           (slips(model, REPEATS_START_AT_ONCE) && model->time == 1);
}

static bool may_visit(const VariantModel *model, int node) {
    const ModelNode *state = &model->nodes[node];
    if (state->visited) {
        return may_repeat(model, state);
    }

    bool may_stop_at_sight = model->keyed.ordering == ORDERING_BREADTH_FIRST ||
                             model->right->ordering == ORDERING_BREADTH_FIRST;
    if (!state->waiting || (node == model->problem->goal && may_stop_at_sight)) {
        return state->waiting;
    }

    if (slips(model, LIMITS_G | LIMITS_KEY)) {
        Range *limit = &model->unknowns->limit;
        limit->low = fmax(limit->low, limited_value(model, state));
        if (limit->low >= limit->high) {
            return false;
        }
    }

    for (int number = 0; number < model->problem->graph->node_count; number++) {
        const ModelNode *other = &model->nodes[number];
        if (other->waiting && !may_precede(model, state, other) && !is_shut_out(model, other)) {
            return false;
        }
    }
    return true;
}

static bool any_waiting(const VariantModel *model) {
    for (int node = 0; node < model->problem->graph->node_count; node++) {
        if (model->nodes[node].waiting && !is_shut_out(model, &model->nodes[node])) {
            return true;
        }
    }
    return false;
}

static bool is_out_of_rounds(const VariantModel *model) {
    return slips(model, ONE_ROUND_SHORT) && model->time >= model->problem->graph->node_count - 1;
}

static bool holds_stale_entry(const VariantModel *model) {
    for (int node = 0; node < model->problem->graph->node_count; node++) {
        if (model->nodes[node].visited && model->nodes[node].entries > 0 &&
            model->nodes[node].was_lowered) {
            return true;
        }
    }
    return false;
}

/* Some climb only while a neighbour looks better than where they stand. */
static bool is_on_a_peak(const VariantModel *model, int here) {
    FOR_EACH_ARC (arc, model->problem->graph, here) {
        if (model->nodes[arc->to].waiting &&
            problem_estimate(model->problem, arc->to) < problem_estimate(model->problem, here)) {
            return false;
        }
    }
    return rule_uses_estimates(model->right);
}

static bool has_reason_to_end(const VariantModel *model, const GArray *visits) {
    return is_out_of_rounds(model) || (slips(model, ENDS_AT_STALE) && holds_stale_entry(model)) ||
           (slips(model, FORGETS_FRONTIER) && visits->len > 0 &&
            is_on_a_peak(model, ints_at(visits, ints_count(visits) - 1)));
}

static bool fits_step(const VariantModel *model, int node) {
    int goal = model->problem->goal;
    if (model->mistake.stop == STOP_WHEN_EMPTY || goal == NO_GOAL) {
        return may_visit(model, node);
    }

    const ModelNode *target = &model->nodes[goal];
    if (model->mistake.stop == STOP_AT_SIGHT && target->waiting &&
        (node == goal || !is_shut_out(model, target))) {
        return node == goal;
    }
    return !target->visited && may_visit(model, node);
}

static bool fits_ending(const VariantModel *model, const Trace *trace) {
    int goal = model->problem->goal;
    bool returned_path = trace->answer->len > 0 || trace->path_state != PATH_READ;
    bool may_stop_at_goal = model->mistake.stop != STOP_WHEN_EMPTY && goal != NO_GOAL;

    if (may_stop_at_goal &&
        (model->nodes[goal].visited || (returned_path && fits_step(model, goal)))) {
        return true;
    }
    return model->problem->start == goal || has_reason_to_end(model, trace->visits) ||
           !any_waiting(model);
}

/* Whether the log, from `step` on and as far as it goes, holds these pushes. */
static bool log_holds(const GArray *log, int step, const GArray *pushes) {
    for (int i = 0; i < ints_count(pushes) && step + i < ints_count(log); i++) {
        if (ints_at(pushes, i) != ints_at(log, step + i)) {
            return false;
        }
    }
    return true;
}

/* Tries each legal visit whose pushes come next in the log. With too many ties to try, it fits. */
static int legal_pushes_from(const VariantModel *model, const Case *run, int step,
                             int *tries_left) {
    const GArray *log = run->trace->visits;
    int count = ints_count(log);
    int node_count = model->problem->graph->node_count;
    bool may_be_cut = !case_returned(run) || model->mistake.stop == STOP_AT_SIGHT;

    if (model->is_lost || *tries_left <= 0 || (step >= count && may_be_cut) ||
        (step == count && fits_ending(model, run->trace))) {
        return count + 1;
    }
    if (step > count || is_out_of_rounds(model)) {
        return MIN(step, count);
    }

    int most = step;
    for (int node = 0; node < node_count && most <= count; node++) {
        bool ends_search = node == model->problem->goal && model->mistake.stop != STOP_WHEN_EMPTY;
        if (ends_search || !model->nodes[node].waiting || !fits_step(model, node)) {
            continue;
        }

        g_auto(VariantModel) trial = *model;
        trial.nodes = g_memdup2(model->nodes, sizeof(ModelNode) * (gsize)node_count);
        trial.pushes = ints_new();
        model_visit(&trial, node);
        if (trial.is_lost || log_holds(log, step, trial.pushes)) {
            --*tries_left;
            int legal = legal_pushes_from(&trial, run, step + ints_count(trial.pushes), tries_left);
            most = MAX(most, legal);
        }
    }
    return most;
}

/* As variant_legal_steps, where the log holds the pushes and the visits must be worked out. */
static int legal_pushes(VariantModel *model, const Case *run) {
    const GArray *log = run->trace->visits;
    int count = ints_count(log);

    /* Unknown numbers are learnt from visits, and a reopened node may come at any time. */
    if (variant_has_unknowns(model->mistake)) {
        return 0;
    }
    if (!problem_of(run)->consistent && rule_uses_estimates(&model->keyed)) {
        return count + 1;
    }

    int tries_left = MOST_TRIES;
    bool has_start = count > 0 && ints_at(log, 0) == problem_of(run)->start;
    return legal_pushes_from(model, run, has_start, &tries_left);
}

int variant_legal_steps(Variant variant, Unknowns *unknowns, const Exercise *search,
                        const Case *run) {
    g_auto(VariantModel) model = model_begin(variant, search, problem_of(run));
    const GArray *visits = run->trace->visits;
    int count = ints_count(visits);
    model.unknowns = unknowns;
    if (slips(&model, REPORTS_PUSHES)) {
        return legal_pushes(&model, run);
    }

    /* Visits that expand nothing cannot keep a search going for ever. */
    if (slips(&model, REPEATS_IDLY) && run->trace->ending == END_ENDLESS) {
        return 0;
    }

    for (int step = 0; step < count; step++) {
        int node = ints_at(visits, step);
        bool jumps = !model.nodes[node].waiting && !model.nodes[node].visited;
        if (model.is_lost || step == MOST_VISITS_REPLAYED ||
            (jumps && slips(&model, OUTRUNS_FRONTIER) && !any_waiting(&model))) {
            return count + 1;
        }
        if (!fits_step(&model, node)) {
            return step;
        }
        model_visit(&model, node);
    }

    return count + (model.is_lost || !case_returned(run) || fits_ending(&model, run->trace));
}
