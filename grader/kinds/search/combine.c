#include "kinds/search/combine.h"

#include "base/each.h"
#include "kinds/search/case.h"
#include "kinds/search/cases.h"

#include <string.h>

/* Where no model fits every case, one may still be elected. It may lose a few of the cases that
 * tell it from the right rule, since the program's other mistake can end a run early. Another
 * algorithm differs on nearly every case, so it meets more of those accidents than a bug does. */
enum { BUG_WINS_PERCENT = 98, RIVAL_WINS_PERCENT = 95 };

/* A bug is the likelier cause and the cheaper one, so another algorithm must lead by a third. */
static const double RIVAL_HANDICAP = 0.75;

typedef struct {
    const Exercise *search;
    /* The last case that refuted a model comes first: it is likely to refute the next. */
    GPtrArray *cases;
    bool may_lack_marks;
    Combination found;
} Hunt;

static unsigned shape_of(const Rule *rule) {
    if (rule->ordering == ORDERING_BREADTH_FIRST) {
        return BREADTH;
    }
    if (rule->ordering == ORDERING_DEPTH_FIRST) {
        return rule->recursion == RECURSION_REQUIRED ? RECURSIVE : STACK;
    }
    if (!rule_uses_costs(rule)) {
        return H_ONLY;
    }
    return rule_uses_estimates(rule) ? G_AND_H : G_ONLY;
}

static unsigned shape_of_rival(const Mistake *rival) {
    static const unsigned shapes[] = {
        [KEY_EDGES] = BREADTH, [KEY_LATEST_OFFER] = STACK, [KEY_FIRST_OFFER] = STACK,
        [KEY_G] = G_ONLY,      [KEY_H] = H_ONLY,           [KEY_G_PLUS_H] = G_AND_H};
    return shapes[rival->variant.key];
}

static bool can_be_made(const Mistake *mistake, const Hunt *hunt, unsigned shape) {
    const Exercise *search = hunt->search;
    if (!hunt->may_lack_marks && g_str_equal(mistake->id, "no-visited-set")) {
        return false;
    }

    bool needs_goal = mistake->variant.stop != STOP_AT_GOAL;
    return (mistake->shapes & shape) != 0 && !(needs_goal && !search->has_goal);
}

static bool is_rival(const Mistake *mistake) {
    return (mistake->effects & IS_RIVAL) != 0;
}

static bool can_combine(const Mistake *mistake) {
    return memcmp(&mistake->variant, &(Variant){0}, sizeof(Variant)) != 0 &&
           (mistake->effects & IS_LOOSE) == 0 && !is_rival(mistake);
}

static bool fits_every_case(Hunt *hunt, Variant variant) {
    void **cases = hunt->cases->pdata;
    hunt->found.unknowns = variant_unknowns(variant);

    for (guint i = 0; i < hunt->cases->len; i++) {
        Case *run = cases[i];
        if (!variant_fits(variant, &hunt->found.unknowns, hunt->search, run)) {
            memmove(cases + 1, cases, i * sizeof *cases);
            cases[0] = run;
            return false;
        }
    }
    return true;
}

/* The combination's model, without one of its mistakes; or with them all, for an index of -1. */
static Variant variant_without(const Combination *combination, int index) {
    Variant others = {0};

    for (int i = 0; i < combination->count; i++) {
        if (i != index) {
            variant_merge(&others, combination->mistakes[i]->variant);
        }
    }
    return others;
}

/* Whether the others alone cannot account for some case. A model of numbers kept in an int excuses
 * every near miss, and anything on huge costs. So it must be needed often, and not there. */
static bool is_needed(const Hunt *hunt, int index) {
    enum { OFTEN = 3 };
    Variant others = variant_without(&hunt->found, index);
    Unknowns unknowns = variant_unknowns(others);
    bool is_lenient = variant_overflows(hunt->found.mistakes[index]->variant);
    int wanted = is_lenient ? OFTEN : 1;

    FOR_EACH (Case, run, hunt->cases) {
        if (is_lenient && (problem_edges(problem_of(run)) & BIT(EDGE_LARGE_COSTS)) != 0) {
            continue;
        }
        if (!variant_fits(others, &unknowns, hunt->search, run) && --wanted == 0) {
            return true;
        }
    }
    return false;
}

/* The first visits of a search that takes from its frontier at random. */
static Case *run_at_random(Problem *problem, GRand *random) {
    Case *run = case_for_problem(NULL, problem);
    g_autoptr(GArray) frontier = ints_new();
    g_autofree bool *is_found = g_new0(bool, (gsize)run->size);

    run->trace = trace_new(END_CRASH); /* So that no ending is asked of it. */
    is_found[problem->start] = true;
    for (int node = problem->start; node != problem->goal;) {
        ints_add(run->trace->visits, node);
        FOR_EACH_ARC (arc, problem->graph, node) {
            if (!is_found[arc->to]) {
                is_found[arc->to] = true;
                ints_add(frontier, arc->to);
            }
        }
        if (frontier->len == 0) {
            break;
        }

        int slot = g_rand_int_range(random, 0, ints_count(frontier));
        node = ints_at(frontier, slot);
        g_array_remove_index_fast(frontier, (guint)slot);
    }
    return run;
}

/* Mistakes can cancel, so that every key ties. Such a model fits any program, and proves nothing.
 */
static bool allows_any_order(const Hunt *hunt, Variant variant) {
    enum { LONG_ENOUGH = 6, PERCENT_OF_NEARLY_ALL = 80 };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int tried = 0;
    int allowed = 0;

    FOR_EACH (Case, real, hunt->cases) {
        g_autoptr(Case) run = run_at_random(problem_of(real), random);
        Unknowns unknowns = hunt->found.unknowns;
        if (run->trace->visits->len >= LONG_ENOUGH) {
            tried++;
            allowed += variant_fits(variant, &unknowns, hunt->search, run);
        }
    }
    return tried > 0 && is_share_of(allowed, tried, PERCENT_OF_NEARLY_ALL);
}

/* A model that its own test turned down must not get in beside one that adds nothing. */
static bool needs_every_mistake(const Hunt *hunt) {
    for (int i = 0; i < hunt->found.count; i++) {
        if (!is_needed(hunt, i)) {
            return false;
        }
    }
    return true;
}

/* Tries every way of adding `more` mistakes, from `first` on, to those in `variant`. */
static bool extend(Hunt *hunt, Variant variant, unsigned shape, const Mistake *first, int more) {
    if (more == 0) {
        return fits_every_case(hunt, variant) && needs_every_mistake(hunt) &&
               !allows_any_order(hunt, variant);
    }

    for (const Mistake *mistake = first; mistake->id != NULL; mistake++) {
        Variant merged = variant;
        if (!can_be_made(mistake, hunt, shape) || !can_combine(mistake) ||
            !variant_merge(&merged, mistake->variant)) {
            continue;
        }

        hunt->found.mistakes[hunt->found.count++] = mistake;
        if (extend(hunt, merged, shape, mistake + 1, more - 1)) {
            return true;
        }
        hunt->found.count--;
    }
    return false;
}

/* Another algorithm, with mistakes of its own. */
static bool fits_a_flawed_rival(Hunt *hunt, int flaws) {
    unsigned shape = shape_of(&hunt->search->rule);

    for (const Mistake *rival = MISTAKES; rival->id != NULL; rival++) {
        if (!is_rival(rival) || !can_be_made(rival, hunt, shape)) {
            continue;
        }

        hunt->found = (Combination){.mistakes = {rival}, .count = 1};
        if (extend(hunt, rival->variant, shape | shape_of_rival(rival), MISTAKES, flaws)) {
            return true;
        }
    }

    hunt->found.count = 0;
    return false;
}

/* How a model fares against the right rule. */
typedef struct {
    int telling;     /* cases in which one of them holds for longer */
    int won;         /* those in which it is the model */
    int explained;   /* those in which the model holds to the end, too */
    int unexplained; /* those that go wrong in a way that it claims, at a step that it does not mend
                      */
    long steps;      /* for which it holds, in all */
} Votes;

static Votes count_votes(const Mistake *mistake, const Hunt *hunt) {
    Votes votes = {0};
    unsigned claimed = 0;
    int passed_over[ORDER_NOT_PINNED] = {0};

    FOR_EACH (Case, run, hunt->cases) {
        int right = variant_legal_steps((Variant){0}, NULL, hunt->search, run);
        int other = variant_legal_steps(mistake->variant, NULL, hunt->search, run);
        votes.telling += other != right;
        votes.won += other > right;
        votes.explained += other > right && other > ints_count(run->trace->visits);
        votes.steps += other;

        OrderFault fault = verdict_of(run)->order;
        if (fault != ORDER_LEGAL && fault < ORDER_NOT_PINNED) {
            claimed |= other > right ? BIT(fault) : 0;
            passed_over[fault] += other == right;
        }
    }

    for (int fault = 0; fault < ORDER_NOT_PINNED; fault++) {
        votes.unexplained += (claimed & BIT(fault)) != 0 ? passed_over[fault] : 0;
    }
    return votes;
}

/* Steps only settle a tie. */
static double standing_of(const Mistake *mistake, Votes votes) {
    double standing = votes.explained + (double)votes.steps / 1e6;
    return is_rival(mistake) ? RIVAL_HANDICAP * standing : standing;
}

static bool wins_the_vote(const Mistake *mistake, Votes votes) {
    if (is_rival(mistake)) {
        return votes.won >= LEAST_EVIDENCE &&
               is_share_of(votes.won, votes.telling, RIVAL_WINS_PERCENT);
    }

    /* A model that needs a test of its own, or allows any repeat, would win too easily. */
    bool is_strict = mistake->fits == NULL && (mistake->variant.slips & REPEATS_OFFERED) == 0;
    return is_strict && votes.won > votes.unexplained && votes.explained >= LEAST_EVIDENCE &&
           is_share_of(votes.won, votes.telling, BUG_WINS_PERCENT);
}

/* Where some mistake has no model, no combination fits. Then the model that explains the most is
 * named, if it nearly always outlasts the right rule on the cases that tell the two apart. */
static const Mistake *elect(const Hunt *hunt) {
    const Mistake *leader = NULL;
    Votes most = {0};
    double best = 0;

    for (const Mistake *mistake = MISTAKES; mistake->id != NULL; mistake++) {
        if (!can_be_made(mistake, hunt, shape_of(&hunt->search->rule)) ||
            !(is_rival(mistake) || can_combine(mistake)) ||
            variant_has_unknowns(mistake->variant)) {
            continue;
        }

        Votes votes = count_votes(mistake, hunt);
        double standing = standing_of(mistake, votes);
        if (standing > best) {
            best = standing;
            leader = mistake;
            most = votes;
        }
    }
    return leader != NULL && wins_the_vote(leader, most) ? leader : NULL;
}

static const Mistake *first_fitting_alone(const Hunt *hunt) {
    for (const Mistake *mistake = MISTAKES; mistake->id != NULL; mistake++) {
        if (can_be_made(mistake, hunt, shape_of(&hunt->search->rule)) &&
            mistake_fits_alone(mistake, hunt->search, hunt->cases)) {
            return mistake;
        }
    }
    return NULL;
}

Combination combination_find(const Exercise *search, const GPtrArray *evidence) {
    bool any_wrong = false;
    FOR_EACH (Case, run, evidence) {
        any_wrong = any_wrong || order_is_wrong(search, run);
    }
    if (!any_wrong || evidence->len < LEAST_EVIDENCE) {
        return (Combination){0};
    }

    g_autoptr(GPtrArray) cases = g_ptr_array_copy((GPtrArray *)evidence, NULL, NULL);
    Hunt hunt = {
        .search = search, .cases = cases, .may_lack_marks = repeats_without_need(evidence)};
    const Mistake *alone = first_fitting_alone(&hunt);

    for (int count = 2; alone == NULL && count <= MOST_COMBINED; count++) {
        if (extend(&hunt, (Variant){0}, shape_of(&search->rule), MISTAKES, count) ||
            fits_a_flawed_rival(&hunt, count - 1)) {
            return hunt.found;
        }
    }

    bool is_doubtful = alone == NULL || (alone->effects & IS_LOOSE) != 0;
    const Mistake *elected = is_doubtful ? elect(&hunt) : NULL;
    if (elected != NULL && (alone == NULL || is_rival(elected))) {
        return (Combination){.mistakes = {elected},
                             .count = 1,
                             .is_elected = true,
                             .is_partial = !is_rival(elected)};
    }
    return (Combination){.mistakes = {alone}, .count = alone != NULL};
}

bool combination_needs(const Combination *combination, int index, const Exercise *search,
                       const Case *run) {
    Unknowns unknowns = combination->unknowns;
    return !variant_fits(variant_without(combination, index), &unknowns, search, run);
}

bool combination_explains(const Combination *combination, const Exercise *search, const Case *run) {
    return !combination->is_partial || !combination_needs(combination, -1, search, run);
}
